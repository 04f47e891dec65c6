// The SIMD form of src/tracks/tracks-kernel.ts.
import { eased, isEasable } from '@kinema/movement-core/kernels/lib/easing';
import {
  all,
  both,
  doubleAt,
  doubles,
  floatAt,
  gatherFloats,
  holds,
  integerAt,
  keepDoubles,
  lanesOf,
  least,
  listLanes,
  minus,
  most,
  narrowed,
  pick,
  plus,
  rowIf,
  scatterDoubles,
  scatterFloats,
  setDouble,
  setDoubles,
  setFloat,
  setInteger,
  times,
  within,
} from '@kinema/movement-core/kernels/lib/lanes';
import { BLOCK, list } from '@kinema/movement-core/kernels/lib/rows';

const IDLE: u32 = 31;
const NARROW: u32 = 1,
  WIDE: u32 = 2,
  GUARDED: u32 = 3;

export function noteBefore(count: u32, own_before: usize, own_subjectRow: usize, column: usize): void {
  for (let i: u32 = 0; i < count; i++) {
    const row = integerAt(own_subjectRow, i);
    setDouble(own_before, i, i32(row) < 0 ? Infinity : floatAt(column, row));
  }
}

// prettier-ignore
export function advance(
  count: u32, dt: f64, scaled: bool, mode: u32,
  own_age: usize, own_until: usize, own_onWorld: usize, own_rate: usize, own_ease: usize, own_origin: usize, own_pace: usize,
  own_from: usize, own_to: usize, own_min: usize, own_max: usize, own_value: usize, own_subjectRow: usize, own_todo: usize,
  column: usize,
): u32 {
  const shares = list(0), results = list(2), masks = list(4);
  let left: u32 = 0;
  for (let first: u32 = 0; first < count; first += BLOCK) {
    const size = min(count - first, BLOCK);
    for (let k: u32 = 0, i = first; k < size; k += 2, i += 2) {
      const seconds = scaled ? pick(holds(own_onWorld, i, 0), times(all(dt), doubles(own_rate, i)), all(dt)) : all(dt);
      const now = plus(doubles(own_age, i), seconds);
      const runs = within(own_ease, i, IDLE);
      let calm = both(within(own_subjectRow, i, 0x7fffffff), f64x2.lt(now, doubles(own_until, i)));
      if (mode == GUARDED) {
        const shown = gatherFloats(column, integerAt(own_subjectRow, i), integerAt(own_subjectRow, i + 1));
        calm = v128.andnot(calm, both(runs, f64x2.ne(shown, narrowed(doubles(own_value, i)))));
      }
      left = listLanes(own_todo, left, lanesOf(calm) ^ 3, i, count);
      keepDoubles(own_age, i, calm, now);
      calm = both(calm, runs);
      setDoubles(masks, k, calm);
      const share = plus(doubles(own_origin, i), times(now, doubles(own_pace, i)));
      setDoubles(shares, k, least(most(both(share, calm), all(0)), all(1)));
    }
    // A run of odd length also eases the first of the next, which that one then does again.
    for (let k: u32 = 0, end: u32 = 0; k < size; k = end) {
      const easing = integerAt(own_ease, first + k);
      while (++end < size && integerAt(own_ease, first + end) == easing);
      if (easing == 0) memory.copy(results + (k << 3), shares + (k << 3), (end - k) << 3);
      else if (easing < IDLE) eased(easing, shares + (k << 3), results + (k << 3), ((end - k + 1) >> 1) << 4);
    }
    for (let k: u32 = 0, i = first; k < size; k += 2, i += 2) {
      const calm = doubles(masks, k);
      const share = doubles(shares, k);
      const from = doubles(own_from, i);
      const free = plus(from, times(minus(doubles(own_to, i), from), pick(isEasable(share), doubles(results, k), share)));
      const value = least(most(free, doubles(own_min, i)), doubles(own_max, i));
      keepDoubles(own_value, i, calm, value);
      const a = rowIf(lanesOf(calm), own_subjectRow, i, 0);
      const b = rowIf(lanesOf(calm), own_subjectRow, i, 1);
      if (mode == WIDE) scatterDoubles(column, a, b, value);
      else if (mode == NARROW || mode == GUARDED) scatterFloats(column, a, b, value);
    }
  }
  return left;
}

// prettier-ignore
export function swing(
  count: u32, dt: f64, scaled: bool, mode: u32,
  own_until: usize, own_onWorld: usize, own_rate: usize, own_known: usize, own_even: usize, own_odd: usize, own_offset: usize, own_speed: usize,
  own_frequency: usize, own_damping: usize, own_tolerance: usize, own_to: usize, own_min: usize, own_max: usize, own_value: usize,
  own_before: usize, own_subjectRow: usize, own_todo: usize, column: usize,
): u32 {
  let left: u32 = 0;
  for (let k: u32 = 0; k < count; k++) {
    const i = integerAt(own_todo, k);
    const row = integerAt(own_subjectRow, i);
    setInteger(own_todo, left++, i);
    if (i32(row) < 0 || doubleAt(own_until, i) != -2) continue;
    if (doubleAt(own_known, i) != (scaled && integerAt(own_onWorld, i) == 0 ? dt * doubleAt(own_rate, i) : dt)) continue;
    const shown = mode == WIDE ? doubleAt(own_value, i) : f64(f32(doubleAt(own_value, i)));
    if ((mode == WIDE ? doubleAt(column, row) : floatAt(column, row)) != shown) continue;
    if (mode == GUARDED && doubleAt(own_before, i) != shown) continue;
    const frequency = doubleAt(own_frequency, i), offset = doubleAt(own_offset, i), speed = doubleAt(own_speed, i);
    const fading = doubleAt(own_damping, i) * frequency;
    const nextOffset = offset * doubleAt(own_even, i) + (speed + fading * offset) * doubleAt(own_odd, i);
    const nextSpeed = speed * doubleAt(own_even, i) - (frequency * frequency * offset + fading * speed) * doubleAt(own_odd, i);
    const rush = nextSpeed / frequency;
    if (nextOffset * nextOffset + rush * rush <= doubleAt(own_tolerance, i) * doubleAt(own_tolerance, i)) continue;
    const free = doubleAt(own_to, i) + nextOffset;
    const value = free < doubleAt(own_min, i) ? doubleAt(own_min, i) : free > doubleAt(own_max, i) ? doubleAt(own_max, i) : free;
    setDouble(own_offset, i, nextOffset);
    setDouble(own_speed, i, nextSpeed);
    setDouble(own_value, i, value);
    if (mode == WIDE) setDouble(column, row, value);
    else setFloat(column, row, value);
    left--;
  }
  return left;
}
