import { GCProfiler } from 'node:v8';

export interface Steadiness {
  /** Milliseconds: the median step, the one that 999 in 1,000 are within, and the worst. */
  median: number;
  rare: number;
  worst: number;
  collections: number;
  /** Each step's, in order. */
  times: number[];
}

export function steadiness(step: () => void, steps: number): Steadiness {
  const times = new Float64Array(steps);
  const profiler = new GCProfiler();
  gc!();
  profiler.start();
  for (let i = 0; i < steps; i++) {
    const start = performance.now();
    step();
    times[i] = performance.now() - start;
  }
  const collections = profiler.stop().statistics.length;
  const inOrder = [...times];
  times.sort();
  return {
    times: inOrder,
    median: times[steps >> 1],
    rare: times[Math.floor(steps * 0.999)],
    worst: times[steps - 1],
    collections,
  };
}
