import { defineExtension, type Contribution, type Entity, type World } from '@kinema/ecs-core';
import type { Point } from '../rows/position';
import { Frames, turn } from '../hierarchy/frames';
import { frameAngleOf } from '../hierarchy/places';

export const Followers = defineExtension<(world: World) => void>('kinema/followers');

/**
 * For a plugin's `provides`: a pass for drivers that depend on where another entity ends up. It runs after every
 * driver and offset, when `worldPositionOf` is final, and before parents and facing, so nothing lags by a tick.
 * It may make no structural change.
 */
export const provideFollower = (follow: (world: World) => void): Contribution => Followers.provide(follow);

/** In a follower's pass: sets an entity's position beneath, in the frame that it moves in, and keeps its offsets. */
export function placeFollower(world: World, entity: Entity, { x, y }: Point): void {
  const { positions, beneath } = world.cache(Frames);
  const position = positions.rowOf(entity);
  const row = beneath.rowOf(entity);
  if (position < 0) return;
  const { columns } = positions;
  columns.x[position] = row < 0 ? x : x + (columns.x[position] - beneath.columns.x[row]);
  columns.y[position] = row < 0 ? y : y + (columns.y[position] - beneath.columns.y[row]);
  if (row < 0) return;
  beneath.columns.x[row] = x;
  beneath.columns.y[row] = y;
  beneath.columns.shownX[row] = columns.x[position];
  beneath.columns.shownY[row] = columns.y[position];
}

/** In a follower's pass: moves an entity by a displacement in the world, on top of its own motion. */
export function carryFollower(world: World, entity: Entity, { x, y }: Point): void {
  const { positions, beneath } = world.cache(Frames);
  const [position, row] = [positions.rowOf(entity), beneath.rowOf(entity)];
  if (position < 0) return;
  const from = row < 0 ? positions.columns : beneath.columns;
  const shift = { x, y };
  turn(shift, -frameAngleOf(world, entity));
  placeFollower(world, entity, {
    x: from.x[row < 0 ? position : row] + shift.x,
    y: from.y[row < 0 ? position : row] + shift.y,
  });
}
