import { slotOf, type Contribution, type Entity, type World } from '@kinema/ecs-core';
import { provideGuard } from '@kinema/movement-core';
import { Controlling } from './controlling';
import { AirJumps, Dash, WallJump, WallSlide } from './moves/components';

/** The entity's row in `MoveInput` if it is asking to move, or else -1. */
function steering(world: World, entity: Entity): number {
  const { inputs, locks, envelopes, jumps } = world.cache(Controlling);
  const row = inputs.rowOf(entity);
  const slot = slotOf(entity);
  if (row < 0 || locks.rowOfSlot(slot) >= 0) return -1;
  const shaped = envelopes.rowOfSlot(slot);
  const dead = shaped < 0 ? 0 : envelopes.columns.deadZone[shaped];
  const x = inputs.columns.x[row];
  const y = jumps.rowOfSlot(slot) >= 0 ? 0 : inputs.columns.y[row];
  return x * x + y * y > dead * dead ? row : -1;
}

function isGrounded(world: World, entity: Entity): boolean {
  const { jumps, contacts } = world.cache(Controlling);
  const row = jumps.rowOf(entity);
  return row >= 0
    ? jumps.columns.airborne[row] === 0
    : contacts.rowOf(entity) >= 0 && contacts.columns.ground[contacts.rowOf(entity)] === 1;
}

function isRising(world: World, entity: Entity): boolean {
  const { jumps } = world.cache(Controlling);
  const row = jumps.rowOf(entity);
  return row >= 0 && jumps.columns.rising[row] === 1;
}

function isRunning(world: World, entity: Entity): boolean {
  const row = steering(world, entity);
  return row >= 0 && world.cache(Controlling).inputs.columns.run[row] === 1;
}

function isFalling(world: World, entity: Entity): boolean {
  const { jumps } = world.cache(Controlling);
  const row = jumps.rowOf(entity);
  return row >= 0 && jumps.columns.airborne[row] === 1 && jumps.columns.speed[row] > 0;
}

const isSet = <Name extends string>(
  storage: { rowOf(entity: Entity): number; columns: Record<Name, ArrayLike<number>> },
  name: Name,
  entity: Entity,
): boolean => storage.rowOf(entity) >= 0 && storage.columns[name][storage.rowOf(entity)] > 0;

/** The guards that this plugin gives state machines. */
export const guards = (): Contribution[] => [
  provideGuard('moving', (world, entity) => steering(world, entity) >= 0),
  provideGuard('running', isRunning),
  provideGuard('grounded', isGrounded),
  provideGuard('jumping', isRising),
  provideGuard('kinema/falling', isFalling),
  provideGuard(
    'kinema/airJumping',
    (world, entity) => isRising(world, entity) && isSet(world.storage(AirJumps), 'used', entity),
  ),
  provideGuard('kinema/wallSliding', (world, entity) => isSet(world.storage(WallSlide), 'sliding', entity)),
  provideGuard('kinema/wallJumping', (world, entity) => isSet(world.storage(WallJump), 'lock', entity)),
  provideGuard('kinema/dashing', (world, entity) => isSet(world.storage(Dash), 'dashing', entity)),
];
