// Sorts discs into a grid, and lists the pairs that overlap. A disc is three numbers: x, y and its radius.
import { defineKernel } from '@kinema/ecs-core';
import { columns, wasm } from '../generated/pairs';

/** In a run of cells with more discs than this, each disc meets a sample. Both of a pair always meet, so a sample makes no drift. */
const MOST_MET = 96;

/** This many discs that are far larger than the rest are left out of the grid, and meet every other. */
const MOST_GIANTS = 32;

/** Makes a disc for each owner whose row in `x` and `y` is below `limit` and holds a finite place. It takes a `share` of the owner's radius,
 * which has 64 bits if `isWide`. */
// prettier-ignore
function collect(
  size: number, limit: number, share: number, _isWide: boolean, rows: Int32Array, x: Float32Array, y: Float32Array, radius: Float32Array | Float64Array,
  given: Float64Array, ids: Int32Array,
): number {
  let count = 0;
  for (let owner = 0; owner < size; owner++) {
    const row = rows[owner];
    if (row < 0 || row >= limit || !(Math.abs(x[row]) + Math.abs(y[row]) < Infinity)) continue;
    given[3 * count] = x[row];
    given[3 * count + 1] = y[row];
    given[3 * count + 2] = share * radius[owner];
    ids[count++] = owner;
  }
  return count;
}

/** The greatest radius of those that go in the grid. */
function usualRadius(count: number, given: Float64Array): number {
  let [sum, largest, usual, giants] = [0, 0, 0, 0];
  for (let at = 2; at < 3 * count; at += 3) {
    sum += given[at];
    if (given[at] > largest) largest = given[at];
  }
  if (largest * count <= 2 * sum) return largest;
  for (let at = 2; at < 3 * count; at += 3) {
    if (given[at] * count > 2 * sum) giants++;
    else if (given[at] > usual) usual = given[at];
  }
  return giants > MOST_GIANTS ? largest : usual;
}

/** The grid has `1 << bits` cells to a side. A disc that is larger than `usual` goes after them all. `starts` must be zeros. */
// prettier-ignore
function sort(
  count: number, bits: number, usual: number, given: Float64Array, ids: Int32Array, cellOf: Int32Array,
  starts: Int32Array, discs: Float64Array, owners: Int32Array,
): void {
  const mask = (1 << bits) - 1;
  const cells = 1 << (2 * bits);
  const scale = 0.5 / Math.max(usual, 1e-6);
  const lineOf = (place: number): number => Math.floor(Math.max(Math.min(place * scale, 2e9), -2e9)) & mask;
  for (let i = 0; i < count; i++)
    starts[(cellOf[i] = given[3 * i + 2] > usual ? cells : (lineOf(given[3 * i + 1]) << bits) | lineOf(given[3 * i])) + 2]++;
  for (let cell = 2; cell < cells + 3; cell++) starts[cell] += starts[cell - 1];
  for (let i = 0; i < count; i++) {
    const disc = starts[cellOf[i] + 1]++;
    for (let k = 0; k < 3; k++) discs[3 * disc + k] = given[3 * i + k];
    owners[disc] = ids[i];
  }
}

function meet(
  discs: Float64Array,
  pairs: Int32Array,
  length: number,
  disc: number,
  from: number,
  to: number,
  turn: number,
): number {
  const step = to - from > MOST_MET ? (((to - from) / MOST_MET) | 0) + 1 : 1;
  for (let other = step > 1 ? from + ((disc + turn) % step) : from; other < to; other += step) {
    const x = discs[3 * other] - discs[3 * disc];
    const y = discs[3 * other + 1] - discs[3 * disc + 1];
    const reach = discs[3 * other + 2] + discs[3 * disc + 2];
    if (!(x * x + y * y < reach * reach)) continue;
    pairs[length++] = disc;
    pairs[length++] = other;
  }
  return length;
}

/** Returns twice the number of pairs, or -1 if they may need more than `room` numbers. The pairs of one disc come together. */
// prettier-ignore
function pairUp(count: number, bits: number, turn: number, room: number, starts: Int32Array, discs: Float64Array, pairs: Int32Array): number {
  const side = 1 << bits;
  const cells = side * side;
  let length = 0;
  for (let cell = 0; cell < cells; cell++) {
    const column = cell & (side - 1);
    const below = (cell + side) & (cells - 1);
    const isInside = column > 0 && column < side - 1;
    for (let disc = starts[cell]; disc < starts[cell + 1]; disc++) {
      if (length + 12 * MOST_MET > room) return -1;
      length = meet(discs, pairs, length, disc, disc + 1, starts[cell + (isInside ? 2 : 1)], turn);
      if (isInside) length = meet(discs, pairs, length, disc, starts[below - 1], starts[below + 2], turn);
      for (let k = 0; k < 4 && !isInside; k++) {
        const other = (k === 3 ? cell : below) - column + ((column + (k === 3 ? 1 : k - 1)) & (side - 1));
        length = meet(discs, pairs, length, disc, starts[other], starts[other + 1], turn);
      }
    }
  }
  for (let giant = starts[cells]; giant < count; giant++) {
    for (let from = 0; from < giant; from += MOST_MET) {
      if (length + 12 * MOST_MET > room) return -1;
      length = meet(discs, pairs, length, giant, from, Math.min(from + MOST_MET, giant), 0);
    }
  }
  return length;
}

export const pairsKernel = defineKernel({ wasm, columns, twin: { collect, usualRadius, sort, pairUp } });
