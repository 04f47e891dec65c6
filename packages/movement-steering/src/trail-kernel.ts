import { defineKernel, type Columns } from '@kinema/ecs-core';
import { DriverStatus } from '@kinema/movement-core';
import { columns, wasm } from './generated/trail';
import { putBack, type Places, type Speeds } from './joining';
import type { Trail } from './trail';

/**
 * Gives every undisturbed link its turn, in which it only holds its place and notes its seconds. It lists the others in
 * `todo`. `referentX` is 1 for a leader that has footprints.
 */
function hold(
  count: number,
  dt: number,
  scaled: boolean,
  grouped: number,
  own: Columns<typeof Trail.fields>,
  at: Places,
  speed: Speeds,
): number {
  const { status, exactX, exactY, exactDx, exactDy, startX, startY, startDx, startDy } = own;
  const { turnTime, rate, positionRow, reference, referentX, todo } = own;
  const f = Math.fround;
  let left = 0;
  for (let i = 0; i < count; i++) {
    const row = positionRow[i];
    const seconds = scaled ? dt * rate[i] : dt;
    const running = status[i] === DriverStatus.running && row >= 0 && row < grouped;
    if (running && seconds === 0) {
      putBack(own, i, at, speed);
    } else if (
      running &&
      referentX[reference[i]] === 1 &&
      f(exactX[i]) === startX[i] &&
      f(exactY[i]) === startY[i] &&
      f(exactDx[i]) === startDx[i] &&
      f(exactDy[i]) === startDy[i]
    ) {
      turnTime[i] = seconds;
      at.x[row] = exactX[i];
      at.y[row] = exactY[i];
      speed.dx[row] = exactDx[i] + 0;
      speed.dy[row] = exactDy[i] + 0;
    } else {
      todo[left++] = i;
    }
  }
  return left;
}

export const trailKernel = defineKernel({ wasm, columns, twin: { hold } });
