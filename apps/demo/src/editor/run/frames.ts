// What the page is told of a world at one tick.
import { outlineOf, type Outline } from '@kinema/collision';
import type { Asset, Entity, World } from '@kinema/ecs-core';
import { Facing, Position, type Point } from '@kinema/movement-core';
import { Platform, Solid, TileMap } from '@kinema/terrain';
import { figureOf } from '../../draw/figures';
import { Look } from '../../scenes/scene';
import { vocabulary } from '../model/vocabulary';
import type { Frame, Mover } from './protocol';
import { colorOf, type Tracks } from './tracks';

type Ids = ReadonlyMap<Entity, string>;

function boxOf(world: World, entity: Entity, at: Point): Outline | undefined {
  const box = world.get(entity, Platform) ?? world.get(entity, Solid);
  return box && { ...at, width: box.width, height: box.height, angle: 0, radius: 0 };
}

export const moversOf = (world: World, ids: Ids, tracks: Tracks): Mover[] =>
  [...world.view(Position)].map((entity) => {
    const at = world.get(entity, Position)!;
    const angle = world.get(entity, Facing)?.angle;
    const shape = angle === undefined ? 'dot' : 'dart';
    const plain = {
      shape,
      color: colorOf(world, entity),
      size: 6,
      angle: angle ?? 0,
      alpha: 1,
      ...at,
    } as const;
    return {
      entity,
      id: ids.get(entity),
      source: tracks.sourceOf(world, entity),
      outline: outlineOf(world, entity),
      box: boxOf(world, entity, at),
      map: world.get(entity, TileMap)?.map.name,
      ...(world.has(entity, Look) ? figureOf(world, entity, at) : plain),
    };
  });

/** An entity's components as text. Those with nothing public are the motions' own bookkeeping, and fields at their defaults are left out. */
export function describe(world: World, entity: Entity, ids: Ids): Frame['description'] {
  const types = new Set([
    ...world.plugins.flatMap(({ components = [] }) => components),
    ...vocabulary.components!,
  ]);
  return [...types].flatMap((type): [string, string][] => {
    const values = Object.entries(world.get(entity, type) ?? {});
    if (!world.has(entity, type) || (values.length === 0 && type.kind !== 'tag')) return [];
    const fields = values
      .filter(([name, value]) => value !== type.fields[name].initial || values.length <= 2)
      .map(([name, value]) => {
        if (type.fields[name].type === 'entity')
          return `${name} ${ids.get(value) ?? (value ? 'one with no id' : 'none')}`;
        return `${name} ${typeof value === 'number' ? Number(value.toFixed(2)) : ((value as Asset | undefined)?.name ?? value)}`;
      });
    return [[type.name.replace('kinema/', ''), fields.join(', ')]];
  });
}
