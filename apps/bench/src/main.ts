// `pnpm bench` runs everything, and `pnpm bench linear memory` only what is named. `--chart` redraws the docs' chart.
import { writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { chartOf } from './chart';
import { rows, type Row } from './motions/rows';
import { races } from './races';
import {
  bundle,
  games,
  hordeSteps,
  inChromium,
  memory,
  motions,
  online,
  race,
  scale,
  searches,
  steady,
} from './reports';
import type { Outcome } from './run-race';

const outcomes = new Map<string, Outcome>();
const table = (title: string, isIn: (row: Row) => boolean) => async (): Promise<void> => {
  for (const [name, outcome] of await motions(title, rows.filter(isIn))) outcomes.set(name, outcome);
};
const parts: Record<string, () => unknown> = {
  ...Object.fromEntries(
    races.map((each) => [each.name, async () => outcomes.set(each.name, await race(each))]),
  ),
  ...Object.fromEntries(rows.map(({ part }) => [part, table(part, (row) => row.part === part)])),
  scale,
  steady,
  searches,
  online,
  games,
  'horde-steps': hordeSteps,
  chromium: inChromium,
  memory,
  bundle,
};
// A row of a table can be asked for by itself too.
const named = {
  ...parts,
  ...Object.fromEntries(rows.map(({ name }) => [name, table(name, (row) => row.name === name)])),
};
const { values, positionals: wanted } = parseArgs({
  allowPositionals: true,
  options: { chart: { type: 'boolean' } },
});
const unknown = wanted.filter((name) => !Object.hasOwn(named, name));
if (unknown.length > 0) {
  console.error(
    `No benchmark is called ${unknown.join(' or ')}. There are: ${Object.keys(named).join(', ')}.`,
  );
  process.exit(2);
}
console.log(`Node ${process.version} on ${cpus()[0].model}, ${cpus().length} cores`);
for (const name of wanted.length > 0 ? wanted : Object.keys(parts)) await named[name]();
if (values.chart)
  writeFileSync(new URL('../../../docs/images/speed.svg', import.meta.url), chartOf(outcomes));
