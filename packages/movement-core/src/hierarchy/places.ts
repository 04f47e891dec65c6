import type { Entity, World } from '@kinema/ecs-core';
import type { Point } from '../rows/position';
import { Frames, turn } from './frames';

/**
 * An entity's world position in any stage, even while `Position` holds the position beneath or a child has yet to follow
 * its parent. One with no `Position`, a dead one and 0 are all at the origin, so ask `world.has` first where that matters.
 */
export const worldPositionOf = (world: World, entity: Entity, out: Point = { x: 0, y: 0 }): Point =>
  world.cache(Frames).settledPosition(entity, out);

/** Which way an entity points in the world, in radians: by its `Facing` or, without one, as the frame that it moves in does. */
export const worldAngleOf = (world: World, entity: Entity): number => world.cache(Frames).angleOf(entity);

/** `worldAngleOf`, but a child has already turned with a parent that was turned since it last followed. */
export const settledAngleOf = (world: World, entity: Entity): number =>
  world.cache(Frames).settledAngle(entity);

function copy(point: Readonly<Point>, out: Point): Point {
  out.x = point.x;
  out.y = point.y;
  return out;
}

/** A world point, in the frame that an entity moves in: its parent's, if it has one. `out` may be `point` itself. */
export const toFrameOf = (
  world: World,
  entity: Entity,
  point: Readonly<Point>,
  out: Point = { x: 0, y: 0 },
): Point => world.cache(Frames).toFrame(entity, copy(point, out));

/** The opposite of `toFrameOf`. */
export const fromFrameOf = (
  world: World,
  entity: Entity,
  point: Readonly<Point>,
  out: Point = { x: 0, y: 0 },
): Point => world.cache(Frames).toWorld(entity, copy(point, out));

/** The angle in the world, in radians, of the frame that an entity moves in. */
export function frameAngleOf(world: World, entity: Entity): number {
  const frames = world.cache(Frames);
  const link = frames.links.rowOf(entity);
  return link < 0 ? 0 : frames.frameAngleAt(link);
}

/** The sum of an entity's offsets when it was last placed, as a displacement in the world. */
export function worldOffsetOf(world: World, entity: Entity, out: Point = { x: 0, y: 0 }): Point {
  const offset = world.cache(Frames).offsetOf(entity, out);
  turn(offset, frameAngleOf(world, entity));
  return offset;
}

/** An entity's position beneath, in any stage. It must have a `Position`. */
export function positionBeneathOf(world: World, entity: Entity, out: Point = { x: 0, y: 0 }): Point {
  const frames = world.cache(Frames);
  frames.catchUp(entity);
  return frames.positionBeneath(frames.positions.rowOf(entity), out);
}
