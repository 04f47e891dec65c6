import { defineKernel, type Columns } from '@kinema/ecs-core';
import { TIME_EPSILON, type Facing, type Position, type Velocity } from '@kinema/movement-core';
import type { timingFields } from './components';
import { columns, wasm } from './generated/timing';

type Own = Columns<typeof timingFields>;

/** 1 if every row has been put where its motions begin. */
function allPlaced(count: number, { placed }: Own): number {
  for (let i = 0; i < count; i++) if (!placed[i]) return 0;
  return 1;
}

/** Records where some rows begin their tick. There must be at least one. */
function recordStarts(
  from: number,
  count: number,
  grouped: number,
  faced: boolean,
  own: Own,
  { x, y }: Columns<typeof Position.fields>,
  { dx, dy }: Columns<typeof Velocity.fields>,
  { angle }: Columns<typeof Facing.fields>,
): void {
  const { startX, startY, startDx, startDy, startAngle, positionRow, facingRow } = own;
  for (let i = from; i < count; i++) {
    const row = positionRow[i];
    const moving = row >= 0 && row < grouped;
    startX[i] = row < 0 ? 0 : x[row];
    startY[i] = row < 0 ? 0 : y[row];
    startDx[i] = moving ? dx[row] : 0;
    startDy[i] = moving ? dy[row] : 0;
    startAngle[i] = faced && facingRow[i] >= 0 ? angle[facingRow[i]] : 0;
  }
}

/** Counts down the delays of some rows, but for those that fire in this tick. It lists those in `todo`, and returns how many they are. */
function coolDown(
  from: number,
  count: number,
  dt: number,
  scaled: boolean,
  triggered: boolean,
  trigger: Uint32Array,
  { delay, startX, rate, todo }: Own,
): number {
  let due = 0;
  for (let i = from; i < count; i++) {
    const seconds = scaled ? dt * rate[i] : dt;
    if (startX[i] === Infinity) continue;
    if (delay[i] < seconds - TIME_EPSILON && (!triggered || trigger[i])) todo[due++] = i;
    else delay[i] = Math.max(delay[i] - seconds, 0);
  }
  return due;
}

export const timingKernel = defineKernel({ wasm, columns, twin: { allPlaced, recordStarts, coolDown } });
