import { defineKernel } from '@kinema/ecs-core';
import { wasm } from '../generated/timers';

/** Takes `dt` off every timer, and returns the least that is left. */
function countDown(count: number, left: Float64Array, dt: number): number {
  let least = Infinity;
  for (let i = 0; i < count; i++) least = Math.min(least, (left[i] -= dt));
  return least;
}

/** 1 if two columns differ anywhere, or else 0. */
function differs(count: number, a: Float64Array, b: Float64Array): number {
  for (let i = 0; i < count; i++) if (a[i] !== b[i]) return 1;
  return 0;
}

export const timers = defineKernel({ wasm, twin: { countDown, differs } });
