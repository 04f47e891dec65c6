// What the names at the head of a table mean.
import { describeValue } from '@kinema/ecs-core';
import type { SourceText } from '@kinema/movement-core';
import { isNearly } from './near-miss';

/** One of the columns of `routesFromRows`. */
export interface Column {
  key: string;
  /** Turns a cell in the column's stated unit into what `routesFromRows` takes. */
  convert(cell: unknown): unknown;
}

const asItIs = (cell: unknown): unknown => cell;

/** A cell that is no number is left for `routesFromRows` to report. */
const ifNumber = (cell: unknown, change: (value: number) => unknown): unknown =>
  typeof cell === 'number' || (typeof cell === 'string' && /^[\d.e+-]+$/i.test(cell) && isFinite(+cell))
    ? change(Number(cell))
    : cell;

type Unit = readonly [name: string, spellings: RegExp, convert: Column['convert']];

const lengths: Unit[] = [['px', /^(px|pixels?|units?)$/, asItIs]];
const times: Unit[] = [
  ['s', /^(s|secs?|seconds?)$/, asItIs],
  ['ms', /^(ms|msecs?|milliseconds?)$/, (cell) => ifNumber(cell, (value) => value / 1000)],
];
const units: Record<string, readonly Unit[]> = {
  id: [],
  spawnid: [],
  zone: [],
  mode: [],
  step: [],
  x: lengths,
  y: lengths,
  z: lengths,
  pause: times,
  time: times,
  speed: [['px/s', /^(px|pixels?|units?)(\/|per)(s|sec|second)$/, asItIs]],
  heading: [
    ['rad', /^(rad|radians?)$/, asItIs],
    ['deg', /^(°|deg|degrees?)$/, (cell) => ifNumber(cell, (value) => `${value}deg`)],
  ],
};

/** Other words for a column. They are only a hint, since a game may mean something else by them. */
const synonyms: Record<string, readonly string[] | undefined> = {
  spawnid: ['spawn', 'spawnno', 'spawnnumber'],
  zone: ['zoneid', 'zonename'],
  pause: ['wait', 'delay'],
};
/** Words of their own that happen to be one letter away from a column. */
const unrelated = ['model', 'move', 'seed', 'tile'];

/** A name as `routesFromRows` compares it, and what follows it in brackets. */
export function parseName(name: string): { key: string; unit?: string } {
  const plain = name.toLowerCase().replace(/[\s_"`-]/g, '');
  const [, key = plain, unit] = /^([^([]+)[([]([^)\]]*)[)\]]$/.exec(plain) ?? [];
  return { key, unit };
}

function meantBy(word: string, present: ReadonlySet<string>): string | undefined {
  if (unrelated.includes(word)) return undefined;
  return Object.keys(units).find(
    (key) =>
      (key.length > 3 && isNearly(word, key)) ||
      (word.startsWith(key) && units[key].some(([, spellings]) => spellings.test(word.slice(key.length)))) ||
      (!present.has(key) && synonyms[key]?.includes(word)),
  );
}

/** The column that each name stands for, if any. One that was likely meant for a column, and is none, is reported. */
export function readColumns(
  source: SourceText,
  names: readonly string[],
  offsetOf: (index: number) => number,
): (Column | undefined)[] {
  const parsed = names.map(parseName);
  const present = new Set(parsed.map(({ key }) => key));
  const bare = new Set(parsed.filter(({ unit }) => unit === undefined).map(({ key }) => key));
  return parsed.map(({ key, unit }, i) => {
    const column = `the column ${describeValue(names[i].trim())}`;
    const leaveOut = (cause: string): undefined =>
      void source.warn(offsetOf(i), `${column} is left out${cause}`);
    if (!Object.hasOwn(units, key)) {
      const meant = meantBy(key, present)?.replace('id', 'ID');
      return meant === undefined ? undefined : leaveOut(`. Did you mean "${meant}"?`);
    }
    if (unit === undefined) return { key, convert: asItIs };
    if (bare.has(key)) return leaveOut(`, since there is also a plain "${key}"`);
    const [, , convert] = units[key].find(([, spellings]) => spellings.test(unit)) ?? [];
    if (convert) return { key, convert };
    const known = units[key].map(([name]) => name).join(' or ');
    const cause = known ? `its unit must be ${known}` : 'it takes no unit';
    return key === 'x' || key === 'y'
      ? source.fault(offsetOf(i), `${column} cannot be read: ${cause}`)
      : leaveOut(`: ${cause}`);
  });
}
