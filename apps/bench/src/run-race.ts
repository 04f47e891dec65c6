import { inNode, type Host, type Runner } from './hosts';
import type { Entry, Race } from './races';

const WARM_UP_ROUNDS = 6;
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
  /** Ours comes first. */
  results: Result[];
  fastestRival: Result | undefined;
  /** Known only in Node. */
  allocatedPerStep: number | undefined;
}

const median = (values: number[]): number => [...values].sort((a, b) => a - b)[values.length >> 1];

function furthest(a: number[], b: number[]): number {
  let most = 0;
  for (let i = 0; i < a.length; i += 2) most = Math.max(most, Math.hypot(a[i] - b[i], a[i + 1] - b[i + 1]));
  return most;
}

/** The entries take turns, so that a slow spell of the machine falls on all alike. */
export async function runRace(race: Race, host: Host = inNode): Promise<Outcome> {
  const { ours, rivals, others = [], reference = ours, rounds = 21 } = race;
  const entries = [...new Set([ours, ...rivals, ...others, reference ?? ours])];
  const runners: Runner[] = [];
  try {
    for (const entry of entries) runners.push(await host(entry, entry.count ?? race.count));
    const times = entries.map((): number[] => []);
    for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
      for (const [i, runner] of runners.entries()) {
        const time = await runner.ask<number>({ time: race.batch });
        if (round >= 0) times[i].push(time);
      }
    }
    const samples = await Promise.all(
      runners.map((runner) => runner.ask<number[]>({ sample: SAMPLED_ENTITIES })),
    );
    const results = entries.map((entry, i): Result => {
      const like = entry.like ?? (entry === ours || entry === reference ? undefined : reference);
      return {
        entry,
        nanoseconds: median(times[i]),
        ratio: median(times[i].map((time, round) => time / times[0][round])),
        stray:
          like && samples[i].length > 0 ? furthest(samples[i], samples[entries.indexOf(like)]) : undefined,
      };
    });
    const [fastestRival] = results
      .filter(({ entry }) => rivals.includes(entry))
      .sort((a, b) => a.ratio - b.ratio);
    const allocatedPerStep =
      host === inNode ? await runners[0].ask<number>({ allocation: 10 * race.batch }) : undefined;
    return { results, fastestRival, allocatedPerStep };
  } finally {
    await Promise.all(runners.map((runner) => runner.stop()));
  }
}
