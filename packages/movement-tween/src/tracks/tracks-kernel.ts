// The common case: a tween in the middle of a lap, or one that is still waiting.
import { defineKernel } from '@kinema/ecs-core';
import { ease as eased } from '@kinema/movement-core';
import { columns, wasm } from '../generated/tracks';
import { IDLE, SWINGING, type Tracks } from './track';

/** What the kernel does with the subject's column: nothing; writes its 32-bit or 64-bit floats; or those of a position, if nothing else has moved it. */
export const [LEAVE, NARROW, WIDE, GUARDED] = [0, 1, 2, 3];

function noteBefore(count: number, { before, subjectRow }: Tracks, column: Float32Array): void {
  for (let i = 0; i < count; i++) before[i] = subjectRow[i] < 0 ? Infinity : column[subjectRow[i]];
}

/** It lists in `todo` the rows that need a turn, and returns how many those are. */
// prettier-ignore
function advance(
  count: number, dt: number, scaled: boolean, mode: number, own: Tracks, column: Float32Array | Float64Array,
): number {
  const { age, until, onWorld, rate, ease, origin, pace, from, to, min, max, value, subjectRow, todo } = own;
  let left = 0;
  for (let i = 0; i < count; i++) {
    const row = subjectRow[i];
    const now = age[i] + (scaled && onWorld[i] === 0 ? dt * rate[i] : dt);
    if (row < 0 || !(now < until[i]) || (mode === GUARDED && ease[i] < IDLE && column[row] !== Math.fround(value[i]))) {
      todo[left++] = i;
      continue;
    }
    age[i] = now;
    if (ease[i] >= IDLE) continue;
    const free = from[i] + (to[i] - from[i]) * eased(ease[i], origin[i] + now * pace[i]);
    value[i] = free < min[i] ? min[i] : free > max[i] ? max[i] : free;
    if (mode !== LEAVE) column[row] = value[i];
  }
  return left;
}

/** Of the first `count` rows in `todo`, moves the undisturbed springs whose tick is as long as their last. It keeps the rest there, and returns how many those are. */
// prettier-ignore
function swing(
  count: number, dt: number, scaled: boolean, mode: number, own: Tracks, column: Float32Array | Float64Array,
): number {
  const { until, onWorld, rate, known, even, odd, offset, speed, frequency, damping, tolerance, to, min, max, value, before, subjectRow, todo } = own;
  let left = 0;
  for (let k = 0; k < count; k++) {
    const i = (todo[left++] = todo[k]);
    const row = subjectRow[i];
    if (row < 0 || until[i] !== SWINGING || known[i] !== (scaled && onWorld[i] === 0 ? dt * rate[i] : dt)) continue;
    const shown = mode === WIDE ? value[i] : Math.fround(value[i]);
    if (column[row] !== shown || (mode === GUARDED && before[i] !== shown)) continue;
    const fading = damping[i] * frequency[i];
    const nextOffset = offset[i] * even[i] + (speed[i] + fading * offset[i]) * odd[i];
    const nextSpeed = speed[i] * even[i] - (frequency[i] * frequency[i] * offset[i] + fading * speed[i]) * odd[i];
    const rush = nextSpeed / frequency[i];
    if (nextOffset * nextOffset + rush * rush <= tolerance[i] * tolerance[i]) continue;
    const free = to[i] + (offset[i] = nextOffset);
    speed[i] = nextSpeed;
    column[row] = value[i] = free < min[i] ? min[i] : free > max[i] ? max[i] : free;
    left--;
  }
  return left;
}

export const tracksKernel = defineKernel({ wasm, columns, twin: { noteBefore, advance, swing } });
