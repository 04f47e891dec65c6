// What a contestant's process or page does when it is asked.
import { contestants, type ContestantName } from './contestants';
import type { Trial } from './work';

export type Request = { time: number } | { sample: number };

export const prepare = async (contestant: ContestantName, work: string, count: number): Promise<Trial> =>
  (await contestants[contestant]())[work](count);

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
