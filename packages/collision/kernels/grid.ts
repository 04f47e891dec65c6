// The SIMD form of src/search/grid-kernel.ts. It tests one disc against four at a time.
import { BLOCK, gatherFour, isRun, list, runAt, SCRATCH } from '@kinema/movement-core/kernels/lib/rows';

const SURE: u32 = 1 << 22;
const WIDER: f32 = 1.0001;
const NARROWER: f32 = 0.9999;
const FULL: u32 = 0x7fffffff;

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

function lanesBelow(count: u32): u32 {
  return (1 << select<u32>(count, 4, count < 4)) - 1;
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

/**
 * Finds the lists of up to a block of members. Circles that were spawned together lie in the columns as they are, and any
 * others are copied. One that has no place gets an x of NaN. It returns false if there may be any such.
 */
// prettier-ignore
function stage(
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

function staged(which: u32, at: usize): usize {
  return load<usize>(STAGED + 4 * which) + at;
}

// prettier-ignore
export function gather(
  from: u32, to: u32, isRound: bool, margin: f32,
  own_members: usize, own_positionRow: usize,
  own_radius: usize, own_width: usize, own_height: usize, own_offsetX: usize, own_offsetY: usize,
  slots: usize, at_x: usize, at_y: usize, discs: usize, count: u32,
): u32 {
  for (let i = from; i < to; i += BLOCK) {
    const length = min(to - i, BLOCK);
    const areAllPlaced = stage(i, length, isRound, own_members, own_positionRow, own_radius, own_width, own_height, own_offsetX, own_offsetY, slots, at_x, at_y);
    const first = discs + (count << 4);
    const xs = staged(0, 0), ys = staged(1, 0), radii = staged(2, 0), owners = staged(3, 0);
    for (let at: usize = 0; at < length << 2; at += 16) {
      const x = v128.load(xs + at);
      const y = v128.load(ys + at);
      const reach = f32x4.add(v128.load(radii + at), f32x4.splat(margin));
      const slot = f32x4.convert_i32x4_s(v128.load(owners + at));
      const xy01 = v128.shuffle<f32>(x, y, 0, 4, 1, 5);
      const xy23 = v128.shuffle<f32>(x, y, 2, 6, 3, 7);
      const rest01 = v128.shuffle<f32>(reach, slot, 0, 4, 1, 5);
      const rest23 = v128.shuffle<f32>(reach, slot, 2, 6, 3, 7);
      const out = first + (at << 2);
      v128.store(out, v128.shuffle<f64>(xy01, rest01, 0, 2));
      v128.store(out, v128.shuffle<f64>(xy01, rest01, 1, 3), 16);
      v128.store(out, v128.shuffle<f64>(xy23, rest23, 0, 2), 32);
      v128.store(out, v128.shuffle<f64>(xy23, rest23, 1, 3), 48);
    }
    if (areAllPlaced) count += length;
    for (let k: u32 = 0; !areAllPlaced && k < length; k++)
      if (!isNaN(load<f32>(first + (k << 4)))) v128.store(discs + (count++ << 4), v128.load(first + (k << 4)));
  }
  return count;
}

// prettier-ignore
export function scan(
  from: u32, to: u32, isRound: bool, margin: f32, largest: f32,
  own_members: usize, own_positionRow: usize,
  own_radius: usize, own_width: usize, own_height: usize, own_offsetX: usize, own_offsetY: usize,
  slots: usize, at_x: usize, at_y: usize, few: usize, count: u32, pairs: usize, room: u32,
): u32 {
  let found: u32 = 0;
  let i = from;
  for (; i < to && found + BLOCK * count <= room; i += BLOCK) {
    const length = min(to - i, BLOCK);
    stage(i, length, isRound, own_members, own_positionRow, own_radius, own_width, own_height, own_offsetX, own_offsetY, slots, at_x, at_y);
    const xs = staged(0, 0), ys = staged(1, 0);
    for (let disc = few; disc < few + (count << 4); disc += 16) {
      const x = v128.load32_splat(disc);
      const y = v128.load32_splat(disc, 4);
      // Most blocks are nowhere near, which their least distance tells. Floats that are not negative have the order of their bits.
      let least = i32x4.splat(-1);
      let at: usize = 0;
      do {
        least = i32x4.min_u(least, squareOf(f32x4.sub(v128.load(xs + at), x), f32x4.sub(v128.load(ys + at), y)));
        least = i32x4.min_u(least, squareOf(f32x4.sub(v128.load(xs + at, 16), x), f32x4.sub(v128.load(ys + at, 16), y)));
      } while ((at += 32) < length << 2);
      if (within(least, f32x4.splat(load<f32>(disc, 8) + largest), WIDER) == 0) continue;
      for (let k: u32 = 0; k < length; k += 4) {
        const square = squareOf(f32x4.sub(v128.load(xs + (k << 2)), x), f32x4.sub(v128.load(ys + (k << 2)), y));
        const reach = f32x4.add(v128.load(staged(2, k << 2)), f32x4.splat(load<f32>(disc, 8) + margin));
        const sure = within(square, reach, NARROWER);
        for (let bits = within(square, reach, WIDER) & lanesBelow(length - k); bits != 0; bits &= bits - 1)
          note(pairs, found++, load<u32>(staged(3, (k + ctz(bits)) << 2)), slotAt(disc), (sure >> ctz(bits)) & 1);
      }
    }
  }
  store<u32>(pairs, found);
  return min(i, to);
}

function slotAt(disc: usize): u32 {
  return u32(i32(load<f32>(disc, 12)));
}

/** Adding 1.5 × 2²³ leaves a whole number in a float's lowest bits, much sooner than converting it would. */
function cellsOf(place: v128, scale: f32): v128 {
  const scaled = f32x4.floor(f32x4.mul(place, f32x4.splat(scale)));
  return f32x4.add(
    f32x4.pmin(f32x4.pmax(scaled, f32x4.splat(-4e6)), f32x4.splat(4e6)),
    f32x4.splat(12582912),
  );
}

/** Lists the addresses in `starts` of the cells of up to a block of discs. */
function locate(discs: usize, count: u32, scale: f32, mask: u32, stride: u32, starts: usize): void {
  let at: usize = 0;
  do {
    const xy01 = placesOf(discs + (at << 2));
    const xy23 = placesOf(discs + (at << 2) + 32);
    const columns = cellsOf(v128.shuffle<f32>(xy01, xy23, 0, 2, 4, 6), scale);
    const rows = cellsOf(v128.shuffle<f32>(xy01, xy23, 1, 3, 5, 7), scale);
    const cells = v128.and(i32x4.add(columns, i32x4.mul(rows, i32x4.splat(stride))), i32x4.splat(mask));
    v128.store(list(0) + at, i32x4.add(i32x4.shl(cells, 2), i32x4.splat(i32(starts))));
  } while ((at += 16) < count << 2);
}

/** x and y of two discs. */
function placesOf(discs: usize): v128 {
  return v128.load64_lane(discs, v128.load64_zero(discs), 1, 16);
}

export function countCells(
  discs: usize,
  count: u32,
  scale: f32,
  mask: u32,
  stride: u32,
  starts: usize,
): void {
  for (let i: u32 = 0; i < count; i += BLOCK) {
    const length = min(count - i, BLOCK);
    locate(discs + (i << 4), length, scale, mask, stride, starts);
    for (let at = list(0); at < list(0) + (length << 2); at += 4)
      store<u32>(load<u32>(at), load<u32>(load<u32>(at)) + 1);
  }
}

export function sumCells(starts: usize, count: u32): void {
  for (let i: u32 = 0, sum: u32 = 0; i < count; i++)
    store<u32>(starts + (i << 2), (sum += load<u32>(starts + (i << 2))));
}

// prettier-ignore
export function place(discs: usize, count: u32, scale: f32, mask: u32, stride: u32, starts: usize, sorted: usize): void {
  for (let i: u32 = 0; i < count; i += BLOCK) {
    const length = min(count - i, BLOCK);
    let disc = discs + (i << 4);
    locate(disc, length, scale, mask, stride, starts);
    for (let at = list(0); at < list(0) + (length << 2); at += 4, disc += 16) {
      const start = load<u32>(at);
      const index = load<u32>(start) - 1;
      store<u32>(start, index);
      v128.store(sorted + (index << 4), v128.load(disc));
    }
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

/** The squares of the distances from a place, given twice over, to four discs. */
function squaresTo(place: v128, discs: usize): v128 {
  const near = f32x4.sub(placesOf(discs), place);
  const far = f32x4.sub(placesOf(discs + 32), place);
  const first = f32x4.mul(near, near);
  const second = f32x4.mul(far, far);
  return f32x4.add(
    v128.shuffle<f32>(first, second, 0, 2, 4, 6),
    v128.shuffle<f32>(first, second, 1, 3, 5, 7),
  );
}

// prettier-ignore
export function joinSelf(
  from: u32, to: u32, largest: f32, scale: f32, mask: u32, stride: u32, starts: usize, sorted: usize, pairs: usize, room: u32,
): u32 {
  const widest = f32x4.splat(4 * largest * largest * WIDER);
  let found: u32 = 0;
  for (let first = from; first < to; first += BLOCK) {
    const length = min(to - first, BLOCK);
    locate(sorted + (first << 4), length, scale, mask, stride, 0);
    // Most discs have at most four others to each side, and touch none. This loop passes them over without a branch.
    let listed = list(1);
    let k: u32 = 0;
    do {
      const i = first + k;
      const cell = load<u32>(list(0) + (k << 2));
      const below = (cell + ((stride - 1) << 2)) & (mask << 2);
      const start = load<u32>(starts + below);
      const place = v128.load64_splat(sorted + (i << 4));
      const least = i32x4.min_u(squaresTo(place, sorted + (i << 4) + 16), squaresTo(place, sorted + (start << 4)));
      const crowded = (i + 5 - load<i32>(starts + cell, 8)) | (start + 4 - load<i32>(starts + below, 12));
      store<u32>(listed, k);
      listed += ((u32(crowded) >> 31) | u32(v128.any_true(f32x4.le(least, widest)))) << 2;
    } while (++k < length);
    for (let at = list(1); at < listed; at += 4) {
      const i = first + load<u32>(at);
      const disc = sorted + (i << 4);
      const cell = load<u32>(list(0) + (load<u32>(at) << 2)) >> 2;
      const below = (cell + stride - 1) & mask;
      let more = testCells(disc, sorted, i + 1, mask == 0 ? 1 : cell + 2, starts, mask, pairs, found, room);
      if (mask != 0) more = testCells(disc, sorted, startOf(starts, below), below + 3, starts, mask, pairs, more, room);
      if (more == FULL) {
        store<u32>(pairs, found);
        return i;
      }
      found = more;
    }
  }
  store<u32>(pairs, found);
  return to;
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
