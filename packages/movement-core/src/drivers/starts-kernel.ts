import { defineKernel } from '@kinema/ecs-core';
import { wasm } from '../generated/starts';
import { DriverStatus } from './driver';

/**
 * Copies each row's position and velocity to its `start…` columns. What an entity lacks reads as 0. If `some`, a
 * running row that is not `wanted` may be left out.
 */
// prettier-ignore
function recordStarts(
  count: number, some: boolean, status: Uint32Array, wanted: Uint32Array,
  rows: Int32Array, limit: number, grouped: number,
  x: Float32Array, y: Float32Array, dx: Float32Array, dy: Float32Array,
  startX: Float32Array, startY: Float32Array, startDx: Float32Array, startDy: Float32Array,
): void {
  for (let i = 0; i < count; i++) {
    if (some && status[i] === DriverStatus.running && !wanted[i]) continue;
    const row = rows[i];
    const placed = row >= 0 && row < limit;
    const moving = row >= 0 && row < grouped;
    startX[i] = placed ? x[row] : 0;
    startY[i] = placed ? y[row] : 0;
    startDx[i] = moving ? dx[row] : 0;
    startDy[i] = moving ? dy[row] : 0;
  }
}

export const startsKernel = defineKernel({ wasm, twin: { recordStarts } });
