// What a contestant's process or page does when it is asked.
import { contestants, type ContestantName } from './contestants';
import type { Trial } from './work';

export type Request = { time: number } | { sample: number };

export async function prepare(contestant: ContestantName, work: string, count: number): Promise<Trial> {
  const create = (await contestants[contestant]())[work];
  // A tiny race is over before the engine has compiled its code, and a longer one would gather too much rounding.
  for (let rehearsal = 0; rehearsal < 3 && count <= 100; rehearsal++) {
    const trial = create(count);
    for (let i = 0; i < 30_000; i++) trial.step();
  }
  return create(count);
}

/** The nanoseconds for each entity over some steps, or x and y of some evenly spaced entities. */
export function answer(trial: Trial, count: number, request: Request): number | number[] {
  if ('sample' in request) {
    const length = trial.positionOf ? Math.min(request.sample, count) : 0;
    return Array.from({ length }, (_, i) => trial.positionOf!(Math.floor((i * count) / length))).flatMap(
      ({ x, y }) => [x, y],
    );
  }
  const start = performance.now();
  for (let i = 0; i < request.time; i++) trial.step();
  return ((performance.now() - start) * 1e6) / request.time / count;
}
