import {
  checkArgument,
  checkOptions,
  type ComponentValue,
  describeValue,
  type Entity,
  f32,
  type Fault,
  KinemaError,
  type Prefab,
  required,
  type World,
} from '@kinema/ecs-core';
import { Position, type Point } from '@kinema/movement-core';
import { terrain, TileMap } from '@kinema/terrain';
import type { Level, LevelObject } from './level';
import { ruleKeys, tileMapsOf, type TerrainRule } from './level-maps';
import { levelWarnings } from './level-warnings';

/** What `world.spawn` takes: a prefab or none, and then components. */
export type SpawnParts = Parameters<World['spawn']>;

/** The options of `spawnLevel`. */
export interface LevelOptions extends TerrainRule {
  /**
   * What to spawn for each type of object, or by its name for one that has no type, in any letter case. Other objects are passed over. A function is given the
   * object in the world's pixels, and a way to find the entity of another by its id, which is 0 if it has none.
   */
  prefabs?: Readonly<
    Record<
      string,
      Prefab | ((object: LevelObject, entityOf: (id: LevelObject['id']) => Entity) => Prefab | SpawnParts)
    >
  >;
  /** Where its top left corner goes, in pixels. Give the level itself for its place in an LDtk world. Default (0, 0). */
  at?: Readonly<Point>;
  /** Hears of likely mistakes: tiles of which none is terrain, and a key of `prefabs` or `tiles` that only nearly names a type. */
  onWarning?(warning: Fault): void;
}

/** The entities of a level. */
export interface SpawnedLevel {
  /** Those that have a `TileMap`, by their layers' names. */
  readonly maps: Readonly<Record<string, Entity>>;
  /** Those of objects, by their ids. */
  readonly byId: Readonly<Record<LevelObject['id'], Entity>>;
  /** Under each key of `prefabs`, in the file's order. */
  readonly byType: Readonly<Record<string, readonly Entity[]>>;
  /** Every one, for `destroyMany`. */
  readonly all: readonly Entity[];
}

const isPoint = (value: unknown): value is Point => Object.keys(value ?? {}).join() === 'x,y';

function movedBy(at: Point, { format }: Level, object: LevelObject): LevelObject {
  const moved = ({ x, y }: Point): Point => ({ x: at.x + x, y: at.y + y });
  const value = (each: unknown): unknown =>
    Array.isArray(each) ? each.map(value) : format === 'ldtk' && isPoint(each) ? moved(each) : each;
  const properties = Object.fromEntries(
    Object.entries(object.properties).map(([name, each]) => [name, value(each)]),
  );
  return { ...object, ...moved(object), points: object.points.map(moved), properties };
}

/** A component that comes after a prefab takes the place of the prefab's own. The prefab's `Position` gives way to the object's. */
function valuesOf(parts: SpawnParts): ComponentValue[] {
  const [prefab, ...rest] = parts as [Prefab | undefined, ...ComponentValue[]];
  if (prefab?.kind !== 'prefab') return parts as ComponentValue[];
  const names = [Position, ...rest.map((value) => value?.component)].map((type) => type?.name);
  return [...prefab.values.filter(({ component }) => !names.includes(component.name)), ...rest];
}

/** Installs terrain, and spawns a level's tile maps, and a prefab at the centre of each object that has one. If it throws, none is left. */
export function spawnLevel(world: World, level: Level, options: LevelOptions = {}): SpawnedLevel {
  checkOptions('spawnLevel', options, [...ruleKeys, 'prefabs', 'at', 'onWarning'], '{ prefabs }');
  const { prefabs = {}, at = { x: 0, y: 0 }, onWarning, ...rule } = options;
  for (const axis of ['x', 'y'] as const) checkArgument(`at.${axis}`, required(f32()), at?.[axis]);
  const layers = tileMapsOf(level, rule);
  checkOptions('prefabs', prefabs, Object.keys(prefabs ?? {}), '{ hero: heroPrefab }');
  for (const [type, maker] of Object.entries(prefabs))
    if (typeof maker === 'function' ? 'layout' in maker : maker?.kind !== 'prefab')
      throw new KinemaError(
        'INVALID_VALUE',
        `prefabs.${type} must be a prefab or a function (got ${typeof maker === 'function' ? 'a component' : describeValue(maker)}).`,
      );
  const keys = Object.keys(prefabs);
  if (onWarning) for (const warning of levelWarnings(level, layers, options)) onWarning(warning);
  world.use(terrain());
  const keyOf = ({ type, name }: LevelObject): string | undefined =>
    Object.hasOwn(prefabs, type || name)
      ? type || name
      : keys.find((key) => key.toLowerCase() === (type || name).toLowerCase());
  const objects = level.objects.filter((object) => keyOf(object) !== undefined);
  const all = [...layers, ...objects].map(() => world.spawn());
  const byId = new Map(objects.map(({ id }, i) => [id, all[layers.length + i]]));
  const byType = Object.fromEntries(keys.map((type): [string, Entity[]] => [type, []]));
  try {
    layers.forEach(({ x, y, map }, i) =>
      world.add(all[i], Position({ x: at.x + x, y: at.y + y }), TileMap({ map })),
    );
    // Each has its place first, so that another can become its child or follower.
    objects.forEach(({ x, y }, i) =>
      world.add(all[layers.length + i], Position({ x: at.x + x, y: at.y + y })),
    );
    objects.forEach((given, i) => {
      const [entity, object] = [all[layers.length + i], movedBy(at, level, given)];
      const maker = prefabs[keyOf(object)!];
      const made = typeof maker === 'function' ? maker(object, (id) => byId.get(id) ?? 0) : maker;
      if (!made)
        throw new KinemaError(
          'INVALID_VALUE',
          `prefabs.${keyOf(object)} returned nothing for the object ${describeValue(object.id)}. Return a prefab, or a list of components.`,
        );
      world.add(entity, ...valuesOf(Array.isArray(made) ? made : [made]));
      byType[keyOf(object)!].push(entity);
    });
  } catch (error) {
    world.destroyMany(all);
    throw error;
  }
  return {
    maps: Object.fromEntries(layers.map(({ name }, i) => [name, all[i]])),
    byId: Object.fromEntries(byId),
    byType,
    all,
  };
}
