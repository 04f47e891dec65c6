import { defineKernel } from '@kinema/ecs-core';
import { wasm } from './generated/integrate';

/** `x += dx * dt` and `y += dy * dt`, in 32 bits. `rate` is read only if `scaled`. */
function integrate(
  count: number,
  x: Float32Array,
  y: Float32Array,
  dx: Float32Array,
  dy: Float32Array,
  dt: number,
  scaled: boolean,
  rate: Float32Array,
): void {
  const step = Math.fround(dt);
  if (!scaled) {
    move(count, x, dx, step);
    return move(count, y, dy, step);
  }
  for (let i = 0; i < count; i++) {
    const own = Math.fround(step * rate[i]);
    x[i] += Math.fround(dx[i] * own);
    y[i] += Math.fround(dy[i] * own);
  }
}

function move(count: number, at: Float32Array, speed: Float32Array, step: number): void {
  for (let i = 0; i < count; i++) at[i] += Math.fround(speed[i] * step);
}

export const integration = defineKernel({ wasm, twin: { integrate } });
