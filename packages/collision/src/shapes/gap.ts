// How far apart two shapes are, and where they meet. It uses only arithmetic and square roots, which every engine rounds alike.
import type { Shape } from './shape';

export class Gap {
  /** Between the two outlines, in pixels. It is 0 or less if they touch. */
  distance = 0.5;
  /** A direction of length 1, from the second shape toward the first. */
  normalX = 0.5;
  normalY = 0.5;
  /** After `measure`: the second core's point that is nearest to the first. After `locate`: where the shapes meet. */
  x = 0.5;
  y = 0.5;
}

/** Pixels. Cores that are closer have no direction between them that rounding would leave alone. */
const HAIR = 1e-7;

// Working space, filled before each use.
const corner = { x: 0.5, y: 0.5 };
const trial = new Gap();
let [polygon, clipped] = [new Float64Array(32), new Float64Array(32)];

/** Measures from a shape's core to a point. Inside the core, it goes to the nearest side. */
function toPoint(shape: Shape, point: { x: number; y: number }, out: Gap): void {
  const { cos, sin, halfX, halfY } = shape;
  const along = (point.x - shape.x) * cos + (point.y - shape.y) * sin;
  const across = (point.y - shape.y) * cos - (point.x - shape.x) * sin;
  const pastX = Math.abs(along) - halfX;
  const pastY = Math.abs(across) - halfY;
  const isCorner = pastX > 0 && pastY > 0;
  const distance = isCorner ? Math.sqrt(pastX * pastX + pastY * pastY) : Math.max(pastX, pastY);
  const wayX = (along < 0 ? -1 : 1) * (isCorner ? pastX / distance : pastX > pastY ? 1 : 0);
  const wayY = (across < 0 ? -1 : 1) * (isCorner ? pastY / distance : pastX > pastY ? 0 : 1);
  out.distance = distance;
  out.normalX = wayX * cos - wayY * sin;
  out.normalY = wayX * sin + wayY * cos;
  out.x = point.x - out.normalX * distance;
  out.y = point.y - out.normalY * distance;
}

/** The corners go round the core in the order of their numbers, 0 to 3. */
function findCorner({ x, y, cos, sin, halfX, halfY }: Shape, number: number): void {
  const along = number === 0 || number === 3 ? -halfX : halfX;
  const across = number < 2 ? -halfY : halfY;
  corner.x = x + along * cos - across * sin;
  corner.y = y + along * sin + across * cos;
}

/** The widest gap between the cores' shadows on any of their four axes. If that is none, it is how deep they overlap. */
function alongAxes(a: Shape, b: Shape, out: Gap): void {
  const cos = Math.abs(a.cos * b.cos + a.sin * b.sin);
  const sin = Math.abs(a.sin * b.cos - a.cos * b.sin);
  out.distance = -Infinity;
  for (let axis = 0; axis < 4; axis++) {
    const own = axis < 2 ? b : a;
    const other = axis < 2 ? a : b;
    const x = axis & 1 ? -own.sin : own.cos;
    const y = axis & 1 ? own.cos : own.sin;
    const apart = (a.x - b.x) * x + (a.y - b.y) * y;
    const shadows =
      axis & 1
        ? own.halfY + other.halfX * sin + other.halfY * cos
        : own.halfX + other.halfX * cos + other.halfY * sin;
    if (Math.abs(apart) - shadows <= out.distance) continue;
    out.distance = Math.abs(apart) - shadows;
    out.normalX = apart < 0 ? -x : x;
    out.normalY = apart < 0 ? -y : y;
  }
}

/** For cores that are apart, which are then nearest at a corner. Where two sides are parallel, it takes the middle of what they share. */
function byCorners(a: Shape, b: Shape, out: Gap): void {
  let ties = 0;
  out.distance = Infinity;
  for (let number = 0; number < 8; number++) {
    const isOfA = number < 4;
    findCorner(isOfA ? a : b, number & 3);
    toPoint(isOfA ? b : a, corner, trial);
    if (trial.distance > out.distance + HAIR) continue;
    if (trial.distance < out.distance - HAIR) ties = out.x = out.y = 0;
    out.x += ((isOfA ? trial.x : corner.x) - out.x) / ++ties;
    out.y += ((isOfA ? trial.y : corner.y) - out.y) / ties;
    if (trial.distance >= out.distance) continue;
    out.distance = trial.distance;
    out.normalX = isOfA ? trial.normalX : -trial.normalX;
    out.normalY = isOfA ? trial.normalY : -trial.normalY;
  }
}

/** Finds the distance between two shapes, and the normal. */
export function measure(a: Shape, b: Shape, out: Gap): void {
  if (a.isRound && b.isRound) {
    const distance = Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
    out.distance = distance;
    out.normalX = distance > 0 ? (a.x - b.x) / distance : 0;
    out.normalY = distance > 0 ? (a.y - b.y) / distance : -1;
    out.x = b.x;
    out.y = b.y;
  } else if (a.isRound) {
    toPoint(b, a, out);
  } else if (b.isRound) {
    toPoint(a, b, out);
    out.normalX = -out.normalX;
    out.normalY = -out.normalY;
    out.x = b.x;
    out.y = b.y;
  } else {
    alongAxes(a, b, out);
    if (out.distance > HAIR) byCorners(a, b, out);
  }
  out.distance -= a.radius + b.radius;
}

/** A point that two overlapping cores share: it cuts the second down to the first, and takes the mean of the corners that are left. */
function findShared(a: Shape, b: Shape, out: Gap): void {
  let count = 4;
  for (let number = 0; number < 4; number++) {
    findCorner(b, number);
    polygon[2 * number] = (corner.x - a.x) * a.cos + (corner.y - a.y) * a.sin;
    polygon[2 * number + 1] = (corner.y - a.y) * a.cos - (corner.x - a.x) * a.sin;
  }
  for (let side = 0; side < 4; side++) {
    const axis = side & 1;
    const sign = side < 2 ? 1 : -1;
    const limit = (axis ? a.halfY : a.halfX) + 4 * HAIR;
    let kept = 0;
    for (let i = 0, before = count - 1; i < count; before = i++) {
      const was = sign * polygon[2 * before + axis] - limit;
      const is = sign * polygon[2 * i + axis] - limit;
      for (let k = 0; k < 2 && was > 0 !== is > 0; k++)
        clipped[kept++] =
          polygon[2 * before + k] + ((polygon[2 * i + k] - polygon[2 * before + k]) * was) / (was - is);
      for (let k = 0; k < 2 && is <= 0; k++) clipped[kept++] = polygon[2 * i + k];
    }
    if (kept === 0) break;
    const spare = polygon;
    polygon = clipped;
    clipped = spare;
    count = kept / 2;
  }
  let along = 0;
  let across = 0;
  for (let i = 0; i < count; i++) {
    along += polygon[2 * i] / count;
    across += polygon[2 * i + 1] / count;
  }
  out.x = a.x + along * a.cos - across * a.sin;
  out.y = a.y + along * a.sin + across * a.cos;
}

/** `measure`, and also the point where they meet: the middle of what they share along the normal, or of the gap. */
export function locate(a: Shape, b: Shape, out: Gap): void {
  measure(a, b, out);
  const cores = out.distance + a.radius + b.radius;
  if (cores <= 2 * HAIR && !a.isRound && !b.isRound) return findShared(a, b, out);
  if (cores <= 0) {
    out.x = a.isRound ? a.x : b.x;
    out.y = a.isRound ? a.y : b.y;
    return;
  }
  // A core that is no point reaches further back than its margin, but how far does not matter here.
  const way = (Math.max(-b.radius, cores - a.radius) + Math.min(b.radius, cores + a.radius)) / 2;
  out.x += out.normalX * way;
  out.y += out.normalY * way;
}
