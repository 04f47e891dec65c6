// One contestant on one kind of work, in a process of its own.
import type { ContestantName } from './contestants';
import { allocationPerStep } from './probes/allocation';
import { steadiness } from './probes/steadiness';
import { answer, prepare, type Request } from './serve';

export type NodeRequest = Request | { allocation: number } | { steadiness: number };

const [contestant, work, count] = process.argv.slice(2);
const trial = await prepare(contestant as ContestantName, work, Number(count));

process.on('message', (request: NodeRequest) => {
  if ('allocation' in request) process.send!(allocationPerStep(trial.step, request.allocation));
  else if ('steadiness' in request) process.send!(steadiness(trial.step, request.steadiness));
  else process.send!(answer(trial, Number(count), request));
});
process.on('disconnect', () => process.exit());
process.send!(0);
