// Notes where solids' travel begins, and finds those that have moved since.
import { defineKernel, type Columns } from '@kinema/ecs-core';
import { LONGEST_PUSH, type Position, type Velocity } from '@kinema/movement-core';
import { columns, wasm } from '../generated/starts';
import type { Solid } from './solid';

type Own = Columns<typeof Solid.fields>;
type At = Columns<typeof Position.fields>;

/** Pixels in a tick. A solid that only its velocity moves, and no further than this, needs no record to tell travel from a teleport. */
export const SLOW = 8;

function depart(count: number, { positionRow, fromX, fromY, pushed }: Own, { x, y }: At): void {
  for (let i = 0; i < count; i++) {
    fromX[i] = positionRow[i] < 0 ? Infinity : x[positionRow[i]];
    fromY[i] = positionRow[i] < 0 ? 0 : y[positionRow[i]];
    pushed[i] = 0;
  }
}

/** What the game has set a long way off by now, it has teleported. It lists in `todo` the rows whose travel must be on record. */
function record(
  count: number,
  grouped: number,
  dt: number,
  own: Own,
  { x, y }: At,
  { dx, dy }: Columns<typeof Velocity.fields>,
): number {
  const { positionRow, smoothRow, fromX, fromY, pushed, startDx, startDy, watched, todo } = own;
  let listed = 0;
  for (let i = 0; i < count; i++) {
    const row = positionRow[i];
    if (row < 0) continue;
    const wayX = x[row] - fromX[i];
    const wayY = y[row] - fromY[i];
    const most = LONGEST_PUSH + pushed[i];
    if (!(wayX * wayX + wayY * wayY <= most * most)) {
      fromX[i] = x[row];
      fromY[i] = y[row];
    }
    pushed[i] += own.held[i];
    own.held[i] = 0;
    startDx[i] = row < grouped ? dx[row] : 0;
    startDy[i] = row < grouped ? dy[row] : 0;
    watched[i] = smoothRow[i] < 0 || (Math.abs(startDx[i]) + Math.abs(startDy[i])) * dt > SLOW ? 1 : 0;
    if (watched[i]) todo[listed++] = i;
  }
  return listed;
}

/** Lists in `todo` the rows that are not where terrain left them. */
function findMoved(count: number, { positionRow, fromX, fromY, todo }: Own, { x, y }: At): number {
  let listed = 0;
  for (let i = 0; i < count; i++)
    if (positionRow[i] >= 0 && (x[positionRow[i]] !== fromX[i] || y[positionRow[i]] !== fromY[i]))
      todo[listed++] = i;
  return listed;
}

/** Lists in `todo` the rows whose state has a bit. */
function findFlagged(count: number, bit: number, { state, todo }: Own): number {
  let listed = 0;
  for (let i = 0; i < count; i++) if (state[i] & bit) todo[listed++] = i;
  return listed;
}

export const startsKernel = defineKernel({ wasm, columns, twin: { depart, record, findMoved, findFlagged } });
