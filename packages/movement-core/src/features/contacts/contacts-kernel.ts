// The referents hold where the platforms are, with an infinite x for one that is gone.
import { defineKernel, type Columns } from '@kinema/ecs-core';
import { columns, wasm } from '../../generated/contacts';
import type { Position } from '../../rows/position';
import type { Contacts } from './contacts';

type Own = Columns<typeof Contacts.fields>;

/** Makes each row's platform its carrier, and notes where that is. `named` is false if no row has a platform. */
function board(count: number, named: boolean, own: Own): void {
  const { platform, carrier, platformX, platformY, reference, referentX, referentY } = own;
  if (!named) return void carrier.fill(0, 0, count);
  for (let i = 0; i < count; i++) {
    platformX[i] = referentX[reference[i]];
    platformY[i] = referentY[reference[i]];
    carrier[i] = platformX[i] < Infinity ? platform[i] : 0;
  }
}

/** Moves riders by as much as their carriers have moved. It lists in `todo` those that have a parent, an offset or no position. */
function carry(count: number, own: Own, { x, y }: Columns<typeof Position.fields>): number {
  const { carrier, platformX, platformY, plainRow, reference, referentX, referentY, todo } = own;
  let left = 0;
  for (let i = 0; i < count; i++) {
    if (carrier[i] === 0 || !(referentX[reference[i]] < Infinity)) continue;
    const shiftX = referentX[reference[i]] - platformX[i];
    const shiftY = referentY[reference[i]] - platformY[i];
    if (shiftX === 0 && shiftY === 0) continue;
    if (plainRow[i] < 0) {
      todo[left++] = i;
      continue;
    }
    platformX[i] += shiftX;
    platformY[i] += shiftY;
    x[plainRow[i]] += shiftX;
    y[plainRow[i]] += shiftY;
  }
  return left;
}

/** A frozen entity keeps its contacts. It does not press into the ground, so the game could not find them again. */
function clear(
  count: number,
  dt: number,
  scaled: boolean,
  { rate, ground, ceiling, left, right, platform }: Own,
): void {
  for (let i = 0; i < count; i++)
    if (!scaled || dt * rate[i] > 0) ground[i] = ceiling[i] = left[i] = right[i] = platform[i] = 0;
}

export const contactsKernel = defineKernel({ wasm, columns, twin: { board, carry, clear } });
