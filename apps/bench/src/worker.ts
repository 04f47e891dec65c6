// One contestant on one kind of work, in a process of its own, doing as the parent asks.
import { contestants, type ContestantName } from './contestants';
import { allocationPerStep } from './probes/allocation';

export type Request = { time: number } | { sample: number } | { allocation: number };

const [contestant, work, countText] = process.argv.slice(2);
const count = Number(countText);
const trial = (await contestants[contestant as ContestantName]())[work](count);

function answer(request: Request): number | number[] {
  if ('allocation' in request) return allocationPerStep(trial.step, request.allocation);
  if ('sample' in request) {
    return Array.from({ length: trial.positionOf ? request.sample : 0 }, (_, i) =>
      trial.positionOf!(Math.floor((i * count) / request.sample)),
    ).flatMap(({ x, y }) => [x, y]);
  }
  const start = performance.now();
  for (let i = 0; i < request.time; i++) trial.step();
  return ((performance.now() - start) * 1e6) / request.time / count;
}

process.on('message', (request: Request) => process.send!(answer(request)));
process.on('disconnect', () => process.exit());
process.send!(0);
