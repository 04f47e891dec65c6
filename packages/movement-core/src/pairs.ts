import { defineKernel } from '@kinema/ecs-core';
import { wasm } from './generated/pairs';

/** Copies two columns of another component into a component's own. A row outside 0..limit-1 reads as 0. */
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
    const valid = row >= 0 && row < limit;
    toX[i] = valid ? x[row] : 0;
    toY[i] = valid ? y[row] : 0;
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

/** Moves x and y between `Position` or `Velocity` and the columns of a component that is in another order. */
export const pairs = defineKernel({ wasm, twin: { gatherPair, putBack } });
