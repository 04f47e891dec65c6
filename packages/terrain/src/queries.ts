import {
  bool,
  checkArgument,
  checkOptions,
  defineCache,
  entity,
  f32,
  required,
  type Entity,
  type World,
} from '@kinema/ecs-core';
import { hypot, type Point } from '@kinema/movement-core';
import type { TerrainPoint } from './events';
import { Blocks } from './geometry/blocks';
import { Probe } from './geometry/probe';
import { GROUND, Touch } from './geometry/touch';
import { examine } from './solids/alone';
import { hasFooting } from './solids/footing';
import { Solid } from './solids/solid';

/** The options of `rayToTerrain` and `lineOfSight`. */
export interface TerrainRayOptions {
  /** Whether a one-way floor stops a ray that comes down on it. Default false. */
  oneWay?: boolean;
  /** A map or a platform to pass over. */
  except?: Entity;
}

/** What a ray has met first. */
export interface TerrainHit extends Omit<TerrainPoint, 'other'> {
  /** The map or the platform. */
  readonly entity: Entity;
  /** How far the ray had come: in pixels, and as a share of its way from 0 to 1. */
  readonly distance: number;
  readonly fraction: number;
}

const pixels = required(f32());
const [flag, handle, length] = [bool(), entity(), f32(0, { min: 0 })];

const Rays = defineCache('kinema/terrain-rays', (world) => new Probe(world.cache(Blocks)));

function shoot(
  owner: string,
  world: World,
  from: Point,
  to: Point,
  options: TerrainRayOptions,
): Probe | undefined {
  checkArgument("A ray's from.x", pixels, from?.x);
  checkArgument("A ray's from.y", pixels, from.y);
  checkArgument("A ray's to.x", pixels, to?.x);
  checkArgument("A ray's to.y", pixels, to.y);
  checkOptions(owner, options, ['oneWay', 'except'], '{ except }');
  const { oneWay = false, except = 0 } = options;
  checkArgument('oneWay', flag, oneWay);
  checkArgument('except', handle, except);
  const probe = world.cache(Rays);
  probe.blocks.load(false);
  probe.x = from.x;
  probe.y = from.y;
  probe.pieces.halfX = probe.pieces.halfY = 0;
  probe.pieces.meetsOneWay = oneWay;
  probe.begin();
  probe.except = except ? probe.blocks.of(except) : undefined;
  return (to.x !== from.x || to.y !== from.y) && probe.go(to.x - from.x, to.y - from.y) ? probe : undefined;
}

/** The first terrain on the line from one world point to another, if any. A ray that begins inside terrain meets it there. */
export function rayToTerrain(
  world: World,
  from: Readonly<Point>,
  to: Readonly<Point>,
  options: TerrainRayOptions = {},
): TerrainHit | undefined {
  const probe = shoot('rayToTerrain', world, from, to, options);
  if (!probe) return undefined;
  const { other: entity, ...point } = probe.describe();
  const distance = hypot(probe.x - from.x, probe.y - from.y);
  return {
    entity,
    ...point,
    distance,
    fraction: Math.min(distance / hypot(to.x - from.x, to.y - from.y), 1),
  };
}

/** Whether no terrain lies between two world points. */
export const lineOfSight = (
  world: World,
  from: Readonly<Point>,
  to: Readonly<Point>,
  options: TerrainRayOptions = {},
): boolean => !shoot('lineOfSight', world, from, to, options);

/** Whether a box of a size would fit round a world point, as a crouching solid asks before it stands up. One-way floors are never in its way. Give a crate as `except`, or it is in its own. */
export function hasRoom(
  world: World,
  at: Readonly<Point>,
  size: { readonly width: number; readonly height: number },
  options: Pick<TerrainRayOptions, 'except'> = {},
): boolean {
  checkOptions('hasRoom', options, ['except'], '{ except }');
  const { except = 0 } = options;
  checkArgument('except', handle, except);
  checkArgument('at.x', pixels, at?.x);
  checkArgument('at.y', pixels, at.y);
  checkArgument("hasRoom's third argument is a size, whose width", Solid.fields.width, size?.width);
  checkArgument('height', Solid.fields.height, size.height);
  const probe = world.cache(Rays);
  probe.blocks.load(false);
  [probe.x, probe.y, probe.pieces.halfX, probe.pieces.halfY] = [at.x, at.y, size.width / 2, size.height / 2];
  probe.begin();
  const touch = new Touch(probe);
  touch.find(except ? probe.blocks.of(except) : undefined);
  return !touch.inside;
}

/**
 * Whether a solid stands on ground that goes on for `distance` pixels beyond its side (by default 0), slopes and steps included. It looks to the left
 * for a `direction` below 0, and by default the way that the solid moves.
 */
export function groundAhead(world: World, entity: Entity, direction?: number, distance = 0): boolean {
  if (direction !== undefined) checkArgument('direction', pixels, direction);
  checkArgument('distance', length, distance);
  const { mover } = examine(world, entity);
  return (
    (mover.touch.sides & GROUND) !== 0 && hasFooting(mover, (direction ?? mover.dx) < 0 ? -1 : 1, distance)
  );
}
