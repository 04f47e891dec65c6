import { defineKernel, type Columns } from '@kinema/ecs-core';
import {
  DriverStatus,
  ease,
  easeSlope,
  TIME_EPSILON,
  type Position,
  type Velocity,
} from '@kinema/movement-core';
import { columns, wasm } from './generated/glide';
import { ACCELERATING } from './glide';
import type { MovementScript } from './movement-script';

/** Gives their turns to the listed rows that glide on undisturbed, up to the first that does not. Returns that one's index. */
function glide(
  from: number,
  to: number,
  dt: number,
  scaled: boolean,
  grouped: number,
  own: Columns<typeof MovementScript.fields>,
  { x, y }: Columns<typeof Position.fields>,
  { dx, dy }: Columns<typeof Velocity.fields>,
): number {
  const { glide: kinds, elapsed, duration, waited, waitFor, wayX, wayY, fixX, fixY, coastX, coastY } = own;
  const {
    status,
    exactX,
    exactY,
    exactDx,
    exactDy,
    startX,
    startY,
    startDx,
    startDy,
    rate,
    positionRow,
    todo,
  } = own;
  const f = Math.fround;
  for (let k = from; k < to; k++) {
    const i = todo[k];
    const row = positionRow[i];
    const seconds = scaled ? dt * rate[i] : dt;
    const coasting = coastX[i] === exactDx[i] && coastY[i] === exactDy[i];
    if (kinds[i] === 0 || status[i] !== DriverStatus.running || row < 0 || row >= grouped || seconds === 0)
      return k;
    if (!(Math.min(duration[i] - elapsed[i], waitFor[i] - waited[i]) > seconds + TIME_EPSILON)) return k;
    if (f(exactX[i]) !== startX[i] || f(exactY[i]) !== startY[i]) return k;
    if (coasting && (f(exactDx[i]) !== startDx[i] || f(exactDy[i]) !== startDy[i])) return k;
    if (coasting) {
      coastX[i] = exactDx[i];
      coastY[i] = exactDy[i];
    }
    elapsed[i] += seconds;
    waited[i] += seconds;
    exactX[i] += coastX[i] * seconds;
    exactY[i] += coastY[i] * seconds;
    if (kinds[i] === ACCELERATING) {
      exactX[i] += (wayX[i] * seconds * seconds) / 2;
      exactY[i] += (wayY[i] * seconds * seconds) / 2;
      exactDx[i] = 0 + (coastX[i] += wayX[i] * seconds);
      exactDy[i] = 0 + (coastY[i] += wayY[i] * seconds);
    } else {
      const share =
        ease(kinds[i], elapsed[i] / duration[i]) - ease(kinds[i], (elapsed[i] - seconds) / duration[i]);
      const pace = easeSlope(kinds[i], elapsed[i] / duration[i]) / duration[i];
      exactX[i] += wayX[i] * share + fixX[i] * seconds;
      exactY[i] += wayY[i] * share + fixY[i] * seconds;
      exactDx[i] = 0 + (wayX[i] * pace + fixX[i]) + coastX[i];
      exactDy[i] = 0 + (wayY[i] * pace + fixY[i]) + coastY[i];
    }
    x[row] = exactX[i];
    y[row] = exactY[i];
    dx[row] = exactDx[i] + 0;
    dy[row] = exactDy[i] + 0;
  }
  return to;
}

export const glideKernel = defineKernel({ wasm, columns, twin: { glide } });
