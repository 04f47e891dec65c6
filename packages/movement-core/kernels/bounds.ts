// The SIMD form of src/features/bounds/bounds-kernel.ts, four rows at a time.
import { gatherDoubles, integerAt } from './lib/lanes';
import { gatherFour, isRun, listFour } from './lib/rows';

/** The bit of each of four modes, 0 to 3, by looking it up in the bytes of a vector. */
function bitsOf(modes: v128): v128 {
  return v128.swizzle(i32x4(0x08040201, 0, 0, 0), v128.or(modes, i32x4.splat(0x80808000)));
}

export function modesIn(count: u32, own_mode: usize): u32 {
  let found = i32x4.splat(0);
  let i: u32 = 0;
  for (; i + 4 <= count; i += 4) found = v128.or(found, bitsOf(v128.load(own_mode + (i << 2))));
  let modes = i32x4.extract_lane(found, 0) | i32x4.extract_lane(found, 1);
  modes |= i32x4.extract_lane(found, 2) | i32x4.extract_lane(found, 3);
  for (; i < count; i++) modes |= 1 << integerAt(own_mode, i);
  return modes;
}

// prettier-ignore
export function recordVelocities(
  count: u32, own_mode: usize, own_velocityRow: usize, own_startDx: usize, own_startDy: usize,
  speed_dx: usize, speed_dy: usize,
): void {
  const unknown = f32x4.splat(Infinity);
  for (let at: usize = 0; at < count << 2; at += 16) {
    const rows = own_velocityRow + at;
    const run = isRun(rows, 0x7fffffff);
    const known = v128.and(i32x4.eq(v128.load(own_mode + at), i32x4.splat(2)), i32x4.ge_s(v128.load(rows), i32x4.splat(0)));
    v128.store(own_startDx + at, v128.bitselect(gatherFour(speed_dx, rows, run), unknown, known));
    v128.store(own_startDy + at, v128.bitselect(gatherFour(speed_dy, rows, run), unknown, known));
  }
}

function referents(column: usize, indexes: usize): v128 {
  const low = gatherDoubles(column, load<u32>(indexes), load<u32>(indexes, 4));
  const high = gatherDoubles(column, load<u32>(indexes, 8), load<u32>(indexes, 12));
  return v128.shuffle<f32>(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high), 0, 1, 4, 5);
}

function isNamed(entities: usize): v128 {
  const zero = f64x2.splat(0);
  return v128.shuffle<i32>(
    f64x2.ne(v128.load(entities), zero),
    f64x2.ne(v128.load(entities, 16), zero),
    0,
    2,
    4,
    6,
  );
}

// prettier-ignore
export function findOutside(
  count: u32, modes: u32, rootsOnly: bool, relative: bool,
  own_mode: usize, own_left: usize, own_top: usize, own_right: usize, own_bottom: usize, own_entered: usize,
  own_relativeTo: usize, own_originX: usize, own_originY: usize,
  own_reference: usize, own_referentX: usize, own_referentY: usize,
  own_positionRow: usize, own_linkRow: usize, own_todo: usize,
  at_x: usize, at_y: usize,
): u32 {
  const zero = i32x4.splat(0);
  let listed: u32 = 0;
  let at: usize = 0;
  do {
    const rows = own_positionRow + at;
    const chosen = i32x4.ne(v128.and(bitsOf(v128.load(own_mode + at)), i32x4.splat(modes)), zero);
    let wanted = v128.and(chosen, i32x4.ge_s(v128.load(rows), zero));
    const run = isRun(rows, 0x7fffffff);
    const x = gatherFour(at_x, rows, run);
    const y = gatherFour(at_y, rows, run);
    const left = v128.load(own_left + at);
    const top = v128.load(own_top + at);
    const right = v128.load(own_right + at);
    const bottom = v128.load(own_bottom + at);
    let done = wanted;
    if (rootsOnly) {
      const child = v128.and(chosen, i32x4.ge_s(v128.load(own_linkRow + at), zero));
      done = v128.andnot(done, child);
      wanted = v128.or(wanted, child);
    }
    let inside = v128.and(v128.and(f32x4.ge(x, left), f32x4.le(x, right)), v128.and(f32x4.ge(y, top), f32x4.le(y, bottom)));
    if (relative) {
      const named = isNamed(own_relativeTo + (at << 1));
      const foundX = referents(own_referentX, own_reference + at);
      const gone = f32x4.eq(foundX, f32x4.splat(Infinity));
      const originX = v128.bitselect(v128.load(own_originX + at), foundX, gone);
      const originY = v128.bitselect(v128.load(own_originY + at), referents(own_referentY, own_reference + at), gone);
      const localX = f32x4.sub(x, originX);
      const localY = f32x4.sub(y, originY);
      // Rounding to 32 bits can bring a point onto a side, and never across it.
      const across = v128.and(f32x4.gt(localX, left), f32x4.lt(localX, right));
      inside = v128.bitselect(v128.and(across, v128.and(f32x4.gt(localY, top), f32x4.lt(localY, bottom))), inside, named);
      const kept = v128.and(v128.and(done, inside), named);
      v128.store(own_originX + at, v128.bitselect(originX, v128.load(own_originX + at), kept));
      v128.store(own_originY + at, v128.bitselect(originY, v128.load(own_originY + at), kept));
    }
    done = v128.and(done, inside);
    // Most rows entered long ago, and memory that is only read need not be written back.
    const entered = v128.load(own_entered + at);
    const entering = v128.andnot(i32x4.shr_u(done, 31), entered);
    if (v128.any_true(entering)) v128.store(own_entered + at, v128.or(entered, entering));
    listed = listFour(own_todo, listed, i32x4.bitmask(v128.andnot(wanted, done)), u32(at >> 2), count);
  } while ((at += 16) < count << 2);
  return listed;
}
