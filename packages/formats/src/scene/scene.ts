import {
  createWorld,
  KinemaError,
  resolvePlugins,
  type Asset,
  type Entity,
  type Plugin,
  type Prefab,
  type World,
} from '@kinema/ecs-core';
import { Velocity, type DataContext } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { JsonFile, type Data } from '../json/json-file';
import { knownPlugins, type ReadOptions } from '../options';
import { idsIn, SceneBuilder } from './build';
import type { Entry } from './entries';
import { faultsInLayers } from './layers';
import { introduce, plugin, postpone, scenes } from './pending';
import { withStandIns } from './stand-ins';

/** A whole set-up as data, checked and ready for `spawnScene`. */
export interface Scene {
  readonly name: string | undefined;
  /** The plugins that it needs, and those that it was read with. */
  readonly plugins: readonly Plugin[];
  /** Its plain data, without comments. */
  readonly data: Readonly<Record<string, unknown>>;
  /** @internal */
  readonly context: DataContext;
}

/** The entities that a prefab's hooks may look at when it is added. A `target` is first needed in a step. */
const namedBy = ({ values, source }: Prefab): Entity[] =>
  values.flatMap(({ component }) =>
    Object.keys(component.fields).flatMap((name) => {
      const value = (source as Record<string, Record<string, Entity>>)[component.name][name];
      return component.fields[name].type === 'entity' && name !== 'target' && value ? value : [];
    }),
  );

/** Those that others name come first. Otherwise the order is the file's. */
function inOrder(entries: readonly Entry[], handles: ReadonlyMap<string, Entity>): Entry[] {
  const byHandle = new Map(entries.map((entry) => [handles.get(entry.id!), entry]));
  const [seen, order] = [new Set<Entry>(), new Set<Entry>()];
  const stack = [...entries].reverse();
  for (let entry; (entry = stack.at(-1));) {
    if (seen.has(entry)) order.add(stack.pop()!);
    else
      for (const other of namedBy(entry.prefab))
        if (byHandle.has(other) && !seen.has(byHandle.get(other)!)) stack.push(byHandle.get(other)!);
    seen.add(entry);
  }
  return [...order];
}

const reserve = (world: World, data: Data): Map<string, Entity> =>
  new Map(idsIn(data).map((id) => [id, world.spawn()]));

function pluginsFor(assets: readonly Asset[], given: readonly Plugin[], known: readonly Plugin[]): Plugin[] {
  const needed = new Set(assets.flatMap((asset) => asset.plugins));
  const moves = assets.some((asset) => asset.components.some(({ name }) => name === Velocity.name));
  return [
    ...given,
    scenes(),
    ...(moves ? [linearMovement()] : []),
    ...resolvePlugins(known).filter(({ name }) => needed.has(name)),
  ];
}

/** Reads a scene from JSON, which may have comments and trailing commas. */
export function readScene(text: string, options: ReadOptions = {}): Scene {
  const file = new JsonFile(text, options);
  const data = file.body();
  options = withStandIns(file, data, options);
  const context = { plugins: knownPlugins(options), assets: options.assets, components: options.components };
  // A trial in a world of its own finds what only a world can, such as a cycle of parents.
  const trial = context.plugins.reduce((world, each) => world.use(each), createWorld({ backend: 'js' }));
  const handles = reserve(trial, data);
  const { assets, entries } = new SceneBuilder(context, handles, file).build(data);
  file.source.finish();
  for (const { id, prefab, path } of inOrder(entries, handles))
    file.attempt(path, () => trial.add(handles.get(id!) ?? trial.spawn(), ...prefab.values));
  if (options.onWarning) faultsInLayers(data, context).forEach(file.warn);
  file.source.finish();
  const plugins = pluginsFor(
    [...assets, ...entries.map(({ prefab }) => prefab)],
    options.plugins ?? [],
    context.plugins,
  );
  return { name: data.name as string | undefined, plugins, data, context };
}

/** Inside a step nothing can be installed, so a scene with no spawn times does without the plugin for those. */
function install(world: World, { name, plugins, data }: Scene): void {
  const timed = Array.isArray(data.entities) && data.entities.some((entry: Data) => Number(entry.at) > 0);
  for (const each of plugins) {
    try {
      world.use(each);
    } catch (error) {
      if (!(error instanceof KinemaError) || error.code !== 'INSIDE_STEP') throw error;
      if (each.name === plugin && !timed) continue;
      const advice = 'Install every one of scene.plugins before the step.';
      throw new KinemaError(
        error.code,
        `The scene ${name ? `"${name}" ` : ''}needs the plugin "${each.name}", which cannot be installed inside a step. ${advice}`,
      );
    }
  }
}

/** A short name that a scene was read to mean Kinema's component by, although the world has a component of that name. */
function mistakenName(world: World, data: Data, assets: readonly Asset[]): string | undefined {
  const used = new Set(assets.flatMap(({ components }) => components.map(({ name }) => name)));
  return [...used]
    .flatMap((name) => /^kinema\/(.+)/.exec(name)?.[1] ?? [])
    .find(
      (name) => world.componentNamed(name) && !used.has(name) && JSON.stringify(data).includes(`"${name}":`),
    );
}

/**
 * Installs a scene's plugins, gives its assets their names and spawns it. Returns its entities by id. One with a spawn
 * time exists at once, and gets its components when that comes. In a system, its plugins must be installed already.
 */
export function spawnScene(world: World, scene: Scene): Map<string, Entity> {
  const { data, context } = scene;
  install(world, scene);
  const handles = reserve(world, data);
  const { assets, entries } = new SceneBuilder(context, handles).build(data);
  const mistaken = mistakenName(world, data, [...assets, ...entries.map(({ prefab }) => prefab)]);
  if (mistaken) {
    world.destroyMany([...handles.values()]);
    const advice = `Give yours to readScene in { components }, or write "kinema/${mistaken}".`;
    throw new KinemaError(
      'COMPONENT_CONFLICT',
      `The scene's "${mistaken}" was read as Kinema's, but this world has one of its own. ${advice}`,
    );
  }
  for (const asset of assets) world.offer(asset);
  const upcoming = new Map(
    entries.flatMap(({ id, at }) => (at > 0 && handles.has(id!) ? [[handles.get(id!)!, at]] : [])),
  );
  inOrder(entries, handles).forEach(({ id, at, count, prefab }, order) => {
    for (let i = 0; i < count; i++) {
      const entity = (i === 0 && handles.get(id!)) || world.spawn();
      if (at > 0) postpone(world, entity, prefab, at, order);
      else if (upcoming.size === 0) world.add(entity, ...prefab.values);
      else introduce(world, entity, prefab, order, upcoming);
    }
  });
  return handles;
}
