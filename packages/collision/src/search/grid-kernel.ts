// Finds the discs that overlap. A disc is four floats: x, y, a radius, and the slot of the entity whose shape it covers.
// The two forms may list other near misses, and in another order. No result depends on that: every pair is sorted and tested again.
import { defineKernel } from '@kinema/ecs-core';
import { columns, wasm } from '../generated/grid';
import type { ColliderColumns } from '../collider';

type Places = Readonly<Record<'x' | 'y', Float32Array>>;

/** A list of pairs is its length, and then two slots for each. The second has this bit if the discs overlap beyond any rounding. */
export const SURE = 1 << 22;
const [WIDER, NARROWER] = [1.0001, 0.9999];
const FULL = 0x3fffffff;

/** The radius of a disc round `Position` that covers a row's shape, however that is turned. */
export function reachOf({ radius, width, height, offsetX, offsetY }: ColliderColumns, row: number): number {
  const half = Math.sqrt(width[row] * width[row] + height[row] * height[row]) / 2;
  return Math.max(radius[row], half) + Math.sqrt(offsetX[row] * offsetX[row] + offsetY[row] * offsetY[row]);
}

/** Adds to `count` discs those of some members that have a place, each wider by a margin, and returns the new count. */
function gather(
  from: number,
  to: number,
  isRound: boolean,
  margin: number,
  own: ColliderColumns,
  slots: Int32Array,
  { x, y }: Places,
  discs: Float32Array,
  count: number,
): number {
  const { members, positionRow, radius } = own;
  for (let i = from; i < to; i++) {
    const row = members[i];
    if (positionRow[row] < 0) continue;
    discs[4 * count] = x[positionRow[row]];
    discs[4 * count + 1] = y[positionRow[row]];
    discs[4 * count + 2] = (isRound ? radius[row] : reachOf(own, row)) + margin;
    discs[4 * count++ + 3] = slots[row];
  }
  return count;
}

/** Tests members where they lie against a few discs. Like the other searches, it stops when `pairs` is full, and returns where. */
function scan(
  from: number,
  to: number,
  isRound: boolean,
  margin: number,
  largest: number,
  own: ColliderColumns,
  slots: Int32Array,
  { x, y }: Places,
  few: Float32Array,
  count: number,
  pairs: Int32Array,
  room: number,
): number {
  const { members, positionRow, radius } = own;
  const end = Math.min(to, from + Math.max(Math.floor(room / count), 1));
  let found = 0;
  for (let at = 0; at < 4 * count; at += 4) {
    const atX = few[at];
    const atY = few[at + 1];
    const widest = (largest + few[at + 2]) * (largest + few[at + 2]) * WIDER;
    for (let i = from; i < end; i++) {
      const row = members[i];
      const position = positionRow[row];
      if (position < 0) continue;
      const square = (x[position] - atX) * (x[position] - atX) + (y[position] - atY) * (y[position] - atY);
      if (!(square <= widest)) continue;
      const reach = (isRound ? radius[row] : reachOf(own, row)) + margin + few[at + 2];
      if (square > reach * reach * WIDER) continue;
      pairs[2 * found + 1] = slots[row];
      pairs[2 * found++ + 2] = few[at + 3] | (square <= reach * reach * NARROWER ? SURE : 0);
    }
  }
  pairs[0] = found;
  return end;
}

const whole = (scaled: number): number => Math.min(Math.max(Math.floor(scaled), -1e9), 1e9) | 0;

/**
 * The endless grid is folded into a table of `mask + 1` cells. Neighbours in a row stay neighbours, and each row begins
 * `stride` cells after the last. So the table's size goes by the count of discs, and not by how far they are spread.
 */
const cellOf = (discs: Float32Array, i: number, scale: number, mask: number, stride: number): number =>
  (whole(discs[4 * i] * scale) + Math.imul(whole(discs[4 * i + 1] * scale), stride)) & mask;

function countCells(
  discs: Float32Array,
  count: number,
  scale: number,
  mask: number,
  stride: number,
  starts: Int32Array,
): void {
  for (let i = 0; i < count; i++) starts[cellOf(discs, i, scale, mask, stride)]++;
}

function sumCells(starts: Int32Array, count: number): void {
  for (let i = 1; i < count; i++) starts[i] += starts[i - 1];
}

/** Fills each cell from its end, so that `starts` comes to hold where each begins. */
function place(
  discs: Float32Array,
  count: number,
  scale: number,
  mask: number,
  stride: number,
  starts: Int32Array,
  sorted: Float32Array,
): void {
  for (let i = 0; i < count; i++) {
    const at = 4 * --starts[cellOf(discs, i, scale, mask, stride)];
    for (let k = 0; k < 4; k++) sorted[at + k] = discs[4 * i + k];
  }
}

/** Tests a disc against the sorted ones from an index up to the start of a cell, which may lie past the table's end. */
function testCells(
  discs: Float32Array,
  i: number,
  sorted: Float32Array,
  from: number,
  endCell: number,
  starts: Int32Array,
  mask: number,
  pairs: Int32Array,
  found: number,
  room: number,
): number {
  const x = discs[4 * i];
  const y = discs[4 * i + 1];
  const radius = discs[4 * i + 2];
  for (let at = 4 * from, end = 4 * starts[Math.min(endCell, mask + 1)]; at < end; at += 4) {
    const square = (sorted[at] - x) * (sorted[at] - x) + (sorted[at + 1] - y) * (sorted[at + 1] - y);
    const most = (radius + sorted[at + 2]) * (radius + sorted[at + 2]);
    if (!(square <= most * WIDER)) continue;
    if (found >= room) return FULL;
    pairs[2 * found + 1] = discs[4 * i + 3];
    pairs[2 * found++ + 2] = sorted[at + 3] | (square <= most * NARROWER ? SURE : 0);
  }
  return endCell > mask + 1
    ? testCells(discs, i, sorted, 0, endCell & mask, starts, mask, pairs, found, room)
    : found;
}

/** Finds each pair of sorted discs once: it looks ahead in a disc's own cell and the next, and in the three below. */
function joinSelf(
  from: number,
  to: number,
  _largest: number,
  scale: number,
  mask: number,
  stride: number,
  starts: Int32Array,
  sorted: Float32Array,
  pairs: Int32Array,
  room: number,
): number {
  let found = 0;
  let i = from;
  for (; i < to; i++) {
    const cell = cellOf(sorted, i, scale, mask, stride);
    const below = (cell + stride - 1) & mask;
    let more = testCells(
      sorted,
      i,
      sorted,
      i + 1,
      mask === 0 ? 1 : cell + 2,
      starts,
      mask,
      pairs,
      found,
      room,
    );
    if (mask !== 0)
      more = testCells(sorted, i, sorted, starts[below], below + 3, starts, mask, pairs, more, room);
    if (more === FULL) break;
    found = more;
  }
  pairs[0] = found;
  return i;
}

/** Tests other discs against the sorted ones, of which none is larger than `largest`. One that covers much of the table reads it all. */
function probe(
  discs: Float32Array,
  from: number,
  to: number,
  largest: number,
  scale: number,
  mask: number,
  stride: number,
  starts: Int32Array,
  sorted: Float32Array,
  pairs: Int32Array,
  room: number,
): number {
  let found = 0;
  let i = from;
  for (; i < to; i++) {
    const reach = (discs[4 * i + 2] + largest) * WIDER;
    const left = whole((discs[4 * i] - reach) * scale);
    const top = whole((discs[4 * i + 1] - reach) * scale);
    let width = whole((discs[4 * i] + reach) * scale) - left + 1;
    let rows = whole((discs[4 * i + 1] + reach) * scale) - top + 1;
    let cell = (left + Math.imul(top, stride)) & mask;
    if ((width + 4) * rows > mask) {
      cell = 0;
      width = mask + 1;
      rows = 1;
    }
    let more = found;
    for (; rows > 0; rows--, cell = (cell + stride) & mask)
      more = testCells(discs, i, sorted, starts[cell], cell + width, starts, mask, pairs, more, room);
    if (more === FULL) break;
    found = more;
  }
  pairs[0] = found;
  return i;
}

export const gridKernel = defineKernel({
  wasm,
  columns,
  twin: { gather, scan, countCells, sumCells, place, joinSelf, probe },
});

export type GridKernel = typeof gridKernel.twin;
