import { overlapping } from '@kinema/collision';
import { f64, required, text, type Contribution, type Entity, type World } from '@kinema/ecs-core';
import { Guards, provideGuard, worldPositionOf } from '@kinema/movement-core';
import { lineOfSight } from '@kinema/terrain';
import { LOST, Navigate, Navigated, RESTING, SHORT } from './navigate/navigate';

function outcomeOf(world: World, entity: Entity): 'arrived' | 'unreachable' | undefined {
  const [navigators, records] = [world.storage(Navigate), world.storage(Navigated)];
  const [row, record] = [navigators.rowOf(entity), records.rowOf(entity)];
  const { state, flags } = navigators.columns;
  if (row < 0) return record < 0 ? undefined : records.columns.isLost[record] ? 'unreachable' : 'arrived';
  if (state[row] === RESTING) return flags[row] & SHORT ? 'unreachable' : 'arrived';
  return state[row] === LOST ? 'unreachable' : undefined;
}

function sees(
  world: World,
  entity: Entity,
  { layer, distance }: { layer: string; distance: number },
): boolean {
  const eye = worldPositionOf(world, entity);
  return overlapping(world, { ...eye, radius: distance, layer, except: entity }).some((other) =>
    lineOfSight(world, eye, worldPositionOf(world, other)),
  );
}

/** The guards that this plugin gives state machines. */
export const guards = (): Contribution[] => [
  ...['arrived', 'unreachable'].map((name) =>
    Guards.provide({
      name: `kinema/${name}`,
      about: Navigate,
      test: (world, entity) => outcomeOf(world, entity) === name,
    }),
  ),
  provideGuard('kinema/sees', sees, {
    layer: required(text()),
    distance: required(f64(0, { min: 0, max: 1e6 })),
  }),
];
