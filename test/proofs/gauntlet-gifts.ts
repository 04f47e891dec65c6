// The motions and assets that the gauntlet hands out. The replays under test/fixtures depend on each, and on their order.
import { bulletML, BulletMLEmitter, parseBulletML } from '@kinema/bulletml';
import { definePrefab } from '@kinema/ecs-core';
import { emitters, Formation, Shootable } from '@kinema/emitter';
import { readSvg, scenes } from '@kinema/formats';
import { bezierMovement, BezierPath, splinePath } from '@kinema/movement-bezier';
import {
  Bounds,
  bounds,
  Facing,
  Frozen,
  Knockback,
  knockbacks,
  Lifetime,
  lifetimes,
  Parent,
  Position,
  TimeScale,
  Velocity,
} from '@kinema/movement-core';
import { Envelope, envelopeMovement, Jump } from '@kinema/movement-envelope';
import { Acceleration, Drag, Polar, SpeedLimit } from '@kinema/movement-linear';
import { defineScript, MovementScript, scriptedMovement } from '@kinema/movement-script';
import { sineMovement, SineWave, Wave } from '@kinema/movement-sine';
import { defineMachine, machinePresets, StateMachine, stateMachines } from '@kinema/movement-states';
import { Homing, Orbit, steeringMovement, Trail } from '@kinema/movement-steering';
import { defineRoute, GroupMember, Patrol, PatrolGroup, waypointMovement } from '@kinema/movement-waypoint';

export const motions = [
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
export const machines = [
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
export const arena = { left: 0, top: 0, right: 900, bottom: 600 };

/** Each gives a component, with values drawn from `r`. `other` is some living entity. */
export const gifts = [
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

export const pick = (r, list) => list[Math.floor(r.range(0, list.length))];
