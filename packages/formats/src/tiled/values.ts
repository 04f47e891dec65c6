import { describeValue } from '@kinema/ecs-core';
import { isData, type Data } from '../json/json-file';

export type Complain = (message: string) => undefined;

export function numberOf(value: unknown, name: string, complain: Complain): number | undefined {
  const number =
    typeof value === 'string' && /^\s*[+-]?[\d.]+(e[+-]?\d+)?\s*$/i.test(value) ? Number(value) : value;
  if (value === undefined || (typeof number === 'number' && Math.abs(number) < 1e30))
    return number as number | undefined;
  return complain(`has ${name} ${describeValue(value)}, which is not a usable number`);
}

/** A property's value. Tiled leaves out one that is its type's default. */
export function typed(value: unknown, type: unknown, name: string, complain: Complain): unknown {
  if (type === 'bool') return value === true || value === 'true';
  if (type !== 'int' && type !== 'float' && type !== 'object') return value;
  return String(value ?? '').trim() === '' ? 0 : numberOf(value, `the property "${name}" as`, complain);
}

const isItem = (item: unknown): item is Data =>
  isData(item) && Object.keys(item).every((key) => ['type', 'propertytype', 'value'].includes(key));

/** In JSON a list's items have their types beside them, and a class's members do not. */
export function typedJson(value: unknown, type: unknown, name: string, complain: Complain): unknown {
  const isList = type === 'list' || (type === 'member' && Array.isArray(value));
  if (isList)
    return [value ?? []]
      .flat()
      .map((item) => (isItem(item) ? typedJson(item.value, item.type, name, complain) : item));
  if ((type === 'class' || type === 'member') && isData(value ?? {}))
    return Object.fromEntries(
      Object.entries(value ?? {}).map(([key, member]) => [
        key,
        member === null ? null : typedJson(member, 'member', key, complain),
      ]),
    );
  return typed(value ?? '', type, name, complain);
}
