import { Collider, collisions, overlapping, Targeting, Touched } from '@kinema/collision';
import { createWorld, defineComponent, definePrefab, defineTag, enumOf, u32 } from '@kinema/ecs-core';
import { emitters, Shootable } from '@kinema/emitter';
import { hypot, Lifetime, lifetimes, Position, Velocity } from '@kinema/movement-core';
import { defineMachine, StateMachine, stateMachines } from '@kinema/movement-states';
import { defineRoute, Patrol, waypointMovement } from '@kinema/movement-waypoint';
import { Navigate, navigation, Separation, Wander } from '@kinema/navigation';
import { createReplicator } from '@kinema/net';
import { hasRoom, Solid, terrain, TileMap } from '@kinema/terrain';
import { block, map, setDoor, TILE } from './level.js';

/** @import { Entity, World } from '@kinema/ecs-core' */
/** @typedef {{ x: number, y: number }} Input The direction held, from -1 to 1 on each axis. */

export const HZ = 60;
export const VIEW = { width: 960, height: 600 };
const RANGE = 680; // px: beyond the view's corners, so that nothing appears on screen
const PLAYER_SPEED = 170; // px/s
const DOOR_TICKS = 5 * HZ;
const SPAWNS_PER_TICK = 10;

export const Look = defineComponent('Look', {
  kind: enumOf(['player', 'monster', 'guard', 'alert', 'critter', 'shot']),
});
export const Bolt = defineTag('Bolt');
// Its entity has no Position, so it reaches every client.
export const Zone = defineComponent('Zone', { kills: u32(0) });
export const components = [Position, Velocity, Look, Bolt, TileMap, Zone];

/** @param {number} size */
const body = (size) => Solid({ width: size, height: size, topDown: true });
export const playerBody = body(20);

/** @param {Input} input */
export const accepts = (input) =>
  [input?.x, input?.y].every((axis) => typeof axis === 'number' && Math.abs(axis) <= 1);

/** Both ends steer by this, so that the prediction holds. @param {World} world @param {Entity} player @param {Input} input */
export function steer(world, player, { x, y }) {
  const speed = PLAYER_SPEED / Math.max(1, hypot(x, y));
  world.set(player, Velocity, { dx: x * speed, dy: y * speed });
}

const shot = definePrefab(
  'shot',
  Bolt,
  Look({ kind: 'shot' }),
  Velocity({ dx: 520 }),
  Solid({ width: 4, height: 4, mode: 'destroy', topDown: true }),
  Collider({ radius: 3, hits: 'monster', hitsLeft: 1, swept: true }),
  Lifetime({ duration: 1 }),
);
const monster = definePrefab(
  'monster',
  Look({ kind: 'monster' }),
  body(12),
  Separation({ radius: 8 }),
  Collider({ radius: 7, layer: 'monster' }),
);

/** Navigate outranks Patrol, so a guard goes back to its round once the chase ends. @param {Entity} player */
function guardMachine(player) {
  const sees = { type: 'sees', params: { layer: 'player', distance: 240 } };
  const states = {
    patrolling: { id: 'patrolling', always: { target: 'chasing', guard: sees } },
    chasing: {
      override: { Navigate: { target: player, speed: 120, stopDistance: 26 }, Look: { kind: 'alert' } },
      initial: 'seeing',
      states: {
        seeing: { always: { target: 'searching', guard: { not: sees } } },
        searching: { always: { target: 'seeing', guard: sees }, after: { '1.5s': '#patrolling' } },
      },
    },
  };
  return defineMachine({ initial: 'patrolling', states }, { plugins: [navigation()], components: [Look] });
}

export function createServer({ horde = 1000 } = {}) {
  const world = createWorld();
  const plugins = [
    terrain(),
    navigation({ patrols: true }),
    waypointMovement(),
    stateMachines(),
    collisions(),
    emitters(),
    lifetimes(),
  ];
  for (const plugin of plugins) world.use(plugin);
  const random = world.random('spawns');
  const level = world.spawn(TileMap({ map }));
  const zone = world.spawn(Zone());
  const player = world.spawn(
    Look({ kind: 'player' }),
    Position(block(14, 8)),
    Velocity(),
    playerBody,
    Separation({ radius: 11 }),
    Collider({ radius: 10, layer: 'player' }),
    Shootable({ prefab: shot, interval: 0.08, active: false }),
    Targeting({ layer: 'monster', within: 320, inSight: true, switchAt: 1, activates: true }),
  );

  const machine = guardMachine(player);
  for (const [from, to] of [
    [block(8, 4), block(21, 4)],
    [block(8, 12), block(21, 12)],
    [block(4, 6), block(4, 11)],
  ]) {
    const route = defineRoute({
      mode: 'pingPong',
      points: [
        { ...from, pause: 1 },
        { ...to, pause: 1 },
      ],
    });
    world.spawn(
      Look({ kind: 'guard' }),
      Position(from),
      body(20),
      Patrol({ route, speed: 70 }),
      StateMachine({ machine }),
    );
  }

  /** A random free place, or none if the one tried is taken or too near. @param {number} clearance Pixels from the player. */
  function tryPlace(clearance) {
    const at = { x: random.range(0, map.columns * TILE), y: random.range(0, map.rows * TILE) };
    const taken =
      overlapping(world, { ...at, radius: 9 }).length ||
      overlapping(world, { ...at, radius: clearance, layer: 'player' }).length;
    return !taken && hasRoom(world, at, { width: 16, height: 16 }) ? at : undefined;
  }

  for (let critters = 0; critters < 40;) {
    const at = tryPlace(0);
    if (!at) continue;
    world.spawn(Look({ kind: 'critter' }), Position(at), body(10), Wander({ radius: 120, speed: 40 }));
    critters++;
  }

  let monsters = 0;
  let kills = 0;
  /** @param {number} tries */
  function replenish(tries) {
    while (monsters < horde && tries-- > 0) {
      const at = tryPlace(RANGE);
      if (!at) continue;
      world.spawn(monster, Position(at), Navigate({ target: player, speed: 60 }));
      monsters++;
    }
  }
  replenish(horde * 4);

  world.on(Touched, ({ entity, other }) => {
    world.destroy(entity);
    if (!world.isAlive(other)) return;
    world.destroy(other);
    monsters--;
    world.set(zone, Zone, { kills: ++kills });
  });

  const link = createReplicator(world, { components, tolerance: 0.5 }).connect({
    player,
    range: RANGE,
    accepts,
  });

  function step() {
    if (world.tick % DOOR_TICKS === 0) setDoor(world, level, world.tick % (2 * DOOR_TICKS) !== 0);
    replenish(SPAWNS_PER_TICK);
    // With no input the player stands, since the client has predicted no move for this tick.
    steer(world, player, link.input() ?? { x: 0, y: 0 });
    world.step(1 / HZ);
  }

  return { world, player, link, step };
}
