// Finds the cells of discs, and tests a disc against those in some cells.
import { list } from '@kinema/movement-core/kernels/lib/rows';
import { FULL, lanesBelow, NARROWER, note, placesOf, slotAt, squareOf, SURE, WIDER, within } from './discs';

/** Adding 1.5 × 2²³ leaves a whole number in a float's lowest bits, much sooner than converting it would. */
export function cellsOf(place: v128, scale: f32): v128 {
  const scaled = f32x4.floor(f32x4.mul(place, f32x4.splat(scale)));
  return f32x4.add(
    f32x4.pmin(f32x4.pmax(scaled, f32x4.splat(-4e6)), f32x4.splat(4e6)),
    f32x4.splat(12582912),
  );
}

/** Lists the addresses in `starts` of the cells of up to a block of discs. */
export function locate(discs: usize, count: u32, scale: f32, mask: u32, stride: u32, starts: usize): void {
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

export function startOf(starts: usize, cell: u32): u32 {
  return load<u32>(starts + (cell << 2));
}

/** For cells that run past the table's end, and go on at its start. @noinline */
function testWrapped(disc: usize, sorted: usize, to: u32, pairs: usize, found: u32, room: u32): u32 {
  return testRange(disc, sorted, 0, to, pairs, found, room);
}

// prettier-ignore
export function testCells(
  disc: usize, sorted: usize, from: u32, endCell: u32, starts: usize, mask: u32, pairs: usize, found: u32, room: u32,
): u32 {
  found = testRange(disc, sorted, from, startOf(starts, min(endCell, mask + 1)), pairs, found, room);
  return endCell > mask + 1 ? testWrapped(disc, sorted, startOf(starts, endCell & mask), pairs, found, room) : found;
}

// prettier-ignore
/** Tests a disc against those after it in its cell and the next, and those in the three cells below. @noinline */
export function testAround(i: u32, cell: u32, mask: u32, stride: u32, starts: usize, sorted: usize, pairs: usize, found: u32, room: u32): u32 {
  const disc = sorted + (i << 4);
  const below = (cell + stride - 1) & mask;
  found = testCells(disc, sorted, i + 1, mask == 0 ? 1 : cell + 2, starts, mask, pairs, found, room);
  return mask == 0 ? found : testCells(disc, sorted, startOf(starts, below), below + 3, starts, mask, pairs, found, room);
}

/**
 * Tests the candidates of a list, whose entries are a disc, the first disc of the cells below it, and 12 bits: for the four discs
 * after it, and for eight from that first. An entry that has more bits goes back on the list, so nothing branches.
 */
export function testCandidates(at: usize, end: usize, sorted: usize, pairs: usize, found: u32): u32 {
  for (; at < end; at += 12) {
    const i = load<u32>(at),
      start = load<u32>(at, 4),
      bits = load<u32>(at, 8);
    store<u64>(end, load<u64>(at));
    store<u32>(end, bits & (bits - 1), 8);
    end += 12 * u32((bits & (bits - 1)) != 0);
    const disc = v128.load(sorted + (i << 4));
    const other = v128.load(sorted + ((select<u32>(i + 1, start - 4, (bits & 15) != 0) + ctz(bits)) << 4));
    // The differences in x and y and the sum of the radii, each squared.
    const parts = f32x4.add(other, f32x4.mul(disc, f32x4(-1, -1, 1, 0)));
    const squares = f32x4.mul(parts, parts);
    const square = f32x4.extract_lane(squares, 0) + f32x4.extract_lane(squares, 1),
      reach = f32x4.extract_lane(squares, 2);
    // Adding 2²³ leaves each slot in its float's lowest bits, and bit 54 is the second one's `SURE`.
    const slots = f32x4.add(v128.shuffle<f32>(disc, other, 3, 7, 3, 7), f32x4.splat(8388608));
    store<u64>(
      pairs + (found << 3),
      (i64x2.extract_lane(slots, 0) & ((u64(SURE - 1) << 32) | (SURE - 1))) |
        (u64(square <= reach * NARROWER) << 54),
      4,
    );
    found += u32(square <= reach * WIDER);
  }
  return found;
}
