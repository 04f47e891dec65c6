// The passes over every orbit. Each lists in `todo` the rows that it leaves to orbiting.ts, and returns how many those
// are. If `centered`, the referents hold where the centres are, with an infinite x for one that is gone. A row whose
// entity has a parent or a trail has -2 for its `plainRow`.
import { defineKernel, type Columns } from '@kinema/ecs-core';
import {
  DriverStatus,
  findDirection,
  hypot,
  scratchPoint,
  wrapAngle,
  type Beneath,
} from '@kinema/movement-core';
import { columns, wasm } from './generated/orbit';
import { addMiss, putBack, ROUNDING, type Places, type Speeds } from './joining';
import type { Orbit } from './orbit';

type Own = Columns<typeof Orbit.fields>;

// Working space, filled before each use.
export const middle = scratchPoint();
export const point = scratchPoint();
export const velocity = scratchPoint();

/** Leaves in `point` and `velocity` the place on the circle about `middle`. */
export function onCircle({ radius, angle, turnRate, seenAngle, cos, sin }: Own, i: number): void {
  if (angle[i] !== seenAngle[i]) {
    point.angle = seenAngle[i] = angle[i];
    findDirection(point);
    cos[i] = point.x;
    sin[i] = point.y;
  }
  const x = radius[i] * cos[i];
  const y = radius[i] * sin[i];
  point.x = middle.x + x;
  point.y = middle.y + y;
  velocity.x = -y * turnRate[i];
  velocity.y = x * turnRate[i];
}

/** Leaves a row's middle in `middle`. Returns false if its centre is gone. */
function findMiddle(
  centered: boolean,
  { centerX, centerY, reference, referentX, referentY }: Own,
  i: number,
): boolean {
  middle.x = (centered ? referentX[reference[i]] : 0) + centerX[i];
  middle.y = (centered ? referentY[reference[i]] : 0) + centerY[i];
  return middle.x < Infinity;
}

/** Notes where each middle is when the tick begins. */
function recordMiddles(count: number, centered: boolean, own: Own): number {
  const { middleX, middleY, turnTime, plainRow, todo } = own;
  let left = 0;
  for (let i = 0; i < count; i++) {
    turnTime[i] = -1;
    if (plainRow[i] < -1) todo[left++] = i;
    if (plainRow[i] < -1 || !findMiddle(centered, own, i)) continue;
    middleX[i] = middle.x;
    middleY[i] = middle.y;
  }
  return left;
}

/** Gives every undisturbed row its turn, about the middle where the tick found it. */
function circle(
  count: number,
  dt: number,
  scaled: boolean,
  centered: boolean,
  grouped: number,
  own: Own,
  at: Places,
  speed: Speeds,
): number {
  const { angle, turnRate, middleX, middleY, adrift, joined, turnTime, rate, positionRow, todo } = own;
  const { status, exactX, exactY, exactDx, exactDy, startX, startY, reference, referentX } = own;
  let left = 0;
  for (let i = 0; i < count; i++) {
    const row = positionRow[i];
    const seconds = scaled ? dt * rate[i] : dt;
    const running = status[i] === DriverStatus.running && row >= 0 && row < grouped;
    if (running && seconds === 0) {
      putBack(own, i, at, speed);
    } else if (
      running &&
      !adrift[i] &&
      (!centered || referentX[reference[i]] < Infinity) &&
      Math.fround(exactX[i]) === startX[i] &&
      Math.fround(exactY[i]) === startY[i]
    ) {
      angle[i] = wrapAngle(angle[i] + turnRate[i] * seconds);
      joined[i] += turnTime[i] = seconds;
      middle.x = middleX[i];
      middle.y = middleY[i];
      onCircle(own, i);
      addMiss(own, i, point, velocity);
      at.x[row] = exactX[i] = point.x;
      at.y[row] = exactY[i] = point.y;
      speed.dx[row] = (exactDx[i] = velocity.x) + 0;
      speed.dy[row] = (exactDy[i] = velocity.y) + 0;
    } else {
      todo[left++] = i;
    }
  }
  return left;
}

/** Moves each circle to where its middle has ended up, unless it was placed in this `pass` already. */
function recenter(
  count: number,
  pass: number,
  centered: boolean,
  displaced: boolean,
  grouped: number,
  own: Own,
  { x, y }: Places,
  { dx, dy }: Speeds,
  beneath: Columns<typeof Beneath.fields>,
): number {
  const { middleX, middleY, adrift, turnTime, exactX, exactY, exactDx, exactDy } = own;
  const { plainRow, beneathRow, placedIn, todo } = own;
  let left = 0;
  for (let i = 0; i < count; i++) {
    if (placedIn[i] === pass || !findMiddle(centered, own, i)) continue;
    const row = plainRow[i];
    const movedX = middle.x - middleX[i];
    const movedY = middle.y - middleY[i];
    if (row < 0 || row >= grouped || turnTime[i] === 0) {
      todo[left++] = i;
    } else if (turnTime[i] < 0) {
      if (hypot(movedX, movedY) > ROUNDING) adrift[i] = 1;
    } else {
      onCircle(own, i);
      addMiss(own, i, point, velocity);
      const under = displaced ? beneathRow[i] : -1;
      x[row] = under < 0 ? point.x : point.x + (x[row] - beneath.x[under]);
      y[row] = under < 0 ? point.y : point.y + (y[row] - beneath.y[under]);
      dx[row] = exactDx[i] = velocity.x + movedX / turnTime[i] + 0;
      dy[row] = exactDy[i] = velocity.y + movedY / turnTime[i] + 0;
      exactX[i] = point.x;
      exactY[i] = point.y;
      middleX[i] = middle.x;
      middleY[i] = middle.y;
      if (under < 0) continue;
      beneath.x[under] = point.x;
      beneath.y[under] = point.y;
      beneath.shownX[under] = x[row];
      beneath.shownY[under] = y[row];
    }
  }
  return left;
}

/** Lists the rows whose middle may have moved since they were placed. */
function findShifted(count: number, centered: boolean, own: Own): number {
  const { middleX, middleY, turnTime, plainRow, todo } = own;
  let left = 0;
  for (let i = 0; i < count; i++) {
    findMiddle(centered, own, i);
    const shift = Math.abs(middle.x - middleX[i]) + Math.abs(middle.y - middleY[i]);
    if ((shift > ROUNDING / 2 || plainRow[i] < -1) && turnTime[i] >= 0) todo[left++] = i;
  }
  return left;
}

export const orbitKernel = defineKernel({
  wasm,
  columns,
  twin: { recordMiddles, circle, recenter, findShifted },
});
