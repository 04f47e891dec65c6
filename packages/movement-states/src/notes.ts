import type { DataReader } from '@kinema/movement-core';

export type Data = Record<string, unknown>;

/** Keys that XState's tools write. The first only describe a machine. The second would do something, and so must be empty. */
export const notes = [
  'types',
  'tsTypes',
  'schema',
  'schemas',
  'tags',
  'meta',
  'predictableActionArguments',
  'preserveActionOrder',
];
export const unsupported = ['actions', 'entry', 'exit', 'invoke', 'context', 'params'];

export const isEmpty = (value: unknown): boolean =>
  value === undefined || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);

export const withoutNotes = (data: object): Data =>
  Object.fromEntries(
    Object.entries(data).filter(
      ([key, value]) => !notes.includes(key) && !(unsupported.includes(key) && isEmpty(value)),
    ),
  );

/** An object with the given keys, without those of XState's that mean nothing here. */
export function readObject(
  reader: DataReader,
  given: unknown,
  at: string,
  keys: readonly string[],
): Data | undefined {
  const data = reader.object(given, at);
  return data && reader.object(withoutNotes(data), at, keys);
}
