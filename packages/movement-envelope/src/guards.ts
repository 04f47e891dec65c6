import type { Contribution, Entity, World } from '@kinema/ecs-core';
import { provideGuard } from '@kinema/movement-core';
import { Contacts } from './contacts';
import { Envelope } from './envelope';
import { InputLocked, MoveInput } from './input';
import { Jump } from './jump';

/** The entity's row in `MoveInput` if it is asking to move, or else -1. */
function steering(world: World, entity: Entity): number {
  const inputs = world.storage(MoveInput);
  const envelopes = world.storage(Envelope);
  const row = inputs.rowOf(entity);
  if (row < 0 || world.has(entity, InputLocked)) return -1;
  const shaped = envelopes.rowOf(entity);
  const dead = shaped < 0 ? 0 : envelopes.columns.deadZone[shaped];
  const x = inputs.columns.x[row];
  const y = world.has(entity, Jump) ? 0 : inputs.columns.y[row];
  return x * x + y * y > dead * dead ? row : -1;
}

function isGrounded(world: World, entity: Entity): boolean {
  const jumps = world.storage(Jump);
  const contacts = world.storage(Contacts);
  const row = jumps.rowOf(entity);
  return row >= 0
    ? jumps.columns.airborne[row] === 0
    : contacts.rowOf(entity) >= 0 && contacts.columns.ground[contacts.rowOf(entity)] === 1;
}

function isRising(world: World, entity: Entity): boolean {
  const jumps = world.storage(Jump);
  return jumps.rowOf(entity) >= 0 && jumps.columns.rising[jumps.rowOf(entity)] === 1;
}

function isRunning(world: World, entity: Entity): boolean {
  const row = steering(world, entity);
  return row >= 0 && world.storage(MoveInput).columns.run[row] === 1;
}

/** The guards that this plugin gives state machines. */
export const guards = (): Contribution[] => [
  provideGuard('moving', (world, entity) => steering(world, entity) >= 0),
  provideGuard('running', isRunning),
  provideGuard('grounded', isGrounded),
  provideGuard('jumping', isRising),
];
