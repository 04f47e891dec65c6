import { fork, type ChildProcess } from 'node:child_process';
import type { Entry, Race } from './races';
import type { Request } from './worker';

const WARM_UP_ROUNDS = 6;
const ROUNDS = 21;
const SAMPLED_ENTITIES = 2000;

export interface Result {
  entry: Entry;
  /** The median over the rounds, for each entity and step. */
  nanoseconds: number;
  /** The median, over the rounds, of its time to ours. */
  ratio: number;
  /** The furthest that any sampled entity is from where the reference has it, in pixels. */
  stray: number | undefined;
}

export interface Outcome {
  results: Result[];
  /** The median, over the rounds, of the fastest rival's time to ours. */
  ratio: number | undefined;
  allocatedPerStep: number;
}

function reply<T>(child: ChildProcess, request?: Request): Promise<T> {
  return new Promise((resolve, reject) => {
    const died = (code: number): void =>
      reject(new Error(`${child.spawnargs.slice(-3).join(' ')} exited with ${code}`));
    child.once('exit', died).once('message', (message) => {
      child.off('exit', died);
      resolve(message as T);
    });
    if (request) child.send(request);
  });
}

const median = (values: number[]): number => [...values].sort((a, b) => a - b)[values.length >> 1];

function furthest(a: number[], b: number[]): number {
  let most = 0;
  for (let i = 0; i < a.length; i += 2) most = Math.max(most, Math.hypot(a[i] - b[i], a[i + 1] - b[i + 1]));
  return most;
}

/** Runs each entry in its own process. They take turns, so that a slow spell of the machine falls on all alike. */
export async function runRace(race: Race): Promise<Outcome> {
  const { ours, rivals, others = [], reference = ours } = race;
  const entries = [...new Set([ours, ...rivals, ...others, reference ?? ours])];
  const children: ChildProcess[] = [];
  try {
    for (const { contestant, work, count = race.count } of entries) {
      children.push(
        fork(new URL('worker.js', import.meta.url), [contestant, work, String(count)], {
          serialization: 'advanced',
        }),
      );
      await reply(children.at(-1)!);
    }
    const times = entries.map((): number[] => []);
    for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
      for (const [i, child] of children.entries()) {
        const time = await reply<number>(child, { time: race.batch });
        if (round >= 0) times[i].push(time);
      }
    }
    const samples = await Promise.all(
      children.map((child) => reply<number[]>(child, { sample: SAMPLED_ENTITIES })),
    );
    const results = entries.map((entry, i) => ({
      entry,
      nanoseconds: median(times[i]),
      ratio: median(times[i].map((time, round) => time / times[0][round])),
      stray:
        reference && entry !== ours && entry !== reference && samples[i].length > 0
          ? furthest(samples[i], samples[entries.indexOf(reference)])
          : undefined,
    }));
    const ratios = rivals.map((rival) => results[entries.indexOf(rival)].ratio);
    const allocatedPerStep = await reply<number>(children[0], { allocation: 10 * race.batch });
    return { results, ratio: ratios.length > 0 ? Math.min(...ratios) : undefined, allocatedPerStep };
  } finally {
    for (const child of children) child.kill();
  }
}
