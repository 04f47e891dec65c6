import { describeValue, fail } from './errors';

/** Enough for data at the limit of 64 levels, each of which takes a few levels of JSON. */
const MAX_DEPTH = 400;

export const isPlainObject = (value: unknown): value is Record<string, unknown> =>
  Object.prototype.toString.call(value) === '[object Object]' &&
  Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype) === null;

/** Orders by code unit, which is the same on every engine and in every locale. */
export const byName = (a: { name: string }, b: { name: string }): number =>
  a.name < b.name ? -1 : a.name > b.name ? 1 : 0;

export interface JsonStyle {
  /** Sorts keys, so that equal data gives equal text. */
  sorted?: boolean;
  /** Stands plain data in for a value that is not. */
  replace?(value: unknown): unknown;
}

/** Whether `JSON.stringify` would write all of it exactly, which is several times as fast as writing it piece by piece. */
function isOrdinary(value: unknown, depth: number): boolean {
  if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0);
  if (typeof value !== 'object') return typeof value === 'string' || typeof value === 'boolean';
  if (value === null) return true;
  if (depth >= MAX_DEPTH || 'toJSON' in value) return false;
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length; i++) if (!isOrdinary(value[i], depth + 1)) return false;
    return true;
  }
  if (!isPlainObject(value)) return false;
  for (const key in value) if (value[key] !== undefined && !isOrdinary(value[key], depth + 1)) return false;
  return true;
}

/**
 * JSON that `JSON.parse` turns back into the same bits. `JSON.stringify` would not do: it loses -0 and the
 * infinities, and quietly drops what it cannot write.
 */
export function exactJson(data: unknown, what: string, style: JsonStyle = {}, depth = 0): string {
  if (depth < 2 && !style.replace && !style.sorted && isOrdinary(data, depth)) return JSON.stringify(data);
  const value = style.replace ? style.replace(data) : data;
  if (depth > MAX_DEPTH) fail('LIMIT_EXCEEDED', `${what} nests too deeply, or contains itself.`);
  if (typeof value === 'number' && !Number.isNaN(value)) {
    return Object.is(value, -0) ? '-0' : String(value).replace('Infinity', '1e999');
  }
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return JSON.stringify(value);
  const write = (inner: unknown): string => exactJson(inner, what, style, depth + 1);
  if (Array.isArray(value)) return `[${Array.from(value, write).join()}]`;
  if (!isPlainObject(value)) {
    fail('INVALID_VALUE', `${what} must hold plain JSON data, with no NaN (got ${describeValue(value)}).`);
  }
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  if (style.sorted) keys.sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${write(value[key])}`).join()}}`;
}
