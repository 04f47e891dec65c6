// The platform's trigonometry differs in the last bit between engines. These use only operations that IEEE 754
// defines exactly, so they give the same bits everywhere. Each is within 1e-14 of the true value.
import { scratchPoint } from './scratch';

/** A whole turn, in radians. */
export const TAU = 6.283185307179586;
/** What 2π has beyond the double nearest to it. */
const TAU_REST = 2.4492935982947064e-16;
/** TAU in two parts, each short enough that its multiples up to a million are exact. */
const TAU_HEAD = 6.283185243606567;
const TAU_TAIL = 6.357301884918343e-8;
const HALF_PI = 1.5707963267948966;

/** The same direction as an angle, from −π to π. */
export function wrapAngle(angle: number): number {
  return Math.abs(angle) <= Math.PI ? angle : wrapFar(angle);
}

function wrapFar(angle: number): number {
  const size = Math.abs(angle);
  if (size < 1e6) {
    // The same bits as below, without `%`, which is a slow call.
    let turns = Math.floor(size / TAU);
    let rest = size - turns * TAU_HEAD - turns * TAU_TAIL;
    if (rest < 0) [rest, turns] = [rest + TAU, turns - 1];
    rest -= turns * TAU_REST;
    return (rest > Math.PI ? rest - TAU : rest) * Math.sign(angle);
  }
  // An angle that has overflowed holds no direction, and must not become a NaN in the state.
  if (Math.abs(angle) > 1e30) return 0;
  // `%` is exact, so the only error is that of TAU itself, once for each turn taken off.
  const rest = angle % TAU;
  const x = (rest - Math.round((angle - rest) / TAU) * TAU_REST) % TAU;
  return x > Math.PI ? x - TAU : x < -Math.PI ? x + TAU : x;
}

/** Taylor's series, for angles within a quarter turn of zero. */
function sinNearZero(x: number): number {
  const s = x * x;
  const tail =
    1 / 6227020800 - s * (1 / 1307674368000 - s * (1 / 355687428096000 - s / (355687428096000 * 342)));
  const sum =
    x - x * s * (1 / 6 - s * (1 / 120 - s * (1 / 5040 - s * (1 / 362880 - s * (1 / 39916800 - s * tail)))));
  // Rounding must not carry it past 1, and the top of the curve should be 1 exactly.
  return Math.abs(sum) > 1 - 5e-16 ? Math.sign(sum) : sum;
}

/** The sine of an angle in radians, up to 1e15 in size. */
export function sin(angle: number): number {
  const x = wrapAngle(angle);
  return sinNearZero(x > HALF_PI ? Math.PI - x : x < -HALF_PI ? -Math.PI - x : x);
}

/** The cosine of an angle in radians, up to 1e15 in size. */
export const cos = (angle: number): number => sinNearZero(HALF_PI - Math.abs(wrapAngle(angle)));

/** Sets `x` and `y` to the cosine and sine of `angle`. A hot loop calls this, since a number that passes through a call is boxed. */
export function findDirection(way: { x: number; y: number; angle: number }): void {
  const x = wrapAngle(way.angle);
  way.x = sinNearZero(HALF_PI - Math.abs(x));
  way.y = sinNearZero(x > HALF_PI ? Math.PI - x : x < -HALF_PI ? -Math.PI - x : x);
}

/** The opposite of `findDirection`: sets `angle` to `atan2(y, x)`. */
export function findAngle(way: { x: number; y: number; angle: number }): void {
  const across = Math.abs(way.x);
  const down = Math.abs(way.y);
  const ratio = down === across ? 1 : Math.min(down, across) / Math.max(down, across);
  // Halving the angle twice brings it to where the series is short.
  const half = ratio / (1 + Math.sqrt(1 + ratio * ratio));
  const x = half / (1 + Math.sqrt(1 + half * half));
  const s = x * x;
  const tail = 1 / 11 - s * (1 / 13 - s * (1 / 15 - s * (1 / 17 - s * (1 / 19 - s / 21))));
  const least = 4 * x * (1 - s * (1 / 3 - s * (1 / 5 - s * (1 / 7 - s * (1 / 9 - s * tail)))));
  const acute = down === across ? (down === 0 ? 0 : HALF_PI / 2) : down < across ? least : HALF_PI - least;
  const angle = way.x < 0 ? Math.PI - acute : acute;
  way.angle = way.y < 0 ? -angle : angle;
}

// Working space, filled before each use.
const way = scratchPoint();

/** The direction of (x, y), from −π to π; 0 for (0, 0). The arguments are in the order of `Math.atan2`. */
export function atan2(y: number, x: number): number {
  way.x = x;
  way.y = y;
  findAngle(way);
  return way.angle;
}

/** The length of (x, y). */
export const hypot = (x: number, y: number): number => Math.sqrt(x * x + y * y);
