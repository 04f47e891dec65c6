import { defineKernel, type Columns } from '@kinema/ecs-core';
import type { BeneathColumns } from '../hierarchy/frames';
import { columns, wasm } from '../generated/knockback';
import type { Knockback } from './knockback';
import type { PositionColumns } from '../rows/position';
import { TIME_EPSILON } from '../tick/time';

type Own = Columns<typeof Knockback.fields>;

/** Ages every shove, and adds the way that it has covered to its entity's position. */
function shove(
  count: number,
  dt: number,
  scaled: boolean,
  own: Own,
  { x, y }: PositionColumns,
  { shownX, shownY }: BeneathColumns,
): void {
  const { rate, age, duration, wayX, wayY, positionRow, beneathRow } = own;
  for (let i = 0; i < count; i++) {
    const t = Math.min((age[i] += (scaled ? dt * rate[i] : dt) / duration[i]), 1);
    if (positionRow[i] < 0 || beneathRow[i] < 0) continue;
    shownX[beneathRow[i]] = x[positionRow[i]] += wayX[i] * t * (2 - t);
    shownY[beneathRow[i]] = y[positionRow[i]] += wayY[i] * t * (2 - t);
  }
}

/** The last of the first `count` rows whose shove is over, or -1. */
function lastFinished(count: number, { age, duration }: Own): number {
  let row = count - 1;
  while (row >= 0 && !((1 - age[row]) * duration[row] <= TIME_EPSILON)) row--;
  return row;
}

export const knockbackKernel = defineKernel({ wasm, columns, twin: { shove, lastFinished } });
