import { defineKernel, type Columns } from '@kinema/ecs-core';
import {
  findAngle,
  findDirection,
  scratchPoint,
  TIME_EPSILON,
  type Position,
  type Velocity,
} from '@kinema/movement-core';
import { columns, wasm } from './generated/homing';
import type { Homing } from './homing';

type Speeds = Columns<typeof Velocity.fields>;

/** For `veer`: `x` and `y` are the way to the target, and `angle` is the most that the entity may turn by. */
export const toward = scratchPoint();
const way = scratchPoint();

/** Turns one row of `Velocity` by `toward`. */
export function veer({ dx, dy }: Speeds, row: number): void {
  way.x = dx[row] * toward.x + dy[row] * toward.y;
  way.y = dx[row] * toward.y - dy[row] * toward.x;
  findAngle(way);
  way.angle = Math.min(Math.max(way.angle, -toward.angle), toward.angle);
  findDirection(way);
  const along = dx[row];
  dx[row] = along * way.x - dy[row] * way.y;
  dy[row] = along * way.y + dy[row] * way.x;
}

/** Steers every row but those that end, lose their target or have a parent. It lists those in `todo`, untouched. */
function steerRows(
  count: number,
  dt: number,
  scaled: boolean,
  grouped: number,
  own: Columns<typeof Homing.fields>,
  { x, y }: Columns<typeof Position.fields>,
  speeds: Speeds,
): number {
  const { target, turnRate, delay, duration, rate, positionRow, reference, referentX, referentY, todo } = own;
  let left = 0;
  for (let i = 0; i < count; i++) {
    const seconds = scaled ? dt * rate[i] : dt;
    if (seconds === 0) continue;
    const row = positionRow[i];
    const armed = Math.min(seconds - delay[i] > TIME_EPSILON ? seconds - delay[i] : 0, duration[i]);
    if (
      row < -1 ||
      duration[i] - armed <= TIME_EPSILON ||
      (target[i] !== 0 && !(referentX[reference[i]] < Infinity))
    ) {
      todo[left++] = i;
      continue;
    }
    delay[i] = Math.max(delay[i] - seconds, 0);
    duration[i] -= armed;
    if (armed === 0 || target[i] === 0 || row < 0 || row >= grouped) continue;
    toward.x = referentX[reference[i]] - x[row];
    toward.y = referentY[reference[i]] - y[row];
    toward.angle = turnRate[i] * armed;
    veer(speeds, row);
  }
  return left;
}

export const homingKernel = defineKernel({ wasm, columns, twin: { steerRows } });
