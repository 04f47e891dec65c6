// For kernels that work through a driver's list of rows. They take two rows at once where those are neighbours, and
// else one, with the second lane masked.
import {
  all,
  both,
  floats,
  holds,
  integerAt,
  lanesOf,
  narrowed,
  doubles,
  plus,
  rowIf,
  scatterFloats,
  within,
} from './lanes';

/** The mask of the lanes that a row at index `k` of a list, and the next one, can share. */
export function neighbours(rows: usize, k: u32, end: u32): v128 {
  const paired = k + 1 < end && integerAt(rows, k + 1) == integerAt(rows, k) + 1;
  return paired ? i64x2(-1, -1) : i64x2(-1, 0);
}

/** Where a driver is running, and its entity has a position and a velocity. */
export function isRunning(status: usize, positionRow: usize, i: u32, grouped: u32): v128 {
  return both(holds(status, i, 1), within(positionRow, i, grouped));
}

/** Where the tick found a pair of fields as the driver left them. */
export function isUntouched(exactX: usize, exactY: usize, startX: usize, startY: usize, i: u32): v128 {
  const x = f64x2.eq(narrowed(doubles(exactX, i)), floats(startX, i));
  return both(x, f64x2.eq(narrowed(doubles(exactY, i)), floats(startY, i)));
}

/** Writes `Position` and `Velocity` for the lanes of a mask, as a turn does. */
// prettier-ignore
export function place(
  mask: v128, positionRow: usize, i: u32, x: v128, y: v128, dx: v128, dy: v128,
  atX: usize, atY: usize, speedDx: usize, speedDy: usize,
): void {
  const a = rowIf(lanesOf(mask), positionRow, i, 0);
  const b = rowIf(lanesOf(mask), positionRow, i, 1);
  if (b == a + 1 && b != 0) {
    v128.store64_lane(atX + (a << 2), f32x4.demote_f64x2_zero(x), 0);
    v128.store64_lane(atY + (a << 2), f32x4.demote_f64x2_zero(y), 0);
    v128.store64_lane(speedDx + (a << 2), f32x4.demote_f64x2_zero(plus(dx, all(0))), 0);
    v128.store64_lane(speedDy + (a << 2), f32x4.demote_f64x2_zero(plus(dy, all(0))), 0);
    return;
  }
  scatterFloats(atX, a, b, x);
  scatterFloats(atY, a, b, y);
  scatterFloats(speedDx, a, b, plus(dx, all(0)));
  scatterFloats(speedDy, a, b, plus(dy, all(0)));
}
