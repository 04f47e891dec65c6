// The rules. All progress lives in the world, because a rollback restores nothing else.
import { Collider, collisions, eachTouch, Touched } from '@kinema/collision';
import { createWorld, defineEvent, defineResource } from '@kinema/ecs-core';
import { cancelShots, emitters, Fired, Shootable } from '@kinema/emitter';
import { bezierMovement } from '@kinema/movement-bezier';
import {
  Bounds,
  bounds,
  childrenOf,
  hypot,
  Parent,
  Phase,
  Position,
  Velocity,
  worldPositionOf,
} from '@kinema/movement-core';
import { steeringMovement } from '@kinema/movement-steering';
import { Shake, tween, TweenEnded, tweens } from '@kinema/movement-tween';
import {
  Boss,
  boss,
  bossHover,
  Bullet,
  cannon,
  Enemy,
  GRAZE_RADIUS,
  Grazed,
  HEIGHT,
  launcher,
  Look,
  phases,
  Pickup,
  pickup,
  Ship,
  waves,
  WIDTH,
} from './content.js';

/** @import { Entity, EventType, World } from '@kinema/ecs-core' */
/** @typedef {{ x: number, y: number, focus: boolean, fire: boolean }} Input `x` and `y` are -1, 0 or 1. */

export const HZ = 60;
const SPEED = 240,
  FOCUS_SPEED = 100,
  SAFE_TICKS = 3 * HZ,
  BOSS_TICK = 13 * HZ;
/** @type {Input} */
export const IDLE = { x: 0, y: 0, focus: false, fire: false };
export const Game = defineResource('Game', { score: 0, camera: 0, outcome: '' });

const CUES = {
  shot: { points: 0, shake: 0 },
  graze: { points: 10, shake: 0 },
  pickup: { points: 50, shake: 0 },
  kill: { points: 100, shake: 2 },
  hit: { points: 0, shake: 10 },
  phase: { points: 5000, shake: 14 },
};
/** Something to be heard. Listen with `session.onConfirmed`: `world.on` hears it again in each rollback.
 * @type {EventType<{ name: keyof typeof CUES }>} */
export const Cue = defineEvent('Cue');

/** @param {World} world @param {keyof typeof CUES} name */
function cue(world, name) {
  const game = world.resource(Game),
    { points, shake } = CUES[name];
  game.score += points;
  if (shake) world.add(game.camera, Shake({ amplitude: shake }));
  world.emit(Cue, { name });
}

export function createGame() {
  const world = createWorld({ seed: 1 })
    .use(bounds())
    .use(collisions())
    .use(emitters())
    .use(bezierMovement())
    .use(steeringMovement())
    .use(tweens());
  world.resource(Game).camera = world.spawn(Position());
  ['deepskyblue', 'lime'].forEach((color, player) => {
    const ship = world.spawn(
      Ship({ player }),
      Look({ radius: 9, color }),
      cannon,
      Position({ x: 180 + 120 * player, y: 560 }),
      Velocity(),
      Collider({ radius: 2, layer: 'ship', hits: 'bullet enemy' }),
      Bounds({ left: 10, top: 10, right: WIDTH - 10, bottom: HEIGHT - 10, mode: 'clamp' }),
    );
    // An entity has one collider and one gun, so a child carries the graze box and the missiles.
    world.spawn(
      Parent({ entity: ship, x: 0, y: 0 }),
      Collider({ radius: GRAZE_RADIUS, hits: 'bullet pickup' }),
      launcher,
    );
  });
  for (const wave of waves) world.spawn(Position(), wave);

  world.on(Fired, ({ entity }) => world.has(entity, Ship) && cue(world, 'shot'));
  world.on(TweenEnded, ({ entity }) => world.has(entity, Boss) && world.add(entity, bossHover));
  world.on(Touched, ({ entity, other }) => {
    if (!world.isAlive(entity) || world.has(entity, Ship)) return;
    if (world.has(entity, Parent)) brush(world, other);
    else hurtEnemy(world, other, entity);
  });
  // `Touched` comes only as a touch begins, and would spare a ship that is inside the boss when its safe time ends.
  const run = () => eachTouch(world, (entity, other) => hurtShip(world, entity, other));
  return world.use({ name: 'shooter/damage', systems: [{ name: 'hurt ships', stage: Phase.hits, run }] });
}

/** @param {World} world @param {Entity} entity @param {Entity} cause */
function hurtShip(world, entity, cause) {
  const ship = world.get(entity, Ship);
  if (!ship || ship.safeTicks > 0) return;
  if (world.has(cause, Bullet)) world.destroy(cause);
  cue(world, 'hit');
  if (ship.lives > 1) world.set(entity, Ship, { lives: ship.lives - 1, safeTicks: SAFE_TICKS });
  else world.destroy(entity);
  if (world.view(Ship).size === 0) world.resource(Game).outcome ||= 'Game over';
}

/** Something has entered a graze box. @param {World} world @param {Entity} thing */
function brush(world, thing) {
  if (world.has(thing, Pickup)) {
    world.destroy(thing);
    cue(world, 'pickup');
  } else if (world.has(thing, Bullet) && !world.has(thing, Grazed)) {
    world.add(thing, Grazed); // or a ship could farm one bullet by moving in and out
    cue(world, 'graze');
  }
}

/** @param {World} world @param {Entity} entity @param {Entity} shot */
function hurtEnemy(world, entity, shot) {
  world.destroy(shot); // It has spent its one hit, even if its target has just died.
  const enemy = world.get(entity, Enemy);
  if (!enemy) return;
  if (enemy.health > 1) return world.set(entity, Enemy, { health: enemy.health - 1 });
  world.spawn(pickup, Position(worldPositionOf(world, entity)));
  const phase = world.get(entity, Boss)?.phase;
  cue(world, phase === undefined ? 'kill' : 'phase');
  if (phase === undefined) world.destroy(entity);
  else startPhase(world, entity, phase + 1);
}

/** @param {World} world @param {Entity} entity @param {number} phase */
function startPhase(world, entity, phase) {
  for (const gun of childrenOf(world, entity)) {
    cancelShots(world, gun);
    world.destroy(gun);
  }
  if (phase === phases.length) {
    world.resource(Game).outcome ||= 'Stage clear';
    return void world.destroy(entity);
  }
  world.set(entity, Boss, { phase });
  world.set(entity, Enemy, { health: phases[phase].health });
  for (const gun of phases[phase].guns) world.spawn(Parent({ entity, x: 0, y: 0 }), ...gun);
}

/** Diagonals are no faster than straight lines. @param {Input} input */
export function velocityOf({ x, y, focus }) {
  const speed = (focus ? FOCUS_SPEED : SPEED) / (hypot(x, y) || 1);
  return { dx: x * speed, dy: y * speed };
}

/** Runs one tick. @param {World} world @param {Input[]} inputs */
export function advance(world, inputs) {
  world.view(Ship).each((entity, ship) => {
    const input = inputs[ship.player];
    if (ship.safeTicks > 0) ship.safeTicks--;
    world.set(entity, Velocity, velocityOf(input));
    world.set(entity, Shootable, { active: input.fire, spread: input.focus ? 0.06 : 0.3 });
    for (const pod of childrenOf(world, entity)) world.set(pod, Shootable, { active: input.fire });
  });
  if (world.tick === BOSS_TICK) {
    const entity = world.spawn(boss);
    tween(world, entity, Position, { y: 150 }, { duration: 1.5, ease: 'easeOutCubic' });
    startPhase(world, entity, 0);
  }
  world.step(1 / HZ);
}
