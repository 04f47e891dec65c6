// One game that uses every plugin together, with a system that meddles at random. It imports nothing of its host, so
// that it runs in every engine. The replays under test/fixtures were recorded with it: add to it only behind an option.
import { BulletMLFinished } from '@kinema/bulletml';
import { createWorld, definePlugin, defineResource, defineTag, KinemaError } from '@kinema/ecs-core';
import { EmitterFinished, Fired } from '@kinema/emitter';
import { readScene, spawnScene } from '@kinema/formats';
import { PathFinished, PathLooped, PathMarkerPassed } from '@kinema/movement-bezier';
import { Bounds, Lifetime, MotionStopped, Position, Stage, Velocity } from '@kinema/movement-core';
import { Contacts, Jumped, MoveInput } from '@kinema/movement-envelope';
import { MovementScript, ScriptEmitted, ScriptFinished, signal } from '@kinema/movement-script';
import { Wave } from '@kinema/movement-sine';
import { send, StateEntered, StateExited, StateMachine } from '@kinema/movement-states';
import { TargetLost } from '@kinema/movement-steering';
import { PatrolFinished, setZoneInterval, WaypointLeft, WaypointReached } from '@kinema/movement-waypoint';
import { addedEvents, additionsFor } from './gauntlet-additions';
import { arena, gifts, machines, motions, pick } from './gauntlet-gifts';

const Subject = defineTag('Subject');
const Hero = defineTag('Hero');
/** The events so far, counted and hashed, so that a checksum covers them too. */
export const Heard = defineResource('Heard', { hash: 0, counts: {} });
const firstEvents = [
  BulletMLFinished,
  EmitterFinished,
  Fired,
  PathFinished,
  PathLooped,
  PathMarkerPassed,
  Jumped,
  ScriptEmitted,
  ScriptFinished,
  StateEntered,
  StateExited,
  TargetLost,
  PatrolFinished,
  WaypointLeft,
  WaypointReached,
];

export const events = [...firstEvents, ...addedEvents];

function meddle(world) {
  const r = world.random('meddling');
  const subjects = [...world.view(Subject)];
  const [e, other] = [pick(r, subjects), pick(r, subjects)];
  const roll = r.next();
  try {
    if (subjects.length < 40) world.spawn(Subject, gifts[1](r), Lifetime({ duration: r.range(2, 20) }));
    if (!e || !other || roll > 0.6) return;
    const gift = pick(r, gifts)(r, other, world);
    if (roll < 0.4) world.add(e, gift);
    else if (roll < 0.47) world.remove(e, gift.component === Position ? Velocity : gift.component);
    else if (roll < 0.5) world.set(e, Position, { x: r.range(0, 900) });
    else if (roll < 0.53 && world.has(e, Wave))
      world.set(e, Wave, { amplitude: r.range(0, 50), frequency: 3 });
    else if (roll < 0.56) for (const each of world.view(MovementScript)) signal(world, each, 'go');
    else if (roll < 0.59)
      for (const each of world.view(StateMachine)) send(world, each, pick(r, ['HIT', 'MUSHROOM', 'ATTACK']));
    else setZoneInterval(world, `zone ${r.integer(0, 1)}`, pick(r, [0, 0, -1, 0.35]));
  } catch (error) {
    // Some draws are mistakes, such as a cycle of parents. Being refused is part of the game.
    if (!(error instanceof KinemaError) || error.code === 'LIMIT_EXCEEDED') throw error;
  }
}

function land(world) {
  world.view(Position, Contacts).each((entity, position) => {
    if (position.y < 500) return;
    position.y = 500;
    world.set(entity, Contacts, { ground: true });
  });
}

export const plugins = [
  ...motions,
  definePlugin({
    name: 'gauntlet',
    systems: [
      { name: 'land', stage: Stage.resolve, run: land },
      { name: 'meddle early', stage: Stage.control - 1, run: meddle },
      { name: 'meddle late', stage: Stage.resolve, run: meddle },
    ],
  }),
  additionsFor(Subject),
];

/** A world with the game's plugins and handlers, and no entities: ready for `restore`. */
export function emptyGauntlet(options = {}, order = plugins) {
  const world = order.reduce((made, plugin) => made.use(plugin), createWorld(options));
  [...firstEvents, MotionStopped, ...addedEvents].forEach((type, index) =>
    world.on(type, ({ entity }) => {
      const heard = world.resource(Heard);
      heard.hash = Math.imul(heard.hash ^ entity, 31) + index + Math.floor(entity / 0x100000000);
      heard.counts[type.name] = (heard.counts[type.name] ?? 0) + 1;
    }),
  );
  return world;
}

const opening = readScene(`{
  "routes": { "watch": { "zone": "zone 0", "points": [{ "x": 20, "y": 20 }, { "x": 130, "y": 70 }] } },
  "entities": [
    { "id": "camera", "components": { "Position": {}, "Wave": { "amplitude": 40, "angle": "30deg" } } },
    { "id": "watch", "components": { "Patrol": { "route": "watch", "speed": 40 }, "PatrolGroup": { "spacing": 9 } } },
    { "count": 3, "components": { "GroupMember": { "group": "watch" } } },
    { "at": 2.345, "components": { "Parent": { "entity": "camera", "x": 9, "y": 9 }, "Polar": { "speed": 30, "turnRate": 1 } } },
    { "at": 99.9, "components": { "Position": {}, "Velocity": { "dx": 1 } } }
  ]
}`);

export function gauntlet(options = {}, order = plugins) {
  const world = emptyGauntlet(options, order);
  spawnScene(world, opening);
  world.spawn(
    Hero,
    Position({ x: 400, y: 500 }),
    StateMachine({ machine: machines[0] }),
    Bounds({ ...arena, mode: 'clamp' }),
  );
  world.flush();
  return world;
}

/** What the player does at a tick. Some ticks are long, so that much happens inside one. */
export const inputAt = (tick) => ({
  x: (Math.floor(tick / 37) % 3) - 1,
  jump: tick % 53 < 20,
  dt: tick % 97 === 0 ? 0.21 : 1 / 60,
});

export function advance(world, { dt, ...input }) {
  for (const entity of world.view(MoveInput)) world.set(entity, MoveInput, input);
  if (world.tick % 5 === 0) meddle(world);
  world.step(dt);
}

export function play(world, ticks, afterStep = () => {}) {
  for (let i = 0; i < ticks; i++) {
    advance(world, inputAt(world.tick));
    afterStep(world);
  }
  return world;
}
