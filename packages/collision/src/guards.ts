import {
  f64,
  optional,
  required,
  slotOf,
  text,
  type Contribution,
  type Entity,
  type World,
} from '@kinema/ecs-core';
import { Position, provideGuard, worldPositionOf } from '@kinema/movement-core';
import { askFrom } from './queries/asking';
import { Poses } from './shapes/poses';
import { Targeting } from './targeting';

const ORIGIN = { x: 0, y: 0 };

function isTouching(world: World, entity: Entity, { layer }: { layer?: string }): boolean {
  const poses = world.cache(Poses);
  const row = poses.colliders.rowOf(entity);
  if (row < 0) return false;
  const asking = askFrom(world, ORIGIN, layer ?? poses.colliders.columns.hits[row], entity);
  return poses.shapeOf(slotOf(entity), asking.way.end) && asking.overlapping().length > 0;
}

const isWithin = (
  world: World,
  entity: Entity,
  { layer, distance }: { layer: string; distance: number },
): boolean =>
  world.has(entity, Position) &&
  askFrom(world, worldPositionOf(world, entity), layer, entity).nearest(1, distance).length > 0;

/** The guards that this plugin gives state machines. */
export const guards = (): Contribution[] => [
  provideGuard('kinema/touching', isTouching, { layer: optional(text()) }),
  provideGuard('kinema/within', isWithin, {
    layer: required(text()),
    distance: required(f64(0, { min: 0 })),
  }),
  provideGuard('kinema/hasTarget', (world, entity) =>
    world.isAlive(world.get(entity, Targeting)?.target ?? 0),
  ),
];
