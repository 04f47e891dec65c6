import { required, text, type Contribution } from '@kinema/ecs-core';
import { Contacts, Position, provideGuard, worldPositionOf } from '@kinema/movement-core';
import { tileAt } from './maps/editing';
import { groundAhead } from './queries';
import { Solid } from './solids/solid';

/** The guards that this plugin gives state machines. */
export const guards = (): Contribution[] => [
  provideGuard(
    'kinema/groundAhead',
    (world, entity) => world.has(entity, Solid) && world.has(entity, Position) && groundAhead(world, entity),
  ),
  provideGuard('kinema/atWall', (world, entity) => {
    const { left = false, right = false } = world.get(entity, Contacts) ?? {};
    return left || right;
  }),
  provideGuard(
    'kinema/inTile',
    (world, entity, { kind }) => tileAt(world, worldPositionOf(world, entity))?.kind === kind,
    {
      kind: required(text()),
    },
  ),
];
