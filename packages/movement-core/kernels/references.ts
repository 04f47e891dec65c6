// The SIMD form of src/rows/references-kernel.ts.
import { doubleAt, setInteger } from './lib/lanes';

export function namesAny(count: u32, named: usize): bool {
  let i: u32 = 0;
  for (; i + 8 <= count; i += 8) {
    const at = named + (i << 3);
    if (
      v128.any_true(
        v128.or(v128.or(v128.load(at), v128.load(at, 16)), v128.or(v128.load(at, 32), v128.load(at, 48))),
      )
    )
      return true;
  }
  for (; i < count; i++) if (doubleAt(named, i) != 0) return true;
  return false;
}

function apart(a: usize, b: usize): v128 {
  const low = v128.or(v128.xor(v128.load(a), v128.load(b)), v128.xor(v128.load(a, 16), v128.load(b, 16)));
  return v128.or(
    low,
    v128.or(v128.xor(v128.load(a, 32), v128.load(b, 32)), v128.xor(v128.load(a, 48), v128.load(b, 48))),
  );
}

export function findStale(count: u32, named: usize, own_referred: usize, own_todo: usize): u32 {
  let left: u32 = 0;
  for (let first: u32 = 0; first < count; first += 8) {
    if (!v128.any_true(apart(named + (first << 3), own_referred + (first << 3)))) continue;
    for (let i = first; i < min(first + 8, count); i++)
      if (doubleAt(named, i) != doubleAt(own_referred, i)) setInteger(own_todo, left++, i);
  }
  return left;
}
