import { Collider, collisions, Touched } from '@kinema/collision';
import { createWorld, defineResource } from '@kinema/ecs-core';
import { Frozen, Position, teleport, Velocity } from '@kinema/movement-core';
import {
  Climb,
  climbing,
  Dash,
  Envelope,
  envelopeMovement,
  envelopePresets,
  Jump,
  MoveInput,
  startJump,
  WallJump,
  WallSlide,
} from '@kinema/movement-envelope';
import { sineMovement, Wave } from '@kinema/movement-sine';
import { Follow, Shake, tweens } from '@kinema/movement-tween';
import { defineRoute, Patrol, waypointMovement } from '@kinema/movement-waypoint';
import {
  defineTileMap,
  dropThrough,
  Impact,
  Platform,
  setTile,
  Solid,
  terrain,
  TileMap,
} from '@kinema/terrain';
import { HEIGHT, rows, TILE, WIDTH } from './level.js';

/** @import { ComponentValue, Entity } from '@kinema/ecs-core' */
/** @typedef {{ x: number, y: number, jump: boolean, dash: boolean }} Input */
/** @typedef {ReturnType<typeof createGame>} Game */

export const HZ = 60;
export const VIEW = { width: 400, height: 208 };
const BODY = { width: 10, height: 14 };

// A resource rather than variables, so that a snapshot of the world holds the whole game.
const Progress = defineResource('Progress', {
  state: 'playing',
  coins: 0,
  deaths: 0,
  respawn: { x: 0, y: 0 },
});

/** @type {(layer: string, width: number, height: number, offsetY?: number) => ComponentValue} */
const box = (layer, width, height, offsetY = 0) => Collider({ shape: 'box', layer, width, height, offsetY });

const moves = [
  Velocity(),
  Envelope({ ...envelopePresets.walk, attackPeak: 130 }),
  Jump({ height: 52, timeToApex: 0.35, cut: 0.4, coyoteTime: 0.1, terminalSpeed: 360 }),
  WallSlide({ speed: 60 }),
  WallJump({ speed: 150, height: 40, lockTime: 0.25 }),
  Dash({ speed: 360, duration: 0.16, cooldown: 0.3, axes: 'x' }),
  Climb({ speed: 70 }),
];

/** What each of the level's characters spawns. @type {Record<string, (x: number, y: number) => ComponentValue[]>} */
const things = {
  '@': () => [
    ...moves,
    MoveInput(),
    Solid(BODY),
    Collider({ shape: 'box', ...BODY, layer: 'hero', hits: 'enemy coin spikes spring checkpoint goal' }),
  ],
  e: () => [
    box('enemy', 14, 12, 2),
    Solid({ width: 14, height: TILE, turnsAt: 'ledges' }),
    Velocity({ dx: -30 }),
  ],
  o: (x) => [box('coin', 8, 8), Wave({ amplitude: 2, frequency: 4, phase: x / TILE, angle: 0 })],
  '^': () => [box('spikes', 12, 8, 4)],
  S: () => [box('spring', 14, 6, 5)],
  C: () => [box('checkpoint', 4, 5 * TILE, -2 * TILE)],
  G: () => [box('goal', 4, 3 * TILE, -TILE)],
  L: (x, y) => {
    const points = [
      { x, y, pause: 0.6 },
      { x: x + 7 * TILE, y, pause: 0.6 },
    ];
    return [
      Platform({ width: 3 * TILE, height: TILE }),
      Patrol({ route: defineRoute({ points, mode: 'pingPong' }), speed: 50 }),
    ];
  },
};

export function createGame() {
  const world = createWorld()
    .use(envelopeMovement())
    .use(climbing())
    .use(terrain())
    .use(collisions())
    .use(sineMovement())
    .use(waypointMovement())
    .use(tweens());
  const progress = () => world.resource(Progress);

  let hero = 0;
  const ground = rows.map((row, r) =>
    row.replace(/./g, (symbol, c) => {
      if (!things[symbol]) return symbol;
      const at = { x: (c + 0.5) * TILE, y: (r + 0.5) * TILE };
      const entity = world.spawn(Position(at), ...things[symbol](at.x, at.y));
      if (symbol === '@') [hero, progress().respawn] = [entity, at];
      return '.';
    }),
  );
  const map = world.spawn(
    TileMap({
      map: defineTileMap({
        tileSize: TILE,
        rows: ground,
        tiles: {
          B: { shape: 'solid', kind: 'block' },
          H: { kind: 'ladder' },
          T: { shape: 'oneWay', kind: 'ladder' },
        },
      }),
    }),
  );
  const camera = world.spawn(
    Position(progress().respawn),
    Follow({
      target: hero,
      deadWidth: 64,
      deadHeight: 64,
      ...VIEW,
      left: 0,
      top: 0,
      right: WIDTH,
      bottom: HEIGHT,
    }),
  );

  /** @param {Entity} entity */
  const placeOf = (entity) => /** @type {{ x: number, y: number }} */ (world.get(entity, Position));

  function die() {
    progress().state = 'dead';
    progress().deaths++;
    world.add(hero, Frozen({ duration: 0.6 }));
    world.add(camera, Shake({ amplitude: 6, duration: 0.5 }));
  }

  function revive() {
    progress().state = 'playing';
    world.add(hero, ...moves); // Fresh ones, so that no dash or fall outlives the hero.
    teleport(world, hero, progress().respawn);
  }

  world.on(Impact, ({ entity, kind, normalY, column, row }) => {
    if (entity === hero && kind === 'block' && normalY > 0) setTile(world, map, column, row, '.');
  });

  world.on(Touched, ({ other }) => {
    if (progress().state !== 'playing') return;
    switch (world.get(other, Collider)?.layer) {
      case 'coin':
        progress().coins++;
        return world.destroy(other);
      case 'enemy':
        // Not the touch's normal, which points sideways when the hero lands on a corner.
        if (placeOf(hero).y > placeOf(other).y - 2) return die();
        world.destroy(other);
        return startJump(world, hero, { needsButton: true });
      case 'spikes':
        return die();
      case 'spring':
        return startJump(world, hero, { height: 136, full: true });
      case 'checkpoint':
        progress().respawn = placeOf(other);
        return;
      case 'goal':
        progress().state = 'won';
        world.add(hero, Frozen());
    }
  });

  /** Plays one tick. @param {Input} input */
  function tick(input) {
    if (progress().state === 'dead' && !world.has(hero, Frozen)) revive();
    if (progress().state === 'playing') {
      world.set(hero, MoveInput, input);
      if (input.y > 0) dropThrough(world, hero);
      if (placeOf(hero).y > HEIGHT + TILE) die();
    }
    world.step(1 / HZ);
  }

  return { world, hero, map, camera, tick, progress, placeOf };
}
