import { defineKernel, type Columns } from '@kinema/ecs-core';
import { columns, wasm } from '../generated/coast';
import type { PositionColumns, VelocityColumns } from '../rows/position';
import { TIME_EPSILON } from '../tick/time';
import type { CoastingFields } from './coasting';
import { DriverStatus } from './driver';

/** Moves the rows that are steady and undisturbed, lists the others in `todo`, and returns how many those are. */
function coast(
  count: number,
  dt: number,
  scaled: boolean,
  own: Columns<CoastingFields>,
  grouped: number,
  { x, y }: PositionColumns,
  { dx, dy }: VelocityColumns,
): number {
  const { rate, status, steady, owed, positionRow, todo } = own;
  const { exactX, exactY, exactDx, exactDy, startX, startY, startDx, startDy } = own;
  const f = Math.fround;
  let left = 0;
  for (let i = 0; i < count; i++) {
    const row = positionRow[i];
    const seconds = scaled ? dt * rate[i] : dt;
    if (
      steady[i] > seconds + TIME_EPSILON &&
      status[i] === DriverStatus.running &&
      row >= 0 &&
      row < grouped &&
      f(exactX[i]) === startX[i] &&
      f(exactY[i]) === startY[i] &&
      f(exactDx[i]) === startDx[i] &&
      f(exactDy[i]) === startDy[i]
    ) {
      steady[i] -= seconds;
      owed[i] += seconds;
      x[row] = exactX[i] += exactDx[i] * seconds;
      y[row] = exactY[i] += exactDy[i] * seconds;
      dx[row] = startDx[i];
      dy[row] = startDy[i];
    } else {
      todo[left++] = i;
    }
  }
  return left;
}

export const coastKernel = defineKernel({ wasm, columns, twin: { coast } });
