import { bool, cached, defineComponent, entity, f64, type World } from '@kinema/ecs-core';
import {
  carryFollower,
  clocksOf,
  Position,
  worldPositionOf,
  type Point,
  scratchPoint,
} from '@kinema/movement-core';
import { plugin } from './input';

/**
 * What an entity is touching. The game's collision code sets these in `Stage.resolve`, in every tick: they are read
 * by the next tick's `control`, and then cleared.
 */
export const Contacts = defineComponent(
  'Contacts',
  {
    /** Whether it stands on something. */
    ground: bool(),
    /** Whether something stops it from above. */
    ceiling: bool(),
    /** Whether something stops it on its left. */
    left: bool(),
    /** Whether something stops it on its right. */
    right: bool(),
    /** The entity that it stands on, which then carries it. */
    platform: entity(),
    /** The platform that carries it in this tick, or 0, and how far it has been carried: to where that then was. */
    carrier: cached(entity()),
    platformX: cached(f64()),
    platformY: cached(f64()),
  },
  { plugin },
);

const point: Point = scratchPoint();

export function recordPlatforms(world: World): void {
  const { size, columns } = world.storage(Contacts);
  const positions = world.storage(Position);
  for (let row = 0; row < size; row++) {
    const own = columns.platform[row] === 0 ? -1 : positions.rowOf(columns.platform[row]);
    columns.carrier[row] = own < 0 ? 0 : columns.platform[row];
    if (own < 0) continue;
    columns.platformX[row] = positions.columns.x[own];
    columns.platformY[row] = positions.columns.y[own];
  }
}

/** Leaves in `point` how far a row's platform has moved since it was last asked. Returns false if it has not. */
function takeShift(world: World, row: number): boolean {
  const { carrier, platformX, platformY } = world.storage(Contacts).columns;
  if (carrier[row] === 0 || !world.has(carrier[row], Position)) return false;
  worldPositionOf(world, carrier[row], point);
  platformX[row] += point.x = Math.fround(point.x) - platformX[row];
  platformY[row] += point.y = Math.fround(point.y) - platformY[row];
  return point.x !== 0 || point.y !== 0;
}

/** Moves riders with their platforms, and clears the contacts for the game to report afresh. */
export function carryAndClear(world: World): void {
  const contacts = world.storage(Contacts);
  const clocks = clocksOf(world);
  const { ground, ceiling, left, right, platform } = contacts.columns;
  for (let row = 0; row < contacts.size; row++) {
    if (takeShift(world, row)) carryFollower(world, contacts.entityAt(row), point);
    // A frozen entity does not press into the ground, so the game could not find its contacts again.
    if (clocks.deltaAt(contacts, row) > 0)
      ground[row] = ceiling[row] = left[row] = right[row] = platform[row] = 0;
  }
}

/** Once positions are final: moves riders whose platform has moved again since, as a follower or by a wall. */
export function carryRest(world: World): void {
  const contacts = world.storage(Contacts);
  const positions = world.storage(Position);
  for (let row = 0; row < contacts.size; row++) {
    const own = takeShift(world, row) ? positions.rowOfSlot(contacts.slots[row]) : -1;
    if (own < 0) continue;
    positions.columns.x[own] += point.x;
    positions.columns.y[own] += point.y;
  }
}
