import { defineKernel } from '@kinema/ecs-core';
import { sin32 } from '@kinema/movement-core';
import { wasm } from './generated/sine-wave';

const TURN = 6.2831854820251465;
const HALF_TURN = 3.1415927410125732;
/** From this many periods on, a 32-bit time holds nothing of the phase. */
const TOO_MANY_PERIODS = 8388608;

/** `time += dt`, then `y = centerY + amplitude * sin(frequency * time + phase)`, in 32 bits. */
function sway(
  from: number,
  to: number,
  centerY: Float32Array,
  frequency: Float32Array,
  amplitude: Float32Array,
  phase: Float32Array,
  time: Float32Array,
  dt: number,
  scaled: boolean,
  rate: Float32Array,
  rows: Int32Array,
  limit: number,
  y: Float32Array,
): void {
  const f = Math.fround;
  const step = f(dt);
  for (let i = from; i < to; i++) {
    const speed = frequency[i];
    let now = f(time[i] + (scaled ? f(step * rate[i]) : step));
    if (Math.abs(f(speed * now)) > HALF_TURN) {
      // Floats are densest around zero, so a time that is kept there gathers the least rounding.
      const periods = Math.floor(f(f(f(speed * now) / TURN) + 0.5));
      now = Math.abs(periods) < TOO_MANY_PERIODS ? f(now - f(periods * f(TURN / speed))) : 0;
    }
    time[i] = now;
    const height = f(amplitude[i] * sin32(f(f(speed * now) + phase[i])));
    if (rows[i] >= 0 && rows[i] < limit) y[rows[i]] = centerY[i] + height;
  }
}

export const sineWaveKernel = defineKernel({ wasm, twin: { sway } });
