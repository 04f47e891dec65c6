import {
  valuesOf,
  type Component,
  type ComponentType,
  type ComponentValue,
  type Tag,
} from '../components/component';
import { describeValue, fail } from '../errors';
import { byName } from '../json';
import { createAsset, defineAssetKind, type Asset, type AssetKind } from './asset';
import { isColumns } from '../components/columns';

/** A set of component values that is checked once, and spawned many times. */
export interface Prefab extends Asset {
  readonly kind: 'prefab';
  readonly values: readonly ComponentValue[];
}

export const isPrefab = (value: unknown): value is Prefab =>
  (value as Prefab | undefined)?.isAsset === true && (value as Prefab).kind === 'prefab';

export function checkValue(value: ComponentValue): void {
  if (value?.cells) return;
  if (isColumns(value)) fail('INVALID_VALUE', 'Only spawnMany takes columnsOf(…).');
  const bare = value as unknown as ComponentType | undefined;
  fail(
    'INVALID_VALUE',
    bare?.layout
      ? `${bare.name} has values, so call it: ${bare.name}({ … }). Only a tag is passed bare.`
      : `Expected a component with its values, or a tag (got ${describeValue(value)}).`,
  );
}

function createPrefab(name: string | undefined, parts: readonly (Prefab | ComponentValue)[]): Prefab {
  const latest = new Map<string, ComponentValue>();
  for (const value of parts.flatMap((part) => (isPrefab(part) ? part.values : part))) {
    checkValue(value);
    if (value.component.kind === 'attachment') {
      fail(
        'INVALID_VALUE',
        `A prefab is data, so it cannot hold ${value.component.name}. Give that to spawn.`,
      );
    }
    latest.set(value.component.name, value);
  }
  // Equal prefabs must behave alike, in whatever order their components were written.
  const values = [...latest.values()].sort((a, b) => byName(a.component, b.component));
  const source = Object.fromEntries(
    values.map(({ component, cells }) => [component.name, valuesOf(component, cells)]),
  );
  const components = values.map((value) => value.component);
  return createAsset(prefabKind, { name, source, components }, { values });
}

/** Defines a prefab from component values and other prefabs. Of two values of a component, the later wins. */
export const definePrefab = (name: string, ...values: (Prefab | ComponentValue)[]): Prefab =>
  createPrefab(name, values);

/** For fields that hold a prefab: `asset(prefabKind)`. */
export const prefabKind: AssetKind<Prefab> = defineAssetKind({
  name: 'prefab',
  revive: (source, context) =>
    createPrefab(
      context.name,
      Object.entries(source as Record<string, Record<string, unknown>>).map(([name, values]) => {
        const type = context.component(name) as Component | Tag;
        return type.kind === 'tag' ? type : type(context.upgrade(name, values));
      }),
    ),
});
