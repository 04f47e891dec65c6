// Each part of the benchmark, as it is printed.
import { inNode, openChromium, type Host } from './hosts';
import type { Row } from './motions/rows';
import { firstProgramBytes } from './probes/bundle';
import { gameFrames } from './probes/games';
import { bytesPerCollider, bytesPerEntity } from './probes/memory';
import type { Steadiness } from './probes/steadiness';
import { kinema, motionRace, races, type Race } from './races';
import { runRace, type Outcome } from './run-race';

const FRAME_MS = 1000 / 60;

const verdict = (met: boolean, target: string): string => `(target ${target}: ${met ? 'met' : 'MISSED'})`;
const against = (ratio: number, target: number | undefined): string =>
  target ? verdict(ratio >= target, `${Number(target.toPrecision(3))}×`) : '';
const heading = (text: string): void => console.log(`\n${text}`);

export async function race(given: Race, host?: Host): Promise<Outcome> {
  heading(
    `${given.name}, ${given.count.toLocaleString('en')} entities: nanoseconds for each entity and step, and the ratio to ours`,
  );
  const outcome = await runRace(given, host);
  const { results, fastestRival, allocatedPerStep } = outcome;
  for (const { entry, nanoseconds, ratio, stray } of results) {
    const wrong = stray !== undefined && !(stray <= (given.tolerance ?? 0.1));
    const check =
      stray === undefined ? '' : `${wrong ? 'WRONG: off by' : 'agrees within'} ${stray.toPrecision(2)}`;
    console.log(
      `  ${`${entry.contestant}, ${entry.work}`.padEnd(38)}${nanoseconds.toFixed(2).padStart(10)}${ratio.toFixed(2).padStart(8)}×  ${check} ${against(ratio, entry.target)}`.trimEnd(),
    );
    if (wrong) process.exitCode = 1;
  }
  if (fastestRival && given.target)
    console.log(
      `  ${fastestRival.ratio.toFixed(2)}× as fast as the fastest rival ${against(fastestRival.ratio, given.target)}`,
    );
  if (allocatedPerStep !== undefined)
    console.log(
      `  A step of ours allocates ${Math.round(allocatedPerStep)} bytes: ${(allocatedPerStep / given.count).toFixed(2)} for each entity`,
    );
  return outcome;
}

/** Prints one line for each row, and gives their outcomes by name. */
export async function motions(title: string, rows: Row[]): Promise<Map<string, Outcome>> {
  heading(`${title}, 100,000 entities: nanoseconds for each entity and step, and bytes allocated in a step`);
  const line = (name: string, cells: string[], notes = ''): void =>
    console.log(`  ${name.padEnd(26)}${cells.map((cell) => cell.padStart(9)).join('')}  ${notes}`.trimEnd());
  line('', ['Kinema', 'bitECS', 'ratio', 'on js', 'bytes']);
  const outcomes = new Map<string, Outcome>();
  for (const row of rows) {
    const outcome = await runRace(motionRace(row));
    const [ours, rival, onJs] = outcome.results;
    const stray = Math.max(rival.stray!, onJs?.stray ?? 0);
    const wrong = !(stray <= row.tolerance);
    const times = [ours, rival, onJs].map((result) => result?.nanoseconds.toFixed(1) ?? '');
    line(
      row.name,
      [times[0], times[1], `${rival.ratio.toFixed(2)}×`, times[2], outcome.allocatedPerStep!.toFixed(0)],
      `${against(rival.ratio, row.target)}${wrong ? ` WRONG: off by ${stray.toPrecision(2)}` : ''}`,
    );
    if (wrong) process.exitCode = 1;
    outcomes.set(row.name, outcome);
  }
  return outcomes;
}

export async function scale(): Promise<void> {
  heading('scale: nanoseconds for each entity and step, and the share of a 60 Hz frame');
  const works = ['linear', 'sine', 'mixed'].map(kinema);
  for (const count of [1000, 10_000, 100_000, 1_000_000, 2_000_000]) {
    const [ours, ...others] = works;
    const { results } = await runRace({
      name: 'scale',
      count,
      batch: Math.min(Math.ceil(5e6 / count), 1000),
      rounds: 11,
      ours,
      rivals: [],
      others,
      reference: null,
    });
    const cells = results.map(({ entry, nanoseconds }) =>
      `${entry.work} ${nanoseconds.toFixed(2)} (${((nanoseconds * count) / 1e4 / FRAME_MS).toFixed(1)}%)`.padEnd(
        26,
      ),
    );
    console.log(`  ${count.toLocaleString('en').padStart(9)}  ${cells.join('')}`.trimEnd());
  }
}

export async function steady(): Promise<void> {
  heading('steady: milliseconds for a step of 100,000 entities, over 10,000 steps');
  for (const work of ['linear', 'sine', 'mixed', 'churn']) {
    const runner = await inNode(kinema(work), 100_000);
    await runner.ask({ time: 1000 });
    const { median, rare, worst, collections } = await runner.ask<Steadiness>({ steadiness: 10_000 });
    runner.stop();
    console.log(
      `  ${work.padEnd(8)}median ${median.toFixed(2)}, 99.9% within ${rare.toFixed(2)}, worst ${worst.toFixed(2)}; ${collections} garbage collections`,
    );
  }
}

export async function searches(): Promise<void> {
  const folder = process.env.KINEMA_GRIDS;
  heading(
    folder
      ? 'searches: microseconds'
      : "searches: skipped, since KINEMA_GRIDS names no folder of Moving AI's maps",
  );
  for (const name of folder ? ['ca_cave', 'Aftershock'] : []) {
    const { finders, preparation, change } = (await import('./probes/searches')).searchesOn(
      `${folder}/${name}.map`,
    );
    console.log(
      `  ${name}: preparation ${preparation.toFixed(0)}, a changed tile ${change.toFixed(0)} (target 30× the faster rival)`,
    );
    for (const [finder, time, excess] of finders)
      console.log(
        `    ${finder.padEnd(16)}${time.toFixed(1).padStart(9)}${(time / finders[0][1]).toFixed(1).padStart(8)}×  at most ${(100 * excess).toFixed(2)}% too long`,
      );
  }
}

export async function hordeSteps(): Promise<void> {
  heading(
    'horde-steps: milliseconds for a step of 10,000 chasers, over 1,000 steps (target: none over twice the median)',
  );
  const runs: number[][] = [];
  for (let run = 0; run < 3; run++) {
    const runner = await inNode(kinema('horde'), 10_000);
    await runner.ask({ time: 200 });
    const { median, worst, collections, times } = await runner.ask<Steadiness>({ steadiness: 1000 });
    runner.stop();
    runs.push(times);
    console.log(
      `  median ${median.toFixed(2)}, worst ${worst.toFixed(2)}; ${collections} garbage collections`,
    );
  }
  // Every run does the same work in the same step, so a stall of the machine's is in only one of them.
  const own = runs[0].map((_, step) => Math.min(...runs.map((times) => times[step]))).sort((a, b) => a - b);
  console.log(
    `  each step at its best of the three: median ${own[500].toFixed(2)}, worst ${own[999].toFixed(2)}, next worst ${own[998].toFixed(2)}`,
  );
}

export async function online(): Promise<void> {
  const { replication, rollingBack } = await import('./probes/online');
  heading('online: a packet of 5,000 patrolling NPCs, at 20 a second, against @colyseus/schema');
  for (const lag of [0, 2]) {
    const { ours, theirs, stray } = replication(5000, lag);
    console.log(`  Answered after ${50 * lag} ms; the replica is within ${stray.toFixed(3)} px`);
    console.log(
      `    bytes: ${ours.bytes.toFixed(0)} and ${theirs.bytes.toFixed(0)} ${against(theirs.bytes / ours.bytes, 10)}`,
    );
    console.log(
      `    milliseconds: ${ours.time.toFixed(3)} and ${theirs.time.toFixed(3)} ${against(theirs.time / ours.time, 1)}`,
    );
  }
  const { rollback, steps, live, entities } = rollingBack(5000);
  console.log(
    `  With ${entities} entities, a rollback of 8 ticks takes ${rollback.toFixed(3)} ms, and 8 steps ${steps.toFixed(3)} ms`,
  );
  console.log(
    `    ${(rollback / steps).toFixed(2)}× their time ${verdict(rollback <= 2 * steps, '2× at most')}. A session's own step takes ${live.toFixed(3)} ms`,
  );
}

export async function inChromium(): Promise<void> {
  const browser = await openChromium();
  heading(
    browser
      ? `The headline races in Chromium ${browser.version}`
      : 'chromium: skipped, since it is not on PATH',
  );
  try {
    for (const each of races.filter(
      ({ name }) => browser && ['linear', 'sine', 'wave', 'churn'].includes(name),
    ))
      await race({ ...each, rounds: 11 }, browser!.host);
  } finally {
    await browser?.close();
  }
}

export async function memory(): Promise<void> {
  heading('memory: bytes for an entity with Position and Velocity, slack included');
  for (const count of [100_000, 106_000, 1_000_000]) {
    const [hinted, grown] = [await bytesPerEntity(count, count), await bytesPerEntity(count)];
    console.log(
      `  ${count}: ${hinted.toFixed(1)} with capacity ${verdict(hinted <= 48, '48')}, ${grown.toFixed(1)} without ${verdict(grown <= 80, '80')}`,
    );
  }
  for (const count of [100_000, 1_000_000]) {
    const bytes = await bytesPerCollider(count, count);
    console.log(`  ${count}: ${bytes.toFixed(1)} more for a collider ${verdict(bytes <= 100, '100')}`);
  }
}

export function bundle(): void {
  const bytes = firstProgramBytes();
  heading(`bundle: the first program is ${(bytes / 1000).toFixed(1)} kB, minified and gzipped`);
}

export function games(): void {
  console.log('\ngames: a whole frame of each example, without drawing');
  for (const { name, entities, milliseconds, shares } of gameFrames()) {
    const parts = shares
      .filter(([, share]) => share >= 0.03)
      .map(([part, share]) => `${part} ${Math.round(100 * share)}%`);
    console.log(`  ${name}, ${entities} entities: ${milliseconds.toFixed(3)} ms. ${parts.join(', ')}`);
  }
}
