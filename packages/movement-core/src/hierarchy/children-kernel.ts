// Passes over the leaves: the children that have none of their own. Other children have `LEFT_OUT` for a row in
// `Position`. `heads` holds each parent's place and angle, and its x is infinite if it has no place.
import { defineKernel, type Columns } from '@kinema/ecs-core';
import { columns, wasm } from '../generated/children';
import type { PositionColumns } from '../rows/position';
import { LEFT_OUT } from '../rows/row-map';
import type { Facing } from './facing';
import type { BeneathColumns } from './frames';
import type { Children, LinkColumns } from './parent';

type Heads = Columns<typeof Children.fields>;

/** What `carry` and `place` return if they have listed no row, and another `carry` would change nothing. */
export const SETTLED = -1;

/** A 32-bit float can be taken from another and added again with no loss in 64 bits, unless that one is below this share of it. */
const TINY = 1e-7;

/** 1 if any leaf is not, to the bit, where it was last shown, or if parents are `turned` and its `rotate` has changed. Each leaf with a position must have one beneath. */
function anyMoved(
  count: number,
  turned: boolean,
  { positionRow, beneathRow, rotate, seenRotate }: LinkColumns,
  { x, y }: PositionColumns,
  { shownX, shownY }: BeneathColumns,
): number {
  for (let i = 0; i < count; i++) {
    const row = positionRow[i];
    if (row >= 0 && !(Object.is(x[row], shownX[beneathRow[i]]) && Object.is(y[row], shownY[beneathRow[i]])))
      return 1;
    if (turned && rotate[i] !== seenRotate[i]) return 1;
  }
  return 0;
}

/** Moves leaves along with their parents. It lists in `todo` those that were turned or teleported, or lack something. */
function carry(
  count: number,
  own: LinkColumns,
  heads: Heads,
  { x, y }: PositionColumns,
  { shownX, shownY }: BeneathColumns,
): number {
  const { positionRow, beneathRow, head, rotate, frameAngle, originX, originY, todo } = own;
  let left = 0;
  let changed = false;
  for (let i = 0; i < count; i++) {
    const row = positionRow[i];
    if (row === LEFT_OUT) continue;
    const under = beneathRow[i];
    const parent = head[i];
    if (
      (row | under | parent) < 0 ||
      !(heads.x[parent] < Infinity) ||
      (rotate[i] ? heads.angle[parent] : 0) !== frameAngle[i] ||
      x[row] !== shownX[under] ||
      y[row] !== shownY[under]
    ) {
      todo[left++] = i;
      continue;
    }
    x[row] = shownX[under] - originX[i] + heads.x[parent];
    y[row] = shownY[under] - originY[i] + heads.y[parent];
    changed ||= !Object.is(x[row], shownX[under]) || !Object.is(originX[i], heads.x[parent]);
    changed ||= !Object.is(y[row], shownY[under]) || !Object.is(originY[i], heads.y[parent]);
    shownX[under] = x[row];
    shownY[under] = y[row];
    originX[i] = heads.x[parent];
    originY[i] = heads.y[parent];
  }
  return left === 0 && !changed ? SETTLED : left;
}

/** Takes leaves from their parents' frames to the world. It lists in `todo` those that lack something. */
function place(
  count: number,
  turned: boolean,
  own: LinkColumns,
  heads: Heads,
  { x, y }: PositionColumns,
  beneath: BeneathColumns,
): number {
  const { positionRow, beneathRow, head, rotate, offsetX, offsetY, originX, originY, todo } = own;
  const { shownX, shownY } = beneath;
  let left = 0;
  // A `carry` leaves a sum of two 32-bit floats as it is, unless that is -0. A turned sum must not be tiny either.
  let odd = false;
  for (let i = 0; i < count; i++) {
    const row = positionRow[i];
    if (row === LEFT_OUT) continue;
    const under = beneathRow[i];
    const parent = head[i];
    if ((row | under | parent) < 0 || !(heads.x[parent] < Infinity)) {
      todo[left++] = i;
      continue;
    }
    const along = x[row];
    const across = y[row];
    const turns = turned && rotate[i] !== 0 && heads.angle[parent] !== 0;
    offsetX[i] = along - (own.x[i] = beneath.x[under]);
    offsetY[i] = across - (own.y[i] = beneath.y[under]);
    x[row] = shownX[under] =
      (turns ? along * heads.cos[parent] - across * heads.sin[parent] : along) +
      (originX[i] = heads.x[parent]);
    y[row] = shownY[under] =
      (turns ? along * heads.sin[parent] + across * heads.cos[parent] : across) +
      (originY[i] = heads.y[parent]);
    odd ||= Object.is(x[row], -0) || Object.is(y[row], -0);
    odd ||=
      turns &&
      (Math.abs(x[row]) < TINY * Math.abs(originX[i]) || Math.abs(y[row]) < TINY * Math.abs(originY[i]));
  }
  return left === 0 && !odd ? SETTLED : left;
}

/** Brings each leaf's frame to its parent's present angle, and if `faced`, its `Facing` with it. */
function turnFrames(
  count: number,
  faced: boolean,
  own: LinkColumns,
  heads: Heads,
  facings: Columns<typeof Facing.fields>,
): void {
  const { positionRow, facingRow, head, rotate, frameAngle } = own;
  for (let i = 0; i < count; i++) {
    if (positionRow[i] === LEFT_OUT) continue;
    const angle = rotate[i] && head[i] >= 0 ? heads.angle[head[i]] : 0;
    if (faced && facingRow[i] >= 0) facings.angle[facingRow[i]] += angle - frameAngle[i];
    frameAngle[i] = angle;
  }
}

export const childrenKernel = defineKernel({ wasm, columns, twin: { anyMoved, carry, place, turnFrames } });
