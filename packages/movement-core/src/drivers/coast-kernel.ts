import { defineKernel } from '@kinema/ecs-core';
import { wasm } from '../generated/coast';
import { TIME_EPSILON } from '../stage';
import { DriverStatus } from './driver';

/** Moves the rows that are steady and undisturbed, lists the others in `todo`, and returns how many those are. */
// prettier-ignore
function coast(
  count: number, dt: number, scaled: boolean, rate: Float64Array,
  status: Uint32Array, steady: Float64Array, owed: Float64Array,
  exactX: Float64Array, exactY: Float64Array, exactDx: Float64Array, exactDy: Float64Array,
  startX: Float32Array, startY: Float32Array, startDx: Float32Array, startDy: Float32Array,
  rows: Int32Array, grouped: number, x: Float32Array, y: Float32Array, dx: Float32Array, dy: Float32Array,
  todo: Int32Array,
): number {
  const f = Math.fround;
  let left = 0;
  for (let i = 0; i < count; i++) {
    const row = rows[i];
    const own = scaled ? dt * rate[i] : dt;
    const untouched =
      f(exactX[i]) === startX[i] && f(exactY[i]) === startY[i] &&
      f(exactDx[i]) === startDx[i] && f(exactDy[i]) === startDy[i];
    if (status[i] === DriverStatus.running && steady[i] > own + TIME_EPSILON && untouched && row >= 0 && row < grouped) {
      steady[i] -= own;
      owed[i] += own;
      x[row] = exactX[i] += exactDx[i] * own;
      y[row] = exactY[i] += exactDy[i] * own;
      dx[row] = startDx[i];
      dy[row] = startDy[i];
    } else {
      todo[left++] = i;
    }
  }
  return left;
}

export const coastKernel = defineKernel({ wasm, twin: { coast } });
