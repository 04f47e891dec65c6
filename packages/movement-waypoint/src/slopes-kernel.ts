import { defineKernel, type Columns } from '@kinema/ecs-core';
import { DriverStatus, TIME_EPSILON, type Position, type Velocity } from '@kinema/movement-core';
import { columns, wasm } from './generated/slopes';
import type { Elevation, Patrol } from './patrol';

/**
 * Gives their turns to those of the `count` rows in `todo` that walk on up or down a slope, undisturbed. It keeps the
 * others listed, and returns how many those are.
 */
function climb(
  count: number,
  dt: number,
  scaled: boolean,
  grouped: number,
  own: Columns<typeof Patrol.fields>,
  { x, y }: Columns<typeof Position.fields>,
  { dx, dy }: Columns<typeof Velocity.fields>,
  { z }: Columns<typeof Elevation.fields>,
): number {
  const { climb: rise, paused, elapsed, duration, lapTime, fromX, fromY, fromZ, shownZ, owed } = own;
  const { status, exactX, exactY, exactDx, exactDy, startX, startY, rate, positionRow, heightRow, todo } =
    own;
  let left = 0;
  for (let k = 0; k < count; k++) {
    const i = todo[k];
    const row = positionRow[i];
    const seconds = scaled ? dt * rate[i] : dt;
    if (
      rise[i] === 0 ||
      status[i] !== DriverStatus.running ||
      row < 0 ||
      row >= grouped ||
      paused[i] ||
      owed[i] !== 0 ||
      heightRow[i] < 0 ||
      z[heightRow[i]] !== shownZ[i] ||
      !(seconds > 0 && duration[i] - elapsed[i] > seconds + TIME_EPSILON) ||
      Math.fround(exactX[i]) !== startX[i] ||
      Math.fround(exactY[i]) !== startY[i]
    ) {
      todo[left++] = i;
      continue;
    }
    elapsed[i] += seconds;
    lapTime[i] += seconds;
    x[row] = exactX[i] = fromX[i] + exactDx[i] * elapsed[i];
    y[row] = exactY[i] = fromY[i] + exactDy[i] * elapsed[i];
    z[heightRow[i]] = shownZ[i] = fromZ[i] + rise[i] * elapsed[i];
    dx[row] = exactDx[i] + 0;
    dy[row] = exactDy[i] + 0;
  }
  return left;
}

export const slopesKernel = defineKernel({ wasm, columns, twin: { climb } });
