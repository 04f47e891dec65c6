// The SIMD form of src/search/grid-kernel.ts. It tests one disc against four at a time.
import { gatherFour, isRun, SCRATCH } from '@kinema/movement-core/kernels/lib/rows';

const SURE: u32 = 1 << 22;
const WIDER: f32 = 1.0001;
const NARROWER: f32 = 0.9999;
const FULL: u32 = 0x7fffffff;

/** Where four rows of `Collider`, and their rows in `Position`, are kept while they are read. */
const ROWS: usize = SCRATCH;
const PLACES: usize = SCRATCH + 16;
const SLOTS: usize = SCRATCH + 32;

function lengthOf(x: v128, y: v128): v128 {
  return f32x4.sqrt(f32x4.add(f32x4.mul(x, x), f32x4.mul(y, y)));
}

function lanesBelow(count: u32): u32 {
  return (1 << min<u32>(count, 4)) - 1;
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

function squareOf(dx: v128, dy: v128): v128 {
  return f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy));
}

function within(square: v128, reach: v128, factor: f32): u32 {
  return i32x4.bitmask(f32x4.le(square, f32x4.mul(f32x4.mul(reach, reach), f32x4.splat(factor))));
}

function note(pairs: usize, found: u32, slot: u32, other: u32, isSure: u32): void {
  store<u32>(pairs + (found << 3), slot, 4);
  store<u32>(pairs + (found << 3), other | (isSure * SURE), 8);
}

// prettier-ignore
export function gather(
  from: u32, to: u32, isRound: bool,
  own_members: usize, own_positionRow: usize,
  own_radius: usize, own_width: usize, own_height: usize, own_offsetX: usize, own_offsetY: usize,
  slots: usize, at_x: usize, at_y: usize, discs: usize, count: u32,
): u32 {
  for (let i = from; i < to; i += 4) {
    const rows = rowsAt(own_members, i, to);
    const run = isRun(rows, FULL);
    const places = gatherFour(own_positionRow, rows, run);
    v128.store(PLACES, places);
    const placed = isRun(PLACES, FULL);
    const x = gatherFour(at_x, PLACES, placed);
    const y = gatherFour(at_y, PLACES, placed);
    const reach = reachOf(rows, run, isRound, own_radius, own_width, own_height, own_offsetX, own_offsetY);
    const slot = f32x4.convert_i32x4_s(gatherFour(slots, rows, run));
    const xy01 = v128.shuffle<f32>(x, y, 0, 4, 1, 5);
    const xy23 = v128.shuffle<f32>(x, y, 2, 6, 3, 7);
    const rest01 = v128.shuffle<f32>(reach, slot, 0, 4, 1, 5);
    const rest23 = v128.shuffle<f32>(reach, slot, 2, 6, 3, 7);
    const real = lanesBelow(to - i) & ~i32x4.bitmask(places);
    v128.store(discs + (count << 4), v128.shuffle<f64>(xy01, rest01, 0, 2));
    v128.store(discs + ((count += real & 1) << 4), v128.shuffle<f64>(xy01, rest01, 1, 3));
    v128.store(discs + ((count += (real >> 1) & 1) << 4), v128.shuffle<f64>(xy23, rest23, 0, 2));
    v128.store(discs + ((count += (real >> 2) & 1) << 4), v128.shuffle<f64>(xy23, rest23, 1, 3));
    count += real >> 3;
  }
  return count;
}

// prettier-ignore
export function scan(
  from: u32, to: u32, isRound: bool,
  own_members: usize, own_positionRow: usize,
  own_radius: usize, own_width: usize, own_height: usize, own_offsetX: usize, own_offsetY: usize,
  slots: usize, at_x: usize, at_y: usize, few: usize, count: u32, pairs: usize, room: u32,
): u32 {
  let found: u32 = 0;
  let i = from;
  const end = few + (count << 4);
  for (; i < to && found + 4 * count <= room; i += 4) {
    const rows = rowsAt(own_members, i, to);
    // A bucket's rows rise, so the first and the last tell whether they are a run.
    const run = load<u32>(rows, 12) - load<u32>(rows) == 3;
    const places = gatherFour(own_positionRow, rows, run);
    v128.store(PLACES, places);
    const placed = isRun(PLACES, FULL);
    const x = gatherFour(at_x, PLACES, placed);
    const y = gatherFour(at_y, PLACES, placed);
    const own = reachOf(rows, run, isRound, own_radius, own_width, own_height, own_offsetX, own_offsetY);
    let disc = few;
    do {
      const square = squareOf(f32x4.sub(x, v128.load32_splat(disc)), f32x4.sub(y, v128.load32_splat(disc, 4)));
      const reach = f32x4.add(own, v128.load32_splat(disc, 8));
      let bits = within(square, reach, WIDER);
      if (bits == 0) continue;
      const sure = within(square, reach, NARROWER);
      v128.store(SLOTS, gatherFour(slots, rows, run));
      for (bits &= lanesBelow(to - i) & ~i32x4.bitmask(places); bits != 0; bits &= bits - 1)
        note(pairs, found++, load<u32>(SLOTS + (ctz(bits) << 2)), slotAt(disc), (sure >> ctz(bits)) & 1);
    } while ((disc += 16) < end);
  }
  store<u32>(pairs, found);
  return min(i, to);
}

function slotAt(disc: usize): u32 {
  return u32(i32(load<f32>(disc, 12)));
}

function cellsOf(place: v128, scale: f32): v128 {
  const scaled = f32x4.floor(f32x4.mul(place, f32x4.splat(scale)));
  return i32x4.trunc_sat_f32x4_s(f32x4.pmin(f32x4.pmax(scaled, f32x4.splat(-1e9)), f32x4.splat(1e9)));
}

function cellOf(disc: v128, scale: f32, mask: u32, stride: u32): u32 {
  const cells = cellsOf(disc, scale);
  return (i32x4.extract_lane(cells, 0) + i32x4.extract_lane(cells, 1) * stride) & mask;
}

export function countCells(discs: usize, count: u32, scale: f32, mask: u32, stride: u32, starts: usize): void {
  for (let i: u32 = 0; i < count; i++) {
    const at = starts + (cellOf(v128.load(discs + (i << 4)), scale, mask, stride) << 2);
    store<u32>(at, load<u32>(at) + 1);
  }
}

export function sumCells(starts: usize, count: u32): void {
  for (let i: u32 = 0, sum: u32 = 0; i < count; i++) store<u32>(starts + (i << 2), (sum += load<u32>(starts + (i << 2))));
}

// prettier-ignore
export function place(discs: usize, count: u32, scale: f32, mask: u32, stride: u32, starts: usize, sorted: usize): void {
  for (let i: u32 = 0; i < count; i++) {
    const disc = v128.load(discs + (i << 4));
    const at = starts + (cellOf(disc, scale, mask, stride) << 2);
    const index = load<u32>(at) - 1;
    store<u32>(at, index);
    v128.store(sorted + (index << 4), disc);
  }
}

/** Tests a disc against the sorted ones from one index up to another. It returns FULL if `pairs` has no room. */
function testRange(disc: usize, sorted: usize, from: u32, to: u32, pairs: usize, found: u32, room: u32): u32 {
  let j = from;
  do {
    const at = sorted + (j << 4);
    const xy01 = v128.shuffle<f32>(v128.load(at), v128.load(at, 16), 0, 4, 1, 5);
    const xy23 = v128.shuffle<f32>(v128.load(at, 32), v128.load(at, 48), 0, 4, 1, 5);
    const rest01 = v128.shuffle<f32>(v128.load(at), v128.load(at, 16), 2, 6, 3, 7);
    const rest23 = v128.shuffle<f32>(v128.load(at, 32), v128.load(at, 48), 2, 6, 3, 7);
    const square = squareOf(
      f32x4.sub(v128.shuffle<f64>(xy01, xy23, 0, 2), v128.load32_splat(disc)),
      f32x4.sub(v128.shuffle<f64>(xy01, xy23, 1, 3), v128.load32_splat(disc, 4)),
    );
    const reach = f32x4.add(v128.shuffle<f64>(rest01, rest23, 0, 2), v128.load32_splat(disc, 8));
    let bits = within(square, reach, WIDER) & lanesBelow(to - j);
    if (bits == 0) continue;
    if (found + 4 > room) return FULL;
    const sure = within(square, reach, NARROWER);
    for (; bits != 0; bits &= bits - 1)
      note(pairs, found++, slotAt(disc), slotAt(at + (ctz(bits) << 4)), (sure >> ctz(bits)) & 1);
  } while ((j += 4) < to);
  return found;
}

function startOf(starts: usize, cell: u32): u32 {
  return load<u32>(starts + (cell << 2));
}

/** For cells that run past the table's end, and go on at its start. @noinline */
function testWrapped(disc: usize, sorted: usize, to: u32, pairs: usize, found: u32, room: u32): u32 {
  return testRange(disc, sorted, 0, to, pairs, found, room);
}

// prettier-ignore
function testCells(
  disc: usize, sorted: usize, from: u32, endCell: u32, starts: usize, mask: u32, pairs: usize, found: u32, room: u32,
): u32 {
  found = testRange(disc, sorted, from, startOf(starts, min(endCell, mask + 1)), pairs, found, room);
  return endCell > mask + 1 ? testWrapped(disc, sorted, startOf(starts, endCell & mask), pairs, found, room) : found;
}

// prettier-ignore
export function joinSelf(
  from: u32, to: u32, scale: f32, mask: u32, stride: u32, starts: usize, sorted: usize, pairs: usize, room: u32,
): u32 {
  let found: u32 = 0;
  let i = from;
  for (; i < to; i++) {
    const disc = sorted + (i << 4);
    const cell = cellOf(v128.load(disc), scale, mask, stride);
    const below = (cell + stride - 1) & mask;
    let more = testCells(disc, sorted, i + 1, mask == 0 ? 1 : cell + 2, starts, mask, pairs, found, room);
    if (mask != 0) more = testCells(disc, sorted, startOf(starts, below), below + 3, starts, mask, pairs, more, room);
    if (more == FULL) break;
    found = more;
  }
  store<u32>(pairs, found);
  return i;
}

// prettier-ignore
export function probe(
  discs: usize, from: u32, to: u32, largest: f32,
  scale: f32, mask: u32, stride: u32, starts: usize, sorted: usize, pairs: usize, room: u32,
): u32 {
  let found: u32 = 0;
  let i = from;
  for (; i < to; i++) {
    const disc = discs + (i << 4);
    const reach = f32x4.mul(f32x4.splat(load<f32>(disc, 8) + largest), f32x4(-WIDER, -WIDER, WIDER, WIDER));
    const box = cellsOf(f32x4.add(v128.load64_splat(disc), reach), scale);
    let width: u32 = i32x4.extract_lane(box, 2) - i32x4.extract_lane(box, 0) + 1;
    let rows: u32 = i32x4.extract_lane(box, 3) - i32x4.extract_lane(box, 1) + 1;
    let cell = (i32x4.extract_lane(box, 0) + i32x4.extract_lane(box, 1) * stride) & mask;
    if (u64(width + 4) * u64(rows) > u64(mask)) {
      cell = 0;
      width = mask + 1;
      rows = 1;
    }
    let more = found;
    do {
      more = testCells(disc, sorted, startOf(starts, cell), cell + width, starts, mask, pairs, more, room);
      cell = (cell + stride) & mask;
    } while (--rows > 0);
    if (more == FULL) break;
    found = more;
  }
  store<u32>(pairs, found);
  return i;
}
