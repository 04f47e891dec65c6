import { defineKernel, type Columns } from '@kinema/ecs-core';
import {
  DriverStatus,
  findDirection,
  scratchPoint,
  TIME_EPSILON,
  type Position,
  type Velocity,
} from '@kinema/movement-core';
import type { MovingBody } from './components';
import { BEAT_RATE } from './player';
import { columns, wasm } from './generated/ramps';

// Working space, filled before each use.
const way = scratchPoint();

function follow(
  values: Float64Array,
  start: Float64Array,
  from: Float64Array,
  slope: Float64Array,
  frame: Float64Array,
  i: number,
): void {
  if (start[i] < Infinity) values[i] = from[i] + slope[i] * (frame[i] - start[i]);
}

/**
 * Gives their turns to those of the `count` rows in `todo` that are undisturbed, and begin one beat in this tick in
 * which they only follow their ramps. It keeps the others listed, and returns how many those are.
 */
function followRamps(
  count: number,
  dt: number,
  scaled: boolean,
  grouped: number,
  own: Columns<typeof MovingBody.fields>,
  { x, y }: Columns<typeof Position.fields>,
  { dx, dy }: Columns<typeof Velocity.fields>,
): number {
  const { frame, until, quietUntil, scale, direction, speed, driftX, driftY, status, steady, owed } = own;
  const { exactX, exactY, exactDx, exactDy, startX, startY, startDx, startDy, rate, positionRow, todo } = own;
  const f = Math.fround;
  let left = 0;
  for (let k = 0; k < count; k++) {
    const i = todo[k];
    const row = positionRow[i];
    const seconds = scaled ? dt * rate[i] : dt;
    const due = until[i] - owed[i];
    const before = Math.max(due, 0);
    const after = seconds - before;
    const next = due - before + 1 / BEAT_RATE;
    if (
      !(
        frame[i] < quietUntil[i] &&
        seconds > 0 &&
        due < seconds - TIME_EPSILON &&
        next >= after - TIME_EPSILON
      ) ||
      status[i] !== DriverStatus.running ||
      row < 0 ||
      row >= grouped ||
      f(exactX[i]) !== startX[i] ||
      f(exactY[i]) !== startY[i] ||
      f(exactDx[i]) !== startDx[i] ||
      f(exactDy[i]) !== startDy[i]
    ) {
      todo[left++] = i;
      continue;
    }
    follow(direction, own.directionStart, own.directionFrom, own.directionSlope, frame, i);
    follow(speed, own.speedStart, own.speedFrom, own.speedSlope, frame, i);
    follow(driftX, own.driftXStart, own.driftXFrom, own.driftXSlope, frame, i);
    follow(driftY, own.driftYStart, own.driftYFrom, own.driftYSlope, frame, i);
    frame[i]++;
    steady[i] = (until[i] = next - after) + 2 * TIME_EPSILON;
    owed[i] = 0;
    exactX[i] += exactDx[i] * before;
    exactY[i] += exactDy[i] * before;
    way.angle = (direction[i] * Math.PI) / 180;
    findDirection(way);
    const across = (way.y * speed[i] + driftX[i]) * scale[i] * BEAT_RATE;
    const down = (-way.x * speed[i] + driftY[i]) * scale[i] * BEAT_RATE;
    exactDx[i] = own.rotation[i] ? across * own.cos[i] - down * own.sin[i] : across;
    exactDy[i] = own.rotation[i] ? across * own.sin[i] + down * own.cos[i] : down;
    x[row] = exactX[i] += exactDx[i] * after;
    y[row] = exactY[i] += exactDy[i] * after;
    dx[row] = exactDx[i] + 0;
    dy[row] = exactDy[i] + 0;
  }
  return left;
}

export const rampsKernel = defineKernel({ wasm, columns, twin: { followRamps } });
