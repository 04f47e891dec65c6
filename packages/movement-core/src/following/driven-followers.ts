// For followers that are drivers too, as orbits, trails and the members of groups are.
import type { Entity, Columns, World } from '@kinema/ecs-core';
import type { DriverFields } from '../drivers/driver';
import { noteDriven } from '../drivers/notes';
import { Frames } from '../hierarchy/frames';
import { hypot } from '../maths/trig';
import type { Point } from '../rows/position';
import { placeFollower } from './followers';
import { fromFrameOf, worldOffsetOf } from '../hierarchy/places';

/** In a follower's pass: `placeFollower` for a driver's row, which also sets `Velocity`, and tells the driver of both. */
export function settleFollower(
  world: World,
  entity: Entity,
  columns: Columns<DriverFields>,
  row: number,
  place: Point,
  velocity: Point,
): void {
  const { velocities } = world.cache(Frames);
  const own = velocities.rowOf(entity);
  placeFollower(world, entity, place);
  if (own < 0) return noteDriven(columns, row, place);
  // Adding zero turns -0 into 0, as a turn does.
  velocities.columns.dx[own] = velocity.x += 0;
  velocities.columns.dy[own] = velocity.y += 0;
  noteDriven(columns, row, place, velocity);
}

/**
 * After `Phase.offset`: moves a settled follower to another place in its frame, since what it follows was held back. The
 * part of its velocity that it has not made good in its `dt` seconds goes too.
 */
export function correctFollower(
  world: World,
  entity: Entity,
  columns: Columns<DriverFields>,
  row: number,
  place: Point,
  dt: number,
): void {
  const { exactX, exactY, exactDx, exactDy } = columns;
  const { positions, velocities } = world.cache(Frames);
  const own = positions.rowOf(entity);
  if (own < 0) return;
  const dx = exactDx[row] + (place.x - exactX[row]) / dt;
  const dy = exactDy[row] + (place.y - exactY[row]) / dt;
  // A correction that would speed it up is a teleport.
  if (own < positions.grouped && hypot(dx, dy) < hypot(exactDx[row], exactDy[row])) {
    velocities.columns.dx[own] = exactDx[row] = dx;
    velocities.columns.dy[own] = exactDy[row] = dy;
  }
  noteDriven(columns, row, place);
  const at = fromFrameOf(world, entity, place);
  const offset = worldOffsetOf(world, entity);
  positions.columns.x[own] = at.x + offset.x;
  positions.columns.y[own] = at.y + offset.y;
}
