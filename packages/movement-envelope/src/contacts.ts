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
    /** Where that was when this tick began; infinite if it carries nothing. */
    platformX: cached(f64(Infinity)),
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
    columns.platformX[row] = own < 0 ? Infinity : positions.columns.x[own];
    if (own >= 0) columns.platformY[row] = positions.columns.y[own];
  }
}

/** Moves riders with their platforms, and clears the contacts for the game to report afresh. */
export function carryAndClear(world: World): void {
  const contacts = world.storage(Contacts);
  const clocks = clocksOf(world);
  const { ground, ceiling, left, right, platform, platformX, platformY } = contacts.columns;
  for (let row = 0; row < contacts.size; row++) {
    if (platformX[row] < Infinity && world.isAlive(platform[row])) {
      worldPositionOf(world, platform[row], point);
      point.x = Math.fround(point.x) - platformX[row];
      point.y = Math.fround(point.y) - platformY[row];
      carryFollower(world, contacts.entityAt(row), point);
    }
    // A frozen entity does not press into the ground, so the game could not find its contacts again.
    if (clocks.deltaAt(contacts, row) > 0)
      ground[row] = ceiling[row] = left[row] = right[row] = platform[row] = 0;
  }
}
