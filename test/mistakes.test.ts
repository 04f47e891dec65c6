// The slips of a newcomer, across the packages that a whole game uses. Each gets an error that says what to do.
import { collisions, eachTouch, kNearest, overlapping } from '@kinema/collision';
import { createLoop, Position, push, teleport } from '@kinema/movement-core';
import { cutJump, envelopeMovement, Jump, startJump } from '@kinema/movement-envelope';
import { createCamera, tween, tweenObject, tweens } from '@kinema/movement-tween';
import { findPath } from '@kinema/navigation';
import { createReplica, createReplicator, createRollback } from '@kinema/net';
import {
  defineTileMap,
  dropThrough,
  gridOf,
  groundAhead,
  hasRoom,
  terrain,
  TileMap,
  tileAt,
} from '@kinema/terrain';
import { it } from 'vitest';
import { expectRefused } from './support/errors';
import { worldWith } from './support/worlds';

const map = defineTileMap({ tileSize: 16, rows: ['..', '##'] });
const at = { x: 8, y: 8 };
const session = (world) =>
  createRollback(world, { advance: () => world.step(1), players: 2, local: 0, idle: 0 });

function game() {
  const world = worldWith([collisions(), terrain(), envelopeMovement(), tweens()]);
  const [ground, hero, dead] = [
    [TileMap({ map })],
    [Position(), Jump({ height: 40, timeToApex: 0.3 })],
    [],
  ].map((parts) => world.spawn(...parts));
  world.destroy(dead);
  return { world, ground, hero, dead };
}

it.each([
  [({ world }) => kNearest(world, { ...at, count: 2 }, { layer: 'a' }), /go in one object/],
  [({ world }) => overlapping(world, { ...at, within: 5 }), /Give a radius/],
  [({ world, hero }) => eachTouch(world, hero, () => {}), /must be a function/],
  [({ world }) => createReplicator(world, { components: [Position] }).connect(7), /as in \{ player \}/],
  [({ world }) => createReplicator(world), /as in \{ components/],
  [({ world }) => createReplica(world), /as in \{ components/],
  [({ world }) => createRollback(world), /as in \{ advance/],
  [({ world }) => session(world).batch([]), /must be a function/],
  [({ world, hero }) => startJump(world, hero, 40), /as in \{ height/],
  [({ world, hero }) => tween(world, hero, Position, { x: 1 }, 1), /as in \{ duration/],
  [({ world }) => tweenObject(world, { a: 0 }, { a: 1 }, { duration: 1 }), /createMover/],
  [({ world, hero }) => teleport(world, [hero], at), /one entity/],
  [({ world, hero }) => teleport(world, hero, at, false), /as in \{ followers/],
  [({ world, hero }) => push(world, [hero], 1, 1), /one entity/],
  [({ world }) => createLoop(world, { step: 1 / 60 }), /hz/],
  [({ world }) => world.hook(), /as in \{ component/],
  [({ world, ground }) => gridOf(world, ground).watch(), /must be a function/],
  [({ world }) => hasRoom(world, { ...at, width: 4, height: 4 }), /third argument/],
  [() => findPath(map, at, at, 8), /as in \{ radius/],
  [({ hero }) => createCamera().follow(hero, 1), /follows a point/],
  [() => createCamera().follow(undefined, 1), /follows a point/],
  [() => createCamera().follow(at), /seconds/],
  [({ hero }) => createCamera({ target: hero }), /no target/],
])('refuses %s', (slip, advice) => {
  const made = game();
  expectRefused(made.world, 'INVALID_VALUE', () => slip(made), advice);
});

it.each([cutJump, startJump, groundAhead, dropThrough, gridOf, (world, dead) => tileAt(world, at, dead)])(
  'tells a dead entity from one that lacks a component: %#',
  (call) => {
    const { world, dead } = game();
    const bare = world.spawn();
    expectRefused(world, 'DEAD_ENTITY', () => call(world, dead), /not alive/);
    expectRefused(world, 'MISSING_COMPONENT', () => call(world, bare));
  },
);
