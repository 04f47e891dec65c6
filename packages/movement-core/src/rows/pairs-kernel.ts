import { defineKernel } from '@kinema/ecs-core';
import { wasm } from '../generated/pairs';

/** Copies two columns of another component into a component's own. A row outside 0..limit-1 is left out. */
function gatherPair(
  count: number,
  rows: Int32Array,
  limit: number,
  x: Float32Array,
  y: Float32Array,
  toX: Float32Array,
  toY: Float32Array,
): void {
  for (let i = 0; i < count; i++) {
    const row = rows[i];
    if (row < 0 || row >= limit) continue;
    toX[i] = x[row];
    toY[i] = y[row];
  }
}

/** One axis of the position beneath. If the entity is not where it was last shown, it keeps its offset from there. */
export const beneathOf = (now: number, beneath: number, shown: number): number =>
  now === shown ? beneath : now - Math.fround(shown - beneath);

function putBack(
  count: number,
  rows: Int32Array,
  limit: number,
  x: Float32Array,
  y: Float32Array,
  beneathX: Float32Array,
  beneathY: Float32Array,
  shownX: Float32Array,
  shownY: Float32Array,
): void {
  for (let i = 0; i < count; i++) {
    const row = rows[i];
    if (row < 0 || row >= limit) continue;
    x[row] = beneathOf(x[row], beneathX[i], shownX[i]);
    y[row] = beneathOf(y[row], beneathY[i], shownY[i]);
  }
}

/** Adds a distance along a direction to each position, and notes that before and after, in the rows `ownRows`. */
// prettier-ignore
function displace(
  count: number, distance: Float32Array, alongX: Float32Array, alongY: Float32Array,
  rows: Int32Array, limit: number, x: Float32Array, y: Float32Array,
  ownRows: Int32Array, ownLimit: number,
  beforeX: Float32Array, beforeY: Float32Array, afterX: Float32Array, afterY: Float32Array,
): void {
  for (let i = 0; i < count; i++) {
    const row = rows[i];
    const own = ownRows[i];
    if (row < 0 || row >= limit || own < 0 || own >= ownLimit) continue;
    afterX[own] = x[row] = (beforeX[own] = x[row]) + Math.fround(distance[i] * alongX[i]);
    afterY[own] = y[row] = (beforeY[own] = y[row]) + Math.fround(distance[i] * alongY[i]);
  }
}

/** Moves x and y between `Position` or `Velocity` and the columns of a component that is in another order. */
export const pairs = defineKernel({ wasm, twin: { gatherPair, putBack, displace } });
