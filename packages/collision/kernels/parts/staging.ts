// Reads a block of a bucket's colliders from their columns.
import { BLOCK, gatherFour, isRun, list, runAt, SCRATCH } from '@kinema/movement-core/kernels/lib/rows';
import { FULL } from './discs';

/** Four rows of `Collider`, and their rows in `Position`, while they are read. */
const ROWS: usize = SCRATCH;
const PLACES: usize = SCRATCH + 16;
/** The addresses of a block's x, y, radius and slot, in that order. */
const STAGED: usize = SCRATCH + 32;

function lengthOf(x: v128, y: v128): v128 {
  return f32x4.sqrt(f32x4.add(f32x4.mul(x, x), f32x4.mul(y, y)));
}

function addresses(a: usize, b: usize, c: usize, d: usize): v128 {
  return i32x4(i32(a), i32(b), i32(c), i32(d));
}

/** The address of the next four members. Past the last, they are copies of the first. */
function rowsAt(members: usize, i: u32, to: u32): usize {
  const rows = members + (i << 2);
  if (i + 4 <= to) return rows;
  const real = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(to - i));
  v128.store(ROWS, v128.bitselect(v128.load(rows), v128.load32_splat(rows), real));
  return ROWS;
}

// prettier-ignore
function reachOf(
  rows: usize, run: bool, isRound: bool, radius: usize, width: usize, height: usize, offsetX: usize, offsetY: usize,
): v128 {
  const own = gatherFour(radius, rows, run);
  if (isRound) return own;
  const half = f32x4.mul(lengthOf(gatherFour(width, rows, run), gatherFour(height, rows, run)), f32x4.splat(0.5));
  return f32x4.add(f32x4.pmax(own, half), lengthOf(gatherFour(offsetX, rows, run), gatherFour(offsetY, rows, run)));
}

/**
 * Finds the lists of up to a block of members. Circles that were spawned together lie in the columns as they are, and any
 * others are copied. One that has no place gets an x of NaN. It returns false if there may be any such.
 */
// prettier-ignore
export function stage(
  i: u32, count: u32, isRound: bool, members: usize, positionRow: usize,
  radius: usize, width: usize, height: usize, offsetX: usize, offsetY: usize, slots: usize, x: usize, y: usize,
): bool {
  const first = load<u32>(members + (i << 2)) << 2;
  // A bucket's rows rise, so the first and the last tell whether they are a run.
  const inRun = isRound && count == BLOCK && (load<u32>(members + ((i + BLOCK - 1) << 2)) << 2) - first == 4 * (BLOCK - 1);
  if (inRun && runAt(positionRow + first, 4 * BLOCK, 1 << 22) == 4 * BLOCK) {
    const place = load<u32>(positionRow + first) << 2;
    v128.store(STAGED, addresses(x + place, y + place, radius + first, slots + first));
    return true;
  }
  v128.store(STAGED, addresses(list(0), list(1), list(2), list(3)));
  let lost = i32x4.splat(0);
  for (let k: u32 = 0; k < count; k += 4) {
    const rows = rowsAt(members, i + k, i + count);
    const run = load<u32>(rows, 12) - load<u32>(rows) == 3;
    const places = gatherFour(positionRow, rows, run);
    v128.store(PLACES, places);
    const placed = isRun(PLACES, FULL);
    lost = v128.or(lost, places);
    v128.store(list(0) + (k << 2), v128.or(gatherFour(x, PLACES, placed), i32x4.shr_s(places, 31)));
    v128.store(list(1) + (k << 2), gatherFour(y, PLACES, placed));
    v128.store(list(2) + (k << 2), reachOf(rows, run, isRound, radius, width, height, offsetX, offsetY));
    v128.store(list(3) + (k << 2), gatherFour(slots, rows, run));
  }
  return i32x4.bitmask(lost) == 0;
}

export function staged(which: u32, at: usize): usize {
  return load<usize>(STAGED + 4 * which) + at;
}
