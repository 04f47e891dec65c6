// The way that a leader has come: a polyline in the frame that it moves in, as x, y and distance for each point.
import { cached, defineComponent, f64, hidden, list } from '@kinema/ecs-core';
import { hypot, scratchPoint, type Point } from '@kinema/movement-core';
import { plugin } from './plugin-name';
import { ROUNDING } from './joining';

export const Footprints = defineComponent(
  'kinema/Wake',
  {
    points: list(),
    joiners: hidden(f64()),
    length: hidden(f64()),
    /** The head's distance before this tick. */
    before: cached(f64(Infinity)),
  },
  { plugin },
);

/** Pixels. Points nearer than this are merged, so that a slow leader does not fill the list. */
const GRAIN = 1;
/** The most points kept. A link that has fallen further behind than that is pulled along. */
const MOST_POINTS = 16_384;

// Working space, filled before each use.
const probe = scratchPoint();

export const headDistance = (points: readonly number[]): number => points[points.length - 1];

export function extend(points: number[], { x, y }: Point): void {
  let last = points.length - 3;
  if (x === points[last] && y === points[last + 1]) return;
  const stub = last >= 3 ? points[last + 2] - points[last - 1] : 0;
  if (stub > 0 && stub < GRAIN) last -= 3;
  const distance = points[last + 2] + hypot(x - points[last], y - points[last + 1]);
  points[last + 3] = x;
  points[last + 4] = y;
  points[last + 5] = distance;
}

/** How far a point is from the last footprint. */
export const hopTo = (points: readonly number[], { x, y }: Point): number =>
  hypot(x - points[points.length - 3], y - points[points.length - 2]);

/** Whether the footprint at an index follows a gap. A gap is a teleport, and takes no distance. */
export const endsGap = (points: readonly number[], at: number): boolean =>
  at > 0 && points[at + 2] === points[at - 1];

/**
 * Leaves in `out` the sum of the gaps that a link passes on its way from the distance `out.x` to `out.y`, and returns true
 * if there are any. `at` is what `pointNear` gave for the second.
 */
export function findGaps(points: readonly number[], at: number, out: Point): boolean {
  const { x: from, y: to } = out;
  out.x = out.y = 0;
  for (let k = at; k > 0 && points[k + 2] > from; k -= 3) {
    if (points[k + 2] !== points[k - 1]) continue;
    out.x += points[k] - points[k - 3];
    out.y += points[k + 1] - points[k - 2];
  }
  for (let k = at + 3; to < from && k < points.length && points[k + 2] <= from; k += 3) {
    if (points[k + 2] !== points[k - 1]) continue;
    out.x -= points[k] - points[k - 3];
    out.y -= points[k + 1] - points[k - 2];
  }
  return Math.abs(out.x) + Math.abs(out.y) > ROUNDING;
}

/** Makes the footprints reach back to a point, as if the leader had come from there. */
export function extendBack(points: number[], { x, y }: Point): void {
  const gap = hypot(x - points[0], y - points[1]);
  if (gap > 0) points.unshift(x, y, points[2] - gap);
}

/** The index of the last point that is no further along than a distance, or of the first. */
function pointBefore(points: readonly number[], distance: number): number {
  let low = 0;
  for (let high = points.length / 3 - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (points[middle * 3 + 2] <= distance) low = middle;
    else high = middle - 1;
  }
  return low * 3;
}

export function pointAt(points: readonly number[], distance: number, out: Point): Point {
  probe.angle = distance;
  pointNear(points, -1, probe);
  out.x = probe.x;
  out.y = probe.y;
  return out;
}

const isBefore = (points: readonly number[], at: number, distance: number): boolean =>
  at >= 0 &&
  at < points.length &&
  points[at + 2] <= distance &&
  (at + 3 === points.length || points[at + 5] > distance);

/**
 * `pointAt` for a hot loop: the distance passes as `out.angle`. `hint` is what this returned
 * when it was last asked about the same link, and spares the search.
 */
export function pointNear(points: readonly number[], hint: number, out: Point & { angle: number }): number {
  const distance = out.angle;
  const at =
    isBefore(points, hint + 3, distance) && hint >= 0
      ? hint + 3
      : isBefore(points, hint, distance)
        ? hint
        : pointBefore(points, distance);
  const between = at + 3 < points.length && distance > points[at + 2];
  const share = between ? (distance - points[at + 2]) / (points[at + 5] - points[at + 2]) : 0;
  out.x = between ? points[at] + (points[at + 3] - points[at]) * share : points[at];
  out.y = between ? points[at + 1] + (points[at + 4] - points[at + 1]) * share : points[at + 1];
  return at;
}

/** Takes the head back to a distance. */
export function retract(points: number[], distance: number): void {
  const { x, y } = pointAt(points, distance, { x: 0, y: 0 });
  const at = pointBefore(points, distance);
  points.length = at + 3;
  if (distance > points[at + 2]) points.push(x, y, distance);
}

/** Forgets what lies behind a distance, once that is enough to be worth the copying. */
export function trim(points: number[], distance: number): void {
  const unused = Math.max(pointBefore(points, distance), points.length - 3 * MOST_POINTS);
  if (unused < points.length / 4 + 24) return;
  points.copyWithin(0, unused);
  points.length -= unused;
}
