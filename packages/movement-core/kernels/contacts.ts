// The SIMD form of src/features/contacts/contacts-kernel.ts.
import {
  all,
  both,
  doubles,
  gatherDoubles,
  gatherFloats,
  integerAt,
  keepDoubles,
  lanesOf,
  listLanes,
  minus,
  plus,
  rowIf,
  scatterFloats,
  secondsOf,
  setDoubles,
  within,
} from './lib/lanes';

function referents(column: usize, reference: usize, i: u32): v128 {
  return gatherDoubles(column, integerAt(reference, i), integerAt(reference, i + 1));
}

// prettier-ignore
export function board(
  count: u32, named: bool, own_platform: usize, own_carrier: usize, own_platformX: usize, own_platformY: usize,
  own_reference: usize, own_referentX: usize, own_referentY: usize,
): void {
  if (!named) return memory.fill(own_carrier, 0, count << 3);
  let i: u32 = 0;
  do {
    const x = referents(own_referentX, own_reference, i);
    setDoubles(own_carrier, i, both(f64x2.lt(x, all(Infinity)), doubles(own_platform, i)));
    setDoubles(own_platformX, i, x);
    setDoubles(own_platformY, i, referents(own_referentY, own_reference, i));
  } while ((i += 2) < count);
}

// prettier-ignore
export function carry(
  count: u32, own_carrier: usize, own_platformX: usize, own_platformY: usize, own_plainRow: usize,
  own_reference: usize, own_referentX: usize, own_referentY: usize, own_todo: usize, at_x: usize, at_y: usize,
): u32 {
  let left: u32 = 0;
  let i: u32 = 0;
  do {
    const platformX = referents(own_referentX, own_reference, i);
    const x = minus(platformX, doubles(own_platformX, i));
    const y = minus(referents(own_referentY, own_reference, i), doubles(own_platformY, i));
    const carried = both(f64x2.ne(doubles(own_carrier, i), all(0)), f64x2.lt(platformX, all(Infinity)));
    const moved = both(carried, v128.or(f64x2.ne(x, all(0)), f64x2.ne(y, all(0))));
    if (lanesOf(moved) == 0) continue;
    const plain = both(moved, within(own_plainRow, i, 0x7fffffff));
    const a = rowIf(lanesOf(plain), own_plainRow, i, 0);
    const b = rowIf(lanesOf(plain), own_plainRow, i, 1);
    left = listLanes(own_todo, left, lanesOf(v128.andnot(moved, plain)), i, count);
    keepDoubles(own_platformX, i, plain, plus(doubles(own_platformX, i), x));
    keepDoubles(own_platformY, i, plain, plus(doubles(own_platformY, i), y));
    scatterFloats(at_x, a, b, plus(gatherFloats(at_x, a, b), x));
    scatterFloats(at_y, a, b, plus(gatherFloats(at_y, a, b), y));
  } while ((i += 2) < count);
  return left;
}

function clearFour(column: usize, kept: v128): void {
  v128.store(column, both(v128.load(column), kept));
}

// prettier-ignore
export function clear(
  count: u32, dt: f64, scaled: bool, own_rate: usize,
  own_ground: usize, own_ceiling: usize, own_left: usize, own_right: usize, own_platform: usize,
): void {
  let i: u32 = 0;
  do {
    const low = f64x2.eq(secondsOf(dt, scaled, own_rate, i), all(0));
    const high = f64x2.eq(secondsOf(dt, scaled, own_rate, i + 2), all(0));
    const kept = v128.shuffle<i32>(low, high, 0, 2, 4, 6);
    clearFour(own_ground + (i << 2), kept);
    clearFour(own_ceiling + (i << 2), kept);
    clearFour(own_left + (i << 2), kept);
    clearFour(own_right + (i << 2), kept);
    clearFour(own_platform + (i << 3), low);
    clearFour(own_platform + (i << 3) + 16, high);
  } while ((i += 4) < count);
}
