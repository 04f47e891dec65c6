import { defineKernel } from '@kinema/ecs-core';
import { sinNearZero32 } from '@kinema/movement-core';
import { wasm } from './generated/wave';

/** Pixels a second. Below it an entity counts as at rest, and its direction as noise. */
const SLOWEST = 0.0009765625;

/**
 * Moves one term's phase on, and adds its height to `sum`. The phase is a 64-bit count of turns, so it holds for hours
 * and carries on smoothly when the frequency changes. The height comes from it in closed form.
 */
function addTerm(
  from: number,
  to: number,
  shape: Uint32Array,
  amplitude: Float32Array,
  frequency: Float64Array,
  phase: Float32Array,
  turns: Float64Array,
  dt: number,
  scaled: boolean,
  rate: Float64Array,
  first: boolean,
  sum: Float32Array,
): void {
  const f = Math.fround;
  const step = dt * 0.15915494309189535;
  for (let i = from; i < to; i++) {
    const moved = turns[i] + frequency[i] * (scaled ? step * rate[i] : step);
    turns[i] = moved - Math.floor(moved);
    const late = f(f(f(turns[i]) + f(phase[i] * 0.15915493667125702)) + 0.5);
    // `u` runs from −½ to ½ over a period, and `folded` is a triangle in phase with the sine.
    const u = f(f(late - Math.floor(late)) - 0.5);
    const nearest = Math.min(Math.abs(u), f(0.5 - Math.abs(u)));
    const folded = u < 0 ? -nearest : nearest;
    const value =
      shape[i] === 1
        ? 4 * folded
        : shape[i] === 2
          ? 2 * u
          : shape[i] === 3
            ? u < 0
              ? -1
              : 1
            : sinNearZero32(f(folded * 6.2831854820251465));
    sum[i] = (first ? 0 : sum[i]) + f(amplitude[i] * value);
  }
}

/** Scales `sum` by how far each row has faded in. */
function fade(
  from: number,
  to: number,
  fadeIn: Float64Array,
  age: Float64Array,
  dt: number,
  scaled: boolean,
  rate: Float64Array,
  sum: Float32Array,
): void {
  for (let i = from; i < to; i++) {
    age[i] = Math.min(age[i] + (scaled ? dt * rate[i] : dt), fadeIn[i]);
    if (age[i] < fadeIn[i]) sum[i] *= Math.fround(age[i] / fadeIn[i]);
  }
}

/**
 * Points the normal of each moving row that has no `angle` across its velocity. A row whose wave is under way, and whose
 * normal would move by more than `chord` times its clock's rate, is listed in `todo` instead. Returns how many those are.
 */
// prettier-ignore
function steer(
  from: number, to: number, chord: number, scaled: boolean, rate: Float64Array,
  angle: Float32Array, sum: Float32Array, normalX: Float32Array, normalY: Float32Array,
  rows: Int32Array, limit: number, dx: Float32Array, dy: Float32Array, todo: Int32Array,
): number {
  const f = Math.fround;
  let left = 0;
  for (let i = from; i < to; i++) {
    const row = rows[i];
    if (angle[i] !== Infinity || row < 0 || row >= limit) continue;
    const speed = f(Math.sqrt(f(f(dx[row] * dx[row]) + f(dy[row] * dy[row]))));
    if (!(speed > SLOWEST)) continue;
    const x = f(-dy[row] / speed);
    const y = f(dx[row] / speed);
    const most = scaled ? chord * rate[i] : chord;
    if (sum[i] !== 0 && (x - normalX[i]) * (x - normalX[i]) + (y - normalY[i]) * (y - normalY[i]) > most * most) {
      todo[left++] = i;
      continue;
    }
    normalX[i] = x;
    normalY[i] = y;
  }
  return left;
}

export const waveKernel = defineKernel({ wasm, twin: { addTerm, fade, steer } });
