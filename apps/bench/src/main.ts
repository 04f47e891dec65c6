// `pnpm bench` runs everything, and `pnpm bench linear memory` only what is named.
import { cpus } from 'node:os';
import { firstProgramBytes } from './probes/bundle';
import { bytesPerEntity } from './probes/memory';
import { races, type Race } from './races';
import { runRace } from './run-race';

const verdict = (met: boolean, target: string): string => `(target ${target}: ${met ? 'met' : 'MISSED'})`;

async function report(race: Race): Promise<void> {
  console.log(
    `\n${race.name}, ${race.count.toLocaleString('en')} entities: nanoseconds for each entity and step`,
  );
  const { results, ratio, allocatedPerStep } = await runRace(race);
  for (const { entry, nanoseconds, ratio, stray } of results) {
    const wrong = stray !== undefined && !(stray <= (race.tolerance ?? 0.1));
    const check =
      stray === undefined ? '' : `${wrong ? 'WRONG: off by' : 'agrees within'} ${stray.toPrecision(2)} px`;
    console.log(
      `  ${`${entry.contestant}, ${entry.work}`.padEnd(38)}${nanoseconds.toFixed(2).padStart(10)}${ratio.toFixed(2).padStart(8)}×  ${check}`,
    );
    if (wrong) process.exitCode = 1;
  }
  if (ratio !== undefined)
    console.log(
      `  ${ratio.toFixed(2)}× as fast as the fastest rival ${race.target ? verdict(ratio >= race.target, `${race.target.toPrecision(3)}×`) : ''}`,
    );
  console.log(
    `  A step of ours allocates ${Math.round(allocatedPerStep)} bytes: ${(allocatedPerStep / race.count).toFixed(2)} for each entity`,
  );
}

async function memory(): Promise<void> {
  console.log('\nmemory: bytes for an entity with Position and Velocity, slack included');
  for (const count of [100_000, 106_000, 1_000_000]) {
    const [hinted, grown] = [await bytesPerEntity(count, count), await bytesPerEntity(count)];
    console.log(
      `  ${count}: ${hinted.toFixed(1)} with capacity ${verdict(hinted <= 48, '48')}, ${grown.toFixed(1)} without ${verdict(grown <= 80, '80')}`,
    );
  }
}

function bundle(): void {
  const bytes = firstProgramBytes();
  console.log(
    `\nbundle: the first program is ${(bytes / 1000).toFixed(1)} kB, minified and gzipped ${verdict(bytes <= 20_000, '20 kB')}`,
  );
}

const parts: Record<string, () => unknown> = {
  ...Object.fromEntries(races.map((race) => [race.name, () => report(race)])),
  memory,
  bundle,
};
const wanted = process.argv.slice(2);
const unknown = wanted.filter((name) => !Object.hasOwn(parts, name));
if (unknown.length > 0) {
  console.error(
    `No benchmark is called ${unknown.join(' or ')}. There are: ${Object.keys(parts).join(', ')}.`,
  );
  process.exit(2);
}
console.log(`Node ${process.version} on ${cpus()[0].model}, ${cpus().length} cores`);
for (const name of wanted.length > 0 ? wanted : Object.keys(parts)) await parts[name]();
