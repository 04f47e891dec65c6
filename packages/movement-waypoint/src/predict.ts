import { checkArgument, f64, KinemaError, type Entity, type World } from '@kinema/ecs-core';
import { DriverStatus, toFrameOf, worldOffsetOf, worldPositionOf, Halt } from '@kinema/movement-core';
import { Elevation, loadWalker, Patrol } from './patrol';
import { restedFor } from './resting';

/** Where a patrol will be, in pixels, and how it will be moving. */
export interface PatrolPrediction {
  x: number;
  y: number;
  z: number;
  /** Pixels a second, at that moment. */
  dx: number;
  dy: number;
  dz: number;
  lastStep: number;
}

/**
 * Where a patrol will be after `seconds` more of its clock, in the frame that it moves in, if nothing holds it up. With
 * 0 it is where the entity truly is between its zone's updates. Nothing changes, and whole laps cost nothing.
 */
export function predictPatrol(world: World, entity: Entity, seconds: number): PatrolPrediction {
  const patrols = world.storage(Patrol);
  const row = patrols.rowOf(entity);
  checkArgument('The seconds to predict', f64(0, { min: 0 }), seconds);
  if (row < 0) throw new KinemaError('MISSING_COMPONENT', `Entity ${entity} has no Patrol to predict.`);
  const { status, exactX, exactY, shownZ, held, owed } = patrols.columns;
  const [at, offset] = [worldPositionOf(world, entity), worldOffsetOf(world, entity)];
  const { x, y } = toFrameOf(world, entity, { x: at.x - offset.x, y: at.y - offset.y });
  const z = world.get(entity, Elevation)?.z ?? shownZ[row];
  const near = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-4 + Math.abs(b) * 2.5e-7;
  const walker = loadWalker(world, row);
  walker.way = [...walker.way];
  try {
    const fresh = status[row] === DriverStatus.fresh;
    const moved = !near(x, exactX[row]) || !near(y, exactY[row]) || z !== shownZ[row];
    const first = fresh || (moved && row >= patrols.grouped);
    if (first) walker.moveTo(x, y, z);
    walker.dt = held[row] ? 0 : owed[row] + restedFor(world, patrols, row);
    if (walker.dt > 0) walker.walk();
    if (moved && !first) walker.moveTo(x, y, z);
    walker.dt = seconds;
    walker.walk();
  } catch (error) {
    throw error instanceof Halt
      ? new KinemaError(error.code, `The patrol of entity ${entity} ${error.message}.`)
      : error;
  }
  const [dx, dy, dz] = [0, 1, 2].map((axis) => walker.velocity(axis));
  return { x: walker.at(0), y: walker.at(1), z: walker.at(2), dx, dy, dz, lastStep: walker.lastStep };
}
