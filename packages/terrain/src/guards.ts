import { enumOf, required, text, type Contribution } from '@kinema/ecs-core';
import { Contacts, Position, provideGuard, worldPositionOf } from '@kinema/movement-core';
import { tileAt } from './maps/editing';
import { groundAhead } from './queries';
import { Solid } from './solids/solid';

/** Pixels. Feet that stand on a tile are not in it. */
const HAIR = 0.01;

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
    (world, entity, { kind, at }) => {
      const { x, y } = worldPositionOf(world, entity);
      const down = at === 'feet' ? (world.get(entity, Solid)?.height ?? 0) / 2 - HAIR : 0;
      return tileAt(world, { x, y: y + down })?.kind === kind;
    },
    {
      kind: required(text()),
      at: enumOf(['centre', 'feet']),
    },
  ),
];
