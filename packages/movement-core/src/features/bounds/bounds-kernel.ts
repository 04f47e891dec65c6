import { defineKernel, type Columns } from '@kinema/ecs-core';
import { columns, wasm } from '../../generated/bounds';
import type { PositionColumns, VelocityColumns } from '../../rows/position';
import type { Bounds } from './bounds';
import { BOUNCE } from './walls';

type Own = Columns<typeof Bounds.fields>;

/** The modes that the rows have, as bits. */
function modesIn(count: number, { mode }: Own): number {
  let modes = 0;
  for (let i = 0; i < count; i++) modes |= 1 << mode[i];
  return modes;
}

function recordVelocities(
  count: number,
  { mode, velocityRow, startDx, startDy }: Own,
  { dx, dy }: VelocityColumns,
): void {
  for (let i = 0; i < count; i++) {
    const row = mode[i] === BOUNCE ? velocityRow[i] : -1;
    startDx[i] = row < 0 ? Infinity : dx[row];
    startDy[i] = row < 0 ? Infinity : dy[row];
  }
}

/**
 * Of the rows that have one of `modes`, marks those that are inside as entered, and lists the rest in `todo`. With
 * `rootsOnly` it lists every child too. An origin's x is infinite if that entity is gone, and NaN to have its rows listed.
 */
function findOutside(
  count: number,
  modes: number,
  rootsOnly: boolean,
  relative: boolean,
  own: Own,
  { x, y }: PositionColumns,
): number {
  const { mode, left, top, right, bottom, entered, positionRow, linkRow, todo } = own;
  const { relativeTo, originX, originY, reference, referentX, referentY } = own;
  let listed = 0;
  for (let i = 0; i < count; i++) {
    const row = positionRow[i];
    const child = rootsOnly && linkRow[i] >= 0;
    if (!((1 << mode[i]) & modes)) continue;
    if (child) todo[listed++] = i;
    if (child || row < 0) continue;
    const named = relative && relativeTo[i] !== 0;
    const found = named && referentX[reference[i]] !== Infinity;
    const fromX = found ? referentX[reference[i]] : named ? originX[i] : 0;
    const fromY = found ? referentY[reference[i]] : named ? originY[i] : 0;
    const localX = x[row] - fromX;
    const localY = y[row] - fromY;
    const inside = localX >= left[i] && localX <= right[i] && localY >= top[i] && localY <= bottom[i];
    if (!inside) {
      todo[listed++] = i;
      continue;
    }
    entered[i] = 1;
    if (!found) continue;
    originX[i] = fromX;
    originY[i] = fromY;
  }
  return listed;
}

export const boundsKernel = defineKernel({ wasm, columns, twin: { modesIn, recordVelocities, findOutside } });
