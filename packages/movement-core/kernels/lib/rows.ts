// Reading and writing rows of another component's column. `rows` is the address of their numbers. A row outside
// 0..limit-1, such as the -1 of an entity that lacks the component, reads as 0 and is not written.
//
// Kernels loop with `do … while`: V8 lifts vector constants out of a loop only if its body is sure to run.

/** The first bytes of a world's memory are free for kernels to use. */
export const SCRATCH: usize = 0;
export const SCRATCH_BYTES: usize = 1024;

/** The rows that a kernel takes through one of its loops before it goes on to the next. */
export const BLOCK: u32 = 64;

/** The address of a list of one double for each row of a block, in the scratch space. There are 31, counted from 0. */
export function list(number: u32): usize {
  return SCRATCH + (number + 1) * BLOCK * 8;
}

/** The bytes of rows that a kernel takes one by one before it looks for a run again. */
export const STRETCH: usize = 64;

/** The most that one run covers, in bytes. What has been measured is then still in the cache when it is used. */
const LONGEST_RUN: usize = 4096;

/**
 * The bytes of whole vectors, of at most `bytes`, over which the rows are valid and consecutive, as they are for
 * entities that were spawned together. A kernel streams such a run, and takes other rows one by one.
 */
export function runAt(rows: usize, bytes: usize, limit: u32): usize {
  const first = load<u32>(rows);
  if (load<u32>(rows, 12) - first != 3 || first >= limit) return 0;
  const most = min(min(bytes, LONGEST_RUN), (limit - first) << 2) & ~15;
  let expected = i32x4.add(i32x4.splat(first), i32x4(0, 1, 2, 3));
  const four = i32x4.splat(4);
  let at: usize = 0;
  do {
    if (v128.any_true(v128.xor(v128.load(rows + at), expected))) break;
    expected = i32x4.add(expected, four);
  } while ((at += 16) < most);
  return min(at, most);
}

/** True if the next four rows are a run. */
export function isRun(rows: usize, limit: u32): bool {
  const first = load<u32>(rows);
  const low = load<u64>(rows);
  return (
    load<u64>(rows, 8) - low == 0x200000002 && u32(low >> 32) - first == 1 && u64(first) + 3 < u64(limit)
  );
}

function loadRow(column: usize, row: u32, limit: u32): f32 {
  return row < limit ? load<f32>(column + (row << 2)) : 0;
}

function storeRow(column: usize, row: u32, limit: u32, from: usize): void {
  if (row < limit) store<u32>(column + (row << 2), load<u32>(from));
}

export function gather(column: usize, rows: usize, limit: u32, run: bool): v128 {
  if (run) return v128.load(column + (load<u32>(rows) << 2));
  return f32x4(
    loadRow(column, load<u32>(rows), limit),
    loadRow(column, load<u32>(rows, 4), limit),
    loadRow(column, load<u32>(rows, 8), limit),
    loadRow(column, load<u32>(rows, 12), limit),
  );
}

export function scatter(column: usize, rows: usize, limit: u32, run: bool, values: v128): void {
  // One store for both cases. With one in each branch, V8 would work `values` out again in each.
  v128.store(run ? column + (load<u32>(rows) << 2) : SCRATCH, values);
  if (run) return;
  storeRow(column, load<u32>(rows), limit, SCRATCH);
  storeRow(column, load<u32>(rows, 4), limit, SCRATCH + 4);
  storeRow(column, load<u32>(rows, 8), limit, SCRATCH + 8);
  storeRow(column, load<u32>(rows, 12), limit, SCRATCH + 12);
}

/** Like `gather`, for rows that are valid, -1 or -2. The last two read as nonsense. */
export function gatherFour(column: usize, rows: usize, run: bool): v128 {
  const first = column + (load<u32>(rows) << 2);
  if (run) return v128.load(first);
  let values = v128.load32_lane(column + (load<u32>(rows, 4) << 2), v128.load32_zero(first), 1);
  values = v128.load32_lane(column + (load<u32>(rows, 8) << 2), values, 2);
  return v128.load32_lane(column + (load<u32>(rows, 12) << 2), values, 3);
}

/** Like `scatter`, for such rows. */
export function scatterFour(column: usize, rows: usize, run: bool, values: v128): void {
  if (run) return v128.store(column + (load<u32>(rows) << 2), values);
  v128.store32_lane(column + (load<u32>(rows) << 2), values, 0);
  v128.store32_lane(column + (load<u32>(rows, 4) << 2), values, 1);
  v128.store32_lane(column + (load<u32>(rows, 8) << 2), values, 2);
  v128.store32_lane(column + (load<u32>(rows, 12) << 2), values, 3);
}

/** Adds to a list those of four rows whose bit is set, unless they are past the `count`. Returns its new length. */
export function listFour(list: usize, length: u32, bits: u32, first: u32, count: u32): u32 {
  for (; bits != 0; bits &= bits - 1) {
    const row = first + ctz(bits);
    if (row < count) store<u32>(list + (length++ << 2), row);
  }
  return length;
}
