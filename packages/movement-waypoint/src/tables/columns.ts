// What the names at the head of a table mean.
import { checkArgument, checkOptions, describeValue, f64, KinemaError, suggest } from '@kinema/ecs-core';
import { layoutOf, type ColumnMapping } from './layouts';
import { hintFor } from './near-columns';
import { conversionOf, parseName, spelt, units, type Convert } from './units';

/** How to read one of a table's columns. */
export interface Column {
  readonly key: string;
  readonly convert?: Convert;
}

/** Hears of a problem with the column at an index, or with none for -1. */
export interface ColumnReports {
  warn(index: number, message: string): void;
  fault(index: number, message: string): void;
}

function refuse(message: string): never {
  throw new KinemaError('INVALID_VALUE', message);
}

function columnFor(name: string, mapping: ColumnMapping): Column | undefined {
  if (mapping === null) return undefined;
  const what = `The mapping of the column ${describeValue(name)}`;
  const given = typeof mapping === 'string' ? { as: mapping } : mapping;
  checkOptions(what, given, ['as', 'scale', 'offset', 'none']);
  const { as, scale = 1, offset = 0, none } = given;
  const { key, unit } = parseName(String(as));
  if (!Object.hasOwn(units, key))
    refuse(
      `${what} names no column (got ${describeValue(as)}). ${suggest(String(as), Object.keys(units).map(spelt))}`,
    );
  for (const [part, value] of Object.entries({ scale, offset, none: none ?? 0 }))
    checkArgument(`${what}: its ${part}`, f64(), value);
  const { convert = (value: number): unknown => value, problem } = conversionOf(key, unit);
  if (problem) refuse(`${what} cannot be ${describeValue(as)}: ${problem}.`);
  const isPlain = unit === undefined && scale === 1 && offset === 0 && none === undefined;
  return isPlain
    ? { key }
    : { key, convert: (value) => (value === none ? undefined : convert(value * scale + offset)) };
}

const plainName = (name: string): string => Object.values(parseName(name)).join(' ').trim();

/**
 * The column that each name stands for, if any: by the caller's mapping, else by a known layout, else by its own name.
 * One that was likely meant for a column, and is none, is reported.
 */
export function readColumns(
  names: readonly string[],
  mappings: Readonly<Record<string, ColumnMapping>>,
  reports: ColumnReports,
): (Column | undefined)[] {
  if (typeof mappings !== 'object' || !mappings || Array.isArray(mappings))
    refuse(`columns must be an object, such as { wait: 'pause (ms)' } (got ${describeValue(mappings)}).`);
  const plain = names.map(plainName);
  const mapped = new Map<string, Column | undefined>();
  for (const [name, mapping] of Object.entries(mappings)) {
    mapped.set(plainName(name), columnFor(name, mapping));
    if (!plain.includes(plainName(name)))
      reports.warn(-1, `has no column ${describeValue(name)} to map. ${suggest(name, names)}`);
  }
  const claimed = new Set(
    [...mapped].flatMap(([name, column]) => (plain.includes(name) && column?.key) || []),
  );
  const parsed = names.map(parseName);
  const own = new Set(parsed.map(({ key }) => key));
  // Many tables call it just that.
  const layout = { ...(!own.has('spawnid') && { spawn: 'spawnID' }), ...layoutOf(own) };
  for (const [name, mapping] of Object.entries(layout)) {
    const column = columnFor(name, mapping)!;
    const isFree = !claimed.has(column.key) && (column.key === name || !own.has(column.key));
    if (!isFree || !plain.includes(name) || mapped.has(name)) continue;
    mapped.set(name, column);
    claimed.add(column.key);
  }
  const present = new Set([...own, ...claimed]);
  const bare = new Set(plain);
  return parsed.map(({ key, unit }, i) => {
    if (mapped.has(plain[i])) return mapped.get(plain[i]);
    if (claimed.has(key)) return undefined;
    const column = `the column ${describeValue(names[i].trim())}`;
    const leaveOut = (cause: string): undefined => void reports.warn(i, `${column} is left out${cause}`);
    if (!Object.hasOwn(units, key)) {
      const hint = hintFor(names[i], key, present);
      return hint === undefined ? undefined : leaveOut(`.${hint}`);
    }
    if (unit !== undefined && bare.has(key)) return leaveOut(`, since there is also a plain "${key}"`);
    const { convert, problem } = conversionOf(key, unit);
    if (!problem) return { key, convert };
    if (key !== 'x' && key !== 'y') return leaveOut(`: ${problem}`);
    return void reports.fault(i, `${column} cannot be read: ${problem}`);
  });
}
