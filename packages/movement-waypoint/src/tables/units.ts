// The columns that a table of waypoints can have, and the units that each can be in.

/** Turns a number in a stated unit into what a route's point takes. */
export type Convert = (value: number) => unknown;

type Unit = readonly [name: string, spellings: RegExp, convert?: Convert];

const lengths: Unit[] = [['px', /^(px|pixels?|units?)$/]];
const times: Unit[] = [
  ['s', /^(s|secs?|seconds?)$/],
  ['ms', /^(ms|msecs?|milliseconds?)$/, (value: number): number => value / 1000],
];

export const units: Readonly<Record<string, readonly Unit[]>> = {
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
  speed: [['px/s', /^(px|pixels?|units?)(\/|per)(s|sec|second)$/]],
  heading: [
    ['rad', /^(rad|radians?)$/],
    ['deg', /^(°|deg|degrees?)$/, (value: number): string => `${value}deg`],
  ],
};

/** A column's name, whatever its letter case and the marks between its words, and what follows it in brackets. */
export function parseName(name: string): { key: string; unit?: string } {
  const plain = name.toLowerCase().replace(/[\s_"`-]/g, '');
  const [, key = plain, unit] = /^([^([]+)[([]([^)\]]*)[)\]]$/.exec(plain) ?? [];
  return { key, unit };
}

/** How to convert a column that states a unit, or what is wrong with that unit. */
export function conversionOf(key: string, unit: string | undefined): { convert?: Convert; problem?: string } {
  const found = unit === undefined ? [] : units[key].find(([, spellings]) => spellings.test(unit));
  if (found) return { convert: found[2] };
  const known = units[key].map(([name]) => name).join(' or ');
  return { problem: known ? `its unit must be ${known}` : 'it takes no unit' };
}

/** A key as the manual spells it. */
export const spelt = (key: string): string => key.replace('nid', 'nID');
