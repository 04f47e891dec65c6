// The geometry of `Bounds`.

import type { Point } from '../../rows/position';

/** The choices of `Bounds.mode`. */
export const DESTROY = 0;
export const WRAP = 1;
export const BOUNCE = 2;
export const CLAMP = 3;

/** Brings one axis back between `low` and `high`, however far out it is. */
export function confine(
  mode: number,
  at: Float32Array,
  speed: Float32Array | undefined,
  row: number,
  low: number,
  high: number,
  acceleration: number,
): void {
  const x = at[row];
  if (x >= low && x <= high) return;
  const span = high - low;
  const wall = x < low ? low : high;
  const inward = x < low ? 1 : -1;
  const over = Math.abs(x - wall);
  if (mode === WRAP && span > 0) {
    at[row] = wall + inward * (span - (over % span));
  } else if (mode === BOUNCE && speed && Number.isFinite(acceleration) && acceleration !== 0 && over < span) {
    // Mirroring would keep what gravity added beyond the wall, and a ball would climb higher with every bounce.
    const [outward, pull] = [-inward * speed[row], -inward * acceleration];
    const impact = Math.sqrt(Math.max(outward * outward - 2 * pull * over, 0));
    const since = outward + impact > 0 ? (2 * over) / (outward + impact) : 0;
    const back = since * (impact - (pull * since) / 2);
    at[row] = wall + inward * Math.min(Math.max(back, 0), span);
    speed[row] = back > 0 ? inward * (impact - pull * since) : 0;
  } else if (mode === BOUNCE && span > 0) {
    const travelled = over % (2 * span);
    at[row] = wall + inward * (travelled <= span ? travelled : 2 * span - travelled);
    if (speed) speed[row] = Math.abs(speed[row]) * (travelled <= span ? inward : -inward) + 0;
  } else {
    at[row] = wall;
    if (speed && speed[row] * inward < 0) speed[row] = 0;
  }
}

/** Where a straight way that walls bounce or clamp first meets one on each axis, in order. `box` is left, top, right and bottom. */
export function bendsOn(mode: number, from: Point, to: Point, box: readonly number[]): Point[] {
  const held = (value: number, axis: number): number => Math.min(Math.max(value, box[axis]), box[axis + 2]);
  const folded = (value: number, axis: number): number =>
    held(mode === BOUNCE ? 2 * held(value, axis) - value : value, axis);
  return [(held(to.x, 0) - from.x) / (to.x - from.x), (held(to.y, 1) - from.y) / (to.y - from.y)]
    .filter((share) => share > 0 && share < 1)
    .sort((a, b) => a - b)
    .map((share) => ({
      x: folded(from.x + share * (to.x - from.x), 0),
      y: folded(from.y + share * (to.y - from.y), 1),
    }));
}

/** Whether the line from (x0, y0) to (x1, y1) touches the rectangle. */
export function crosses(
  x0: number,
  y0: number,
  x1: number,
  y1: number,
  left: number,
  top: number,
  right: number,
  bottom: number,
): boolean {
  if (
    Math.max(x0, x1) < left ||
    Math.min(x0, x1) > right ||
    Math.max(y0, y1) < top ||
    Math.min(y0, y1) > bottom
  )
    return false;
  if (x0 === x1 || y0 === y1) return true;
  const [a, b, c, d] = [
    (left - x0) / (x1 - x0),
    (right - x0) / (x1 - x0),
    (top - y0) / (y1 - y0),
    (bottom - y0) / (y1 - y0),
  ];
  return Math.max(Math.min(a, b), Math.min(c, d)) <= Math.min(Math.max(a, b), Math.max(c, d));
}
