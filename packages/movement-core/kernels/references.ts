// The SIMD form of src/rows/references-kernel.ts.
import { doubleAt, doubles, integerAt, setInteger } from './lib/lanes';

export function namesAny(count: u32, named: usize): bool {
  let i: u32 = 0;
  for (; i + 8 <= count; i += 8) {
    const low = v128.or(doubles(named, i), doubles(named, i + 2));
    if (v128.any_true(v128.or(low, v128.or(doubles(named, i + 4), doubles(named, i + 6))))) return true;
  }
  for (; i < count; i++) if (doubleAt(named, i) != 0) return true;
  return false;
}

// prettier-ignore
export function findStale(
  count: u32, named: usize, known: u32, own_reference: usize, own_referent: usize, own_todo: usize,
): u32 {
  let left: u32 = 0;
  for (let i: u32 = 0; i < count; i++) {
    const index = integerAt(own_reference, i);
    if (index >= known || load<u64>(own_referent + (index << 3)) != load<u64>(named + (i << 3)))
      setInteger(own_todo, left++, i);
  }
  return left;
}
