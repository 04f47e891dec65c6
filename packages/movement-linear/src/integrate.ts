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
  for (let i = 0; i < count; i++) {
    const own = scaled ? Math.fround(step * rate[i]) : step;
    x[i] += Math.fround(dx[i] * own);
    y[i] += Math.fround(dy[i] * own);
  }
}

export const integration = defineKernel({ wasm, twin: { integrate } });
