// The SIMD form of src/search/grid-kernel.ts. It tests one disc against four at a time.
import { BLOCK, list } from '@kinema/movement-core/kernels/lib/rows';
import { cellsOf, locate, startOf, testAround, testCandidates, testCells } from './parts/cells';
import { FULL, lanesBelow, NARROWER, note, slotAt, squareOf, WIDER, within } from './parts/discs';
import { FINENESS, nearIn, roughen } from './parts/rough';
import { stage, staged } from './parts/staging';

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
  const zero = i32x4.splat(0);
  let i: u32 = 0;
  for (let before = zero; i + 4 <= count; i += 4) {
    let sums = v128.load(starts + (i << 2));
    sums = i32x4.add(sums, v128.shuffle<i32>(zero, sums, 3, 4, 5, 6));
    sums = i32x4.add(i32x4.add(sums, v128.shuffle<i32>(zero, sums, 2, 3, 4, 5)), before);
    v128.store(starts + (i << 2), sums);
    before = v128.shuffle<i32>(sums, sums, 3, 3, 3, 3);
  }
  for (i = max(i, 1); i < count; i++)
    store<u32>(starts + (i << 2), startOf(starts, i) + startOf(starts, i - 1));
}

// prettier-ignore
export function place(discs: usize, count: u32, scale: f32, mask: u32, stride: u32, starts: usize, sorted: usize): void {
  for (let i: u32 = 0; i < count; i += BLOCK) {
    const length = min(count - i, BLOCK);
    let disc = discs + (i << 4);
    locate(disc, length, scale, mask, stride, starts);
    // Two short loops, since each waits for memory and a processor can wait for more at once that way.
    for (let at = list(0); at < list(0) + (length << 2); at += 4) {
      const start = load<u32>(at);
      const index = load<u32>(start) - 1;
      store<u32>(start, index);
      store<u32>(at, index);
    }
    for (let at = list(0); at < list(0) + (length << 2); at += 4, disc += 16)
      v128.store(sorted + (load<u32>(at) << 4), v128.load(disc));
  }
}

/** One less than a power of two. */
const WINDOW: u32 = 255;

/** The first of the three cells below one. Both are in bytes of `starts`. */
function belowOf(cell: u32, stride: u32, mask: u32): u32 {
  return (cell + ((stride - 1) << 2)) & (mask << 2);
}

// prettier-ignore
export function joinSelf(
  from: u32, to: u32, largest: f32, scale: f32, mask: u32, stride: u32, starts: usize, sorted: usize, pairs: usize, room: u32,
): u32 {
  const ownRough = list(24), lowerRough = list(25);
  // Rounding may add a unit on each axis.
  const reach = min<f32>(2 * largest * scale * FINENESS * WIDER + 1.5, 46340);
  const widest = i32x4.splat(i32(reach * reach) + 1);
  let found: u32 = 0;
  for (let first = from; first < to; first += BLOCK) {
    const length = min(to - first, BLOCK);
    locate(sorted + (first << 4), length, scale, mask, stride, 0);
    // The discs below a block lie together too. Any that are outside this window are left to the slow way.
    const lowest = load<u32>(starts + belowOf(load<u32>(list(0)), stride, mask));
    const highest = load<u32>(starts + belowOf(load<u32>(list(0) + ((length - 1) << 2)), stride, mask));
    const window = min(min(highest - lowest, to - lowest), WINDOW);
    roughen(sorted + (first << 4), length + 4, scale * FINENESS, ownRough);
    roughen(sorted + (lowest << 4), window + 8, scale * FINENESS, lowerRough);
    // Most discs have at most four others beside them and eight below, and touch none. This loop passes them over without a branch.
    let crowds = list(1), candidates = list(2);
    let k: u32 = 0;
    do {
      const i = first + k;
      const cell = load<u32>(list(0) + (k << 2));
      const below = belowOf(cell, stride, mask);
      const start = load<u32>(starts + below);
      const beside = load<u32>(starts + cell, 8) - i - 1, under = load<u32>(starts + below, 12) - start;
      const place = v128.load32_splat(ownRough + (k << 2));
      const lower = lowerRough + (((start - lowest) & WINDOW) << 2);
      const near = nearIn(lower, place, widest) | (nearIn(lower + 16, place, widest) << 4);
      const bits = (nearIn(ownRough + (k << 2) + 4, place, widest) & ~(-1 << beside)) | ((near & ~(-1 << under)) << 4);
      const isCrowded = u32(beside > 4) | u32(under > 8) | u32(start - lowest > window);
      store<u32>(crowds, k);
      crowds += isCrowded << 2;
      store<u32>(candidates, i);
      store<u32>(candidates, start, 4);
      store<u32>(candidates, bits, 8);
      candidates += 12 * (u32(bits != 0) & ~isCrowded);
    } while (++k < length);
    let more = found + 12 * BLOCK < room ? testCandidates(list(2), candidates, sorted, pairs, found) : FULL;
    for (let at = list(1); at < crowds && more != FULL; at += 4)
      more = testAround(first + load<u32>(at), load<u32>(list(0) + (load<u32>(at) << 2)) >> 2, mask, stride, starts, sorted, pairs, more, room);
    if (more != FULL) found = more;
    // With too little room for the block's pairs, its discs are taken again in order, as far as they fit.
    for (k = more == FULL ? 0 : length; k < length; k++) {
      more = testAround(first + k, load<u32>(list(0) + (k << 2)) >> 2, mask, stride, starts, sorted, pairs, found, room);
      if (more == FULL) {
        store<u32>(pairs, found);
        return first + k;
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
