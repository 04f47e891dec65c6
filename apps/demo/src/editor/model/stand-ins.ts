import type { ComponentType, Field } from '@kinema/ecs-core';
import type { Data } from './document';
import type { Draft } from './draft';
import { vocabulary } from './vocabulary';

function describeField({ type, choices, initial, kind }: Field): unknown {
  if (choices) return [...new Set([initial, ...choices])];
  if (type === 'asset' || type === 'entity') return { type: kind ?? type };
  return initial === undefined || initial === Infinity ? { type: 'number' } : initial;
}

const describe = ({ kind, fields }: ComponentType): unknown =>
  kind === 'tag' ||
  Object.fromEntries(Object.entries<Field>(fields).map(([name, field]) => [name, describeField(field)]));

/** Writes down each of the demo's components and guards that a scene names, so that it can be read anywhere. Returns the names that it has added. */
export function addStandIns(draft: Draft): string[] {
  const { document } = draft;
  const isNamed = ({ name }: { name: string }): boolean => document.text.includes(JSON.stringify(name));
  const declared = document.get(['standIns', 'guards']);
  const earlier: unknown[] = Array.isArray(declared) ? declared : [];
  const components = vocabulary.components!.filter(
    (type) => isNamed(type) && !(type.name in document.dataAt(['standIns', 'components'])),
  );
  const guards = vocabulary
    .plugins!.flatMap(({ provides = [] }) =>
      provides.map(({ value }) => ({ name: (value as Data).name as string })),
    )
    .filter((guard) => isNamed(guard) && !earlier.includes(guard.name))
    .map(({ name }) => name);
  for (const type of components) draft.set(['standIns', 'components', type.name], describe(type));
  guards.forEach((name, i) => draft.set(['standIns', 'guards', earlier.length + i], name));
  return [...components.map(({ name }) => name), ...guards];
}
