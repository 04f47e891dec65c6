// One game that uses every plugin together, with a system that meddles at random. It imports nothing of its host, so
// that it runs in every engine. The replays under test/fixtures were recorded with it: add to it only behind an option.
import { bulletML, BulletMLEmitter, BulletMLFinished, parseBulletML } from '@kinema/bulletml';
import {
  createWorld,
  definePlugin,
  definePrefab,
  defineResource,
  defineTag,
  KinemaError,
} from '@kinema/ecs-core';
import { EmitterFinished, emitters, Fired, Formation, Shootable } from '@kinema/emitter';
import { readScene, readSvg, scenes, spawnScene } from '@kinema/formats';
import {
  bezierMovement,
  BezierPath,
  PathFinished,
  PathLooped,
  PathMarkerPassed,
  splinePath,
} from '@kinema/movement-bezier';
import {
  Bounds,
  bounds,
  Facing,
  Frozen,
  Knockback,
  knockbacks,
  Lifetime,
  lifetimes,
  MotionStopped,
  Parent,
  Position,
  Stage,
  TimeScale,
  Velocity,
} from '@kinema/movement-core';
import { Contacts, Envelope, envelopeMovement, Jump, Jumped, MoveInput } from '@kinema/movement-envelope';
import { Acceleration, Drag, Polar, SpeedLimit } from '@kinema/movement-linear';
import {
  defineScript,
  MovementScript,
  scriptedMovement,
  ScriptEmitted,
  ScriptFinished,
  signal,
} from '@kinema/movement-script';
import { sineMovement, SineWave, Wave } from '@kinema/movement-sine';
import {
  defineMachine,
  machinePresets,
  send,
  StateEntered,
  StateExited,
  StateMachine,
  stateMachines,
} from '@kinema/movement-states';
import { Homing, Orbit, steeringMovement, TargetLost, Trail } from '@kinema/movement-steering';
import {
  defineRoute,
  GroupMember,
  Patrol,
  PatrolFinished,
  PatrolGroup,
  setZoneInterval,
  WaypointLeft,
  waypointMovement,
  WaypointReached,
} from '@kinema/movement-waypoint';

const motions = [
  sineMovement,
  scriptedMovement,
  bezierMovement,
  steeringMovement,
  envelopeMovement,
  stateMachines,
  waypointMovement,
  emitters,
  bulletML,
  lifetimes,
  bounds,
  knockbacks,
  scenes,
].map((make) => make());
const context = { plugins: motions };

const Subject = defineTag('Subject');
const Hero = defineTag('Hero');
/** The events so far, counted and hashed, so that a checksum covers them too. */
export const Heard = defineResource('Heard', { hash: 0, counts: {} });
export const events = [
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

const [arc] = readSvg(
  '<svg><path transform="rotate(17) skewX(9)" d="M90 80A120 70 25 1 1 300 240Q420 90 500 300"/></svg>',
);
const spline = splinePath(
  [
    { x: 0, y: 0 },
    { x: 90, y: -70 },
    { x: 180, y: 40 },
    { x: 60, y: 110 },
  ],
  { markers: [{ name: 'half', at: 0.5 }] },
);
const routes = ['loop', 'pingPong', 'once', 'random'].map((mode, i) =>
  defineRoute({
    mode,
    zone: `zone ${i % 2}`,
    points: [
      { x: 300, y: 300 },
      { x: 383, y: 307, pause: 0.31, heading: 1 },
      { x: 361, y: 397, z: 11, time: 1.7 },
    ],
  }),
);
const spark = definePrefab('spark', Velocity({ dx: 140 }), Drag({ rate: 0.7 }), Lifetime({ duration: 0.9 }));
const seeker = definePrefab(
  'seeker',
  Velocity({ dx: 90 }),
  Homing({ turnRate: 2, delay: 0.1 }),
  Wave({ amplitude: 9, frequency: 11 }),
  Shootable({ prefab: spark, interval: 0.6, delay: 0.3 }),
  Lifetime({ duration: 1.3 }),
);
const swooper = definePrefab(
  'swooper',
  BezierPath({ path: spline, duration: 1.1, relative: true, end: 'continue' }),
  Lifetime({ duration: 1.5 }),
);
const scripts = [
  [
    { type: 'moveTo', x: { random: [100, 700] }, y: 200, speed: 310, ease: 'easeInOutElastic' },
    { type: 'emit', name: 'there', value: 1 },
    {
      type: 'parallel',
      commands: [
        { type: 'followPath', path: spline, duration: 0.9, relative: true },
        { type: 'accelerate', ax: 30, ay: -20, duration: 0.5 },
      ],
    },
    { type: 'aim', speed: 60 },
    { type: 'changeSpeed', speed: 10, duration: 0.4 },
  ],
  [
    {
      type: 'interruptible',
      signal: 'go',
      resume: true,
      commands: [
        {
          type: 'loop',
          count: 4,
          commands: [
            { type: 'moveBy', x: 40, y: -9, duration: 0.37, ease: 'easeOutExpo' },
            { type: 'fire', prefab: spark, pattern: 'ring', count: 3 },
            { type: 'moveToward', distance: 30, speed: 90 },
          ],
        },
      ],
      onSignal: [
        { type: 'moveBy', y: 25, speed: 70 },
        { type: 'waitUntil', signal: 'go', timeout: 0.3 },
      ],
    },
  ],
].map((commands) => defineScript({ commands }, context));
const machines = [
  machinePresets.platformer,
  machinePresets.topDown,
  {
    initial: 'calm',
    states: {
      calm: { after: { '0.43s': 'wild' }, add: { Wave: { amplitude: 12 } } },
      wild: { after: { '270ms': 'calm' }, on: { HIT: 'calm' }, add: { Polar: { speed: 50, turnRate: 3 } } },
    },
  },
].map((data) => defineMachine(data, context));
const pattern = parseBulletML(`<bulletml><action label="top"><repeat><times>4</times><action>
  <fire><direction type="aim">$rand*40-20</direction><speed>1+$rank</speed><bullet label="seed"><action>
    <changeDirection><direction type="aim">0</direction><term>13</term></changeDirection>
    <accel><vertical>1</vertical><term>9</term></accel><wait>21</wait><fire><bullet/></fire><vanish/>
  </action></bullet></fire><changeSpeed><speed>0.4</speed><term>7</term></changeSpeed><wait>11</wait>
</action></repeat></action></bulletml>`);
const shortLived = definePrefab('short-lived', Lifetime({ duration: 1.2 }));
const arena = { left: 0, top: 0, right: 900, bottom: 600 };

/** Each gives a component, with values drawn from `r`. `other` is some living entity. */
const gifts = [
  (r) => Velocity({ dx: r.range(-90, 90), dy: r.range(-90, 90) }),
  (r) => Position({ x: r.range(0, 900), y: r.range(0, 600) }),
  (r) => Acceleration({ ay: r.range(-50, 200) }),
  (r) => Drag({ rate: r.range(0, 2) }),
  (r) => SpeedLimit({ speed: r.range(20, 200) }),
  (r) => Polar({ speed: r.range(0, 90), turnRate: r.range(-3, 3), acceleration: 9, maxSpeed: 120 }),
  (r) => SineWave({ centerY: 300, amplitude: r.range(0, 90), frequency: r.range(0, 9), phase: r.next() }),
  (r) =>
    Wave({
      shape: pick(r, ['sine', 'triangle', 'sawtooth', 'square']),
      amplitude: 20,
      frequency: r.range(1, 9),
      fadeIn: 0.3,
    }),
  (r) => Wave({ amplitude: 30, frequency: r.range(1, 9), angle: r.range(-3, 3) }),
  (r) =>
    BezierPath({
      path: pick(r, [arc, spline]),
      speed: r.range(150, 600),
      end: pick(r, ['stop', 'loop', 'pingPong', 'continue']),
    }),
  (r) =>
    BezierPath({
      path: spline,
      duration: r.range(0.3, 2),
      relative: true,
      ease: 'easeInOutBack',
      angle: r.next(),
      constantSpeed: r.next() < 0.5,
    }),
  (r, target) => MovementScript({ script: pick(r, scripts), target }),
  (r) => Patrol({ route: pick(r, routes), speed: r.range(80, 400) }),
  (r) => PatrolGroup({ spacing: r.range(0, 20) }),
  (r, _, world) => GroupMember({ group: pick(r, [...world.view(PatrolGroup)]) ?? 0, offsetX: 9 }),
  (r, target) => Homing({ target, turnRate: r.range(1, 4), duration: 3 }),
  (r, center) => Orbit({ center, radius: r.range(9, 90), turnRate: r.range(-3, 3) }),
  (r, leader) => Trail({ leader, spacing: r.range(5, 30) }),
  (r, target) =>
    Shootable({
      prefab: pick(r, [spark, seeker]),
      interval: 0.07,
      burst: 3,
      burstPause: 0.41,
      volleys: 7,
      pattern: pick(r, ['single', 'random', 'spiral']),
      spread: 1,
      speedSpread: 9,
      target,
      frame: pick(r, ['world', 'parent', 'emitter']),
    }),
  (r) => Formation({ prefab: swooper, count: 3, interval: r.range(0.1, 0.3), spacingY: 20 }),
  (r, target) =>
    BulletMLEmitter({ pattern, target, rank: r.next(), moves: r.next() < 0.5, prefab: shortLived }),
  (r) => StateMachine({ machine: pick(r, machines) }),
  (r) => Envelope({ attackInitial: 9, attackRate: r.range(90, 900), attackPeak: 150, releaseRate: 300 }),
  (r) => Jump({ height: r.range(20, 90), timeToApex: 0.3, terminalSpeed: 300 }),
  (r, source) => Knockback({ speed: r.range(0, 300), source }),
  (r, target) =>
    Facing({ spin: r.next(), toward: pick(r, ['nothing', 'velocity', 'target']), target, turnRate: 4 }),
  (r, entity) => Parent({ entity, rotate: r.next() < 0.5, onParentDeath: pick(r, ['release', 'destroy']) }),
  (r) => Bounds({ ...arena, mode: pick(r, ['wrap', 'bounce', 'clamp', 'destroy']) }),
  (r) => Frozen({ duration: r.range(0, 0.8) }),
  (r) => TimeScale({ factor: r.range(0.3, 1.7) }),
];

const pick = (r, list) => list[Math.floor(r.range(0, list.length))];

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
];

/** A world with the game's plugins and handlers, and no entities: ready for `restore`. */
export function emptyGauntlet(options = {}, order = plugins) {
  const world = order.reduce((made, plugin) => made.use(plugin), createWorld(options));
  [...events, MotionStopped].forEach((type, index) =>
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
