// The SIMD form of src/features/knockback-kernel.ts.
import {
  all,
  doubles,
  gatherFloats,
  integerAt,
  lanesOf,
  least,
  minus,
  over,
  plus,
  scatterFloats,
  secondsOf,
  setDoubles,
  times,
} from './lib/lanes';

// prettier-ignore
export function shove(
  count: u32, dt: f64, scaled: bool,
  own_rate: usize, own_age: usize, own_duration: usize, own_wayX: usize, own_wayY: usize,
  own_positionRow: usize, own_beneathRow: usize,
  at_x: usize, at_y: usize, beneath_shownX: usize, beneath_shownY: usize,
): void {
  for (let i: u32 = 0; i < count; i += 2) {
    const age = plus(doubles(own_age, i), over(secondsOf(dt, scaled, own_rate, i), doubles(own_duration, i)));
    setDoubles(own_age, i, age);
    const t = least(age, all(1));
    // A row that lacks either component gets -1 for both.
    const lackA = i32(integerAt(own_positionRow, i) | integerAt(own_beneathRow, i)) >> 31;
    const lackB = i32(integerAt(own_positionRow, i + 1) | integerAt(own_beneathRow, i + 1)) >> 31;
    const a = integerAt(own_positionRow, i) | lackA;
    const b = integerAt(own_positionRow, i + 1) | lackB;
    const x = plus(gatherFloats(at_x, a, b), times(times(doubles(own_wayX, i), t), minus(all(2), t)));
    const y = plus(gatherFloats(at_y, a, b), times(times(doubles(own_wayY, i), t), minus(all(2), t)));
    scatterFloats(at_x, a, b, x);
    scatterFloats(at_y, a, b, y);
    scatterFloats(beneath_shownX, integerAt(own_beneathRow, i) | lackA, integerAt(own_beneathRow, i + 1) | lackB, x);
    scatterFloats(beneath_shownY, integerAt(own_beneathRow, i) | lackA, integerAt(own_beneathRow, i + 1) | lackB, y);
  }
}

export function lastFinished(count: u32, own_age: usize, own_duration: usize): i32 {
  for (let i = i32(count - 1) & ~1; i >= 0; i -= 2) {
    const left = times(minus(all(1), doubles(own_age, i)), doubles(own_duration, i));
    const lanes = lanesOf(f64x2.le(left, all(1e-9)));
    if (lanes >> 1 && u32(i) + 1 < count) return i + 1;
    if (lanes & 1) return i;
  }
  return -1;
}
