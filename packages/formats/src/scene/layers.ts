// A misspelt layer is no error, since a game may put things on it in code. But nothing would ever tell of it.
import { Collider, Targeting } from '@kinema/collision';
import { suggest, type ComponentType, type Fault, type Prefab } from '@kinema/ecs-core';
import { DataReader, pathTo, type DataContext } from '@kinema/movement-core';
import { isData, type Data } from '../json/json-file';

const GUARDS = /^(?:kinema\/)?(?:touching|within)$/;

/** Warnings of the layers that a scene asks for and puts nothing on. */
export function faultsInLayers(data: Data, context: DataContext): Fault[] {
  const reader = new DataReader('The scene', context);
  const namesOf = (type: ComponentType): string[] =>
    [type.name, type.name.replace('kinema/', '')].filter(
      (name) => reader.componentType(name, '')?.name === type.name,
    );
  const [colliders, pickers] = [namesOf(Collider), namesOf(Targeting)];
  const layers = new Set<string>();
  const asked: { path: string; names: unknown }[] = [];

  function visit(value: unknown, path: string): void {
    if (typeof value !== 'object' || !value) return;
    for (const [key, inner] of Object.entries(value)) {
      if (typeof inner !== 'object') continue;
      const at = pathTo(path, Array.isArray(value) ? Number(key) : key);
      if (isData(inner) && colliders.includes(key)) {
        layers.add(typeof inner.layer === 'string' ? inner.layer : 'default');
        asked.push({ path: pathTo(at, 'hits'), names: inner.hits });
      } else if (isData(inner) && pickers.includes(key))
        asked.push({ path: pathTo(at, 'layer'), names: inner.layer });
      else if (key === 'params' && isData(inner) && GUARDS.test(String((value as Data).type)))
        asked.push({ path: pathTo(at, 'layer'), names: inner.layer });
      else visit(inner, at);
    }
  }

  for (const asset of Object.values(context.assets ?? {}))
    if (asset.kind === 'prefab') visit((asset as Prefab).source, '');
  asked.length = 0;
  visit({ ...data, paths: 0, routes: 0, maps: 0 }, '');
  return asked.flatMap(({ path, names }) =>
    (typeof names === 'string' ? (names.match(/\S+/g) ?? []) : [])
      .filter((name) => !layers.has(name))
      .map((name) => ({
        path,
        message:
          `names the layer "${name}", which nothing in this scene is on. ${suggest(name, [...layers])}`.trim(),
      })),
  );
}
