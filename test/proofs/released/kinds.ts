// The kinds of motion that the released checksums were recorded with. Any change here needs a new recording.
import { BulletMLEmitter, parseBulletML } from '@kinema/bulletml';
import { definePrefab } from '@kinema/ecs-core';
import { Formation, Shootable } from '@kinema/emitter';
import { BezierPath, splinePath } from '@kinema/movement-bezier';
import { Bounds, easingNames, Facing, Knockback, Lifetime, Parent, Velocity } from '@kinema/movement-core';
import { Contacts, Envelope, envelopePresets, InputLocked, Jump } from '@kinema/movement-envelope';
import { Acceleration, Drag, Polar, SpeedLimit } from '@kinema/movement-linear';
import { defineScript, MovementScript } from '@kinema/movement-script';
import { SineWave, Wave } from '@kinema/movement-sine';
import { StateMachine } from '@kinema/movement-states';
import { Homing, Orbit, Trail } from '@kinema/movement-steering';
import { defineRoute, GroupMember, Patrol, PatrolGroup } from '@kinema/movement-waypoint';
import { arena, machines, motions, pick } from '../gauntlet-gifts';

export const flip = (r, chance = 0.5) => r.next() < chance;
/** Zeros of both signs, and tiny numbers, are where a shortcut changes a bit. */
export const signed = (r, size) => (flip(r, 0.12) ? pick(r, [0, 0, -0, 1e-12]) : r.range(-size, size));
export const upTo = (r, size) => (flip(r, 0.08) ? 0 : r.range(0, size));
export const sometimes = (r, values, chance = 0.3) => (flip(r, chance) ? values : {});

const points = [0, 0, 90, -70, 180, 40, 60, 110];
const corners = [0, 2, 4, 6].map((i) => ({ x: points[i], y: points[i + 1] }));
export const paths = [
  splinePath(corners),
  splinePath(corners, { closed: true }),
  splinePath(corners, { markers: [0, 0.3, 0.5, 1].map((at) => ({ name: `at ${at}`, at })) }),
];

const script = (...commands) => defineScript({ commands }, { plugins: motions });
const loop = (...commands) => ({ type: 'loop', count: 3, commands });
const seconds = { random: [0.2, 0.9] };
const scripts = easingNames.flatMap((ease) => [
  script(
    loop(
      { type: 'moveBy', x: 90, y: { random: [-50, 50] }, duration: seconds, ease },
      { type: 'wait', duration: 0.1 },
      { type: 'moveTo', x: 300, y: 200, speed: 500, ease },
    ),
  ),
  script(
    { type: 'setVelocity', dx: 20, dy: -0 },
    loop(
      { type: 'moveToward', distance: 50, duration: seconds, ease },
      { type: 'aim', speed: 40 },
      { type: 'accelerate', ax: 30, ay: -20, duration: seconds },
      { type: 'changeSpeed', speed: 70, duration: 0.3 },
    ),
  ),
  script({
    type: 'interruptible',
    signal: 'go',
    resume: true,
    commands: [
      { type: 'moveBy', x: -200, duration: 1.5, ease },
      {
        type: 'parallel',
        commands: [
          { type: 'setVelocity', dx: 0, dy: 30 },
          { type: 'moveBy', x: 70, duration: 0.8, ease },
          { type: 'waitUntil', signal: 'go', timeout: 0.3 },
        ],
      },
      { type: 'followPath', path: paths[ease.length % 3], duration: 0.7, ease },
    ],
    onSignal: [{ type: 'moveBy', y: 25, duration: 0.3, ease }],
  }),
]);

const routes = ['loop', 'pingPong', 'once', 'random'].flatMap((mode, i) =>
  [0, 40].map((z) =>
    defineRoute({
      mode,
      zone: `zone ${i % 2}`,
      points: [
        { x: 300, y: 300 },
        { x: 383, y: 307, z, pause: 0.11, heading: 1 },
        { x: 361, y: 397, z: z / 3, time: 0.9, speed: 200 },
      ],
    }),
  ),
);

const brief = Lifetime({ duration: 0.6 });
const screen = Bounds(arena);
const spark = definePrefab('spark', Velocity({ dx: 400 }), screen, Facing({ toward: 'velocity' }), brief);
export const shots = [
  spark,
  definePrefab('blink', Lifetime({ duration: 0.004 })),
  definePrefab('bare', brief),
  definePrefab('shell', spark, Acceleration({ ay: 300 }), Drag({ rate: 1 })),
  definePrefab('curl', spark, Polar({ turnRate: 2, acceleration: -90 })),
  definePrefab('seeker', spark, Homing({ turnRate: 3 }), Wave({ amplitude: 9, frequency: 11 })),
  definePrefab('swoop', brief, BezierPath({ path: paths[2], duration: 0.5, relative: true })),
  definePrefab('scripted', brief, MovementScript({ script: scripts[46] })),
  definePrefab('splitter', spark, Shootable({ prefab: spark, interval: 0.4, pattern: 'fan', count: 2 })),
];

const ramps = [
  '<changeDirection><direction type="sequence">37</direction><term>25</term></changeDirection>',
  '<changeDirection><direction type="aim">0</direction><term>13</term></changeDirection>',
  '<changeSpeed><speed>$rand*3</speed><term>9+$rand*20</term></changeSpeed>',
  '<accel><horizontal>-1</horizontal><vertical type="relative">1</vertical><term>17</term></accel>',
];
const patterns = [...ramps, ramps.join(''), ''].map((ramp, i) =>
  parseBulletML(`<bulletml><action label="top"><repeat><times>3</times><action>
    <fire><direction type="aim">$rand*40</direction><speed>1+$rank</speed><bullet ${i % 2 ? 'label="b"' : ''}>
      ${ramp && `<action>${ramp}<wait>7</wait>${ramps[(i + 2) % 4]}${i % 3 ? '<wait>19</wait><vanish/>' : ''}</action>`}
    </bullet></fire>${ramp}<wait>14</wait>
  </action></repeat></action>${i === 2 ? `<action label="top2">${ramps[0]}</action>` : ''}</bulletml>`),
);

/** Each gives one component, with values drawn from `r`. `other` is some entity. */
export const kinds = {
  acceleration: (r) => Acceleration({ ax: signed(r, 200), ay: signed(r, 400) }),
  drag: (r) => Drag({ rate: pick(r, [0.7, upTo(r, 3), upTo(r, 30)]) }),
  speedLimit: (r) => SpeedLimit({ speed: upTo(r, 150) }),
  polar: (r) =>
    Polar({
      ...sometimes(r, { speed: signed(r, 90), angle: signed(r, 20) }, 0.7),
      turnRate: signed(r, pick(r, [3, 3, 30])),
      ...sometimes(r, { acceleration: signed(r, 200), minSpeed: -20, maxSpeed: 120 }),
    }),
  sineWave: (r) => SineWave({ centerY: 300, amplitude: upTo(r, 90), frequency: upTo(r, 9) }),
  wave: (r) =>
    Wave({ amplitude: 20, frequency: upTo(r, 9), ...sometimes(r, { angle: signed(r, 3), fadeIn: 0.3 }) }),
  bounds: (r, relativeTo) =>
    Bounds({
      ...pick(r, [arena, { left: 200, right: 400 }, { left: -150, top: -150, right: 150, bottom: 150 }]),
      mode: pick(r, ['destroy', 'wrap', 'bounce', 'clamp']),
      ...sometimes(r, { relativeTo }),
    }),
  facing: (r, target) =>
    Facing({
      angle: signed(r, 9),
      spin: signed(r, 6),
      toward: pick(r, ['nothing', 'velocity', 'velocity', 'target']),
      target,
      ...sometimes(r, { turnRate: upTo(r, 9) }),
    }),
  lifetime: (r) => Lifetime({ duration: upTo(r, 3) }),
  knockback: (r, source) =>
    Knockback({
      speed: upTo(r, 300),
      duration: r.range(0.05, 1),
      ...pick(r, [{ source }, { angle: 1 }, {}]),
    }),
  parent: (r, entity) =>
    Parent({
      entity,
      rotate: flip(r),
      onParentDeath: pick(r, ['release', 'destroy']),
      ...sometimes(r, { x: signed(r, 40), y: signed(r, 40) }),
    }),
  homing: (r, target) =>
    Homing({ target, turnRate: upTo(r, 9), ...sometimes(r, { delay: upTo(r, 0.5), duration: upTo(r, 2) }) }),
  orbit: (r, center) =>
    Orbit({
      ...sometimes(r, { center }, 0.8),
      ...sometimes(r, { centerX: signed(r, 90), centerY: signed(r, 90) }),
      ...sometimes(r, { radius: upTo(r, 90), angle: signed(r, 9) }, 0.7),
      turnRate: signed(r, 6),
      joinTime: upTo(r, 0.5),
    }),
  trail: (r, leader) => Trail({ leader, spacing: upTo(r, 30), joinTime: upTo(r, 0.5) }),
  path: (r) =>
    BezierPath({
      path: pick(r, paths),
      ...pick(r, [{ duration: upTo(r, 2) }, { speed: upTo(r, 600) }]),
      ...sometimes(r, { ease: pick(r, easingNames) }, 0.8),
      ...sometimes(r, { mirrorX: flip(r), rotation: signed(r, 3), scale: 1.5, offsetX: 300 }),
      end: pick(r, ['stop', 'loop', 'pingPong', 'continue']),
      relative: flip(r),
      constantSpeed: flip(r, 0.8),
    }),
  script: (r, target) => MovementScript({ script: pick(r, scripts), target }),
  patrol: (r) => Patrol({ route: pick(r, routes), speed: upTo(r, 400), paused: flip(r, 0.05) }),
  group: (r) => PatrolGroup({ spacing: upTo(r, 20) }),
  member: (r, _, world) =>
    GroupMember({ group: pick(r, [...world.view(PatrolGroup)]) ?? 0, offsetX: signed(r, 9) }),
  envelope: (r) =>
    Envelope({
      ...pick(r, Object.values(envelopePresets)),
      axes: pick(r, ['vector', 'vector', 'separate', 'x', 'y']),
      ...sometimes(r, { deadZone: 0.2, retrigger: pick(r, ['resume', 'restart', 'sustain']) }),
    }),
  jump: (r) =>
    Jump({
      height: r.range(20, 90),
      timeToApex: r.range(0.1, 0.4),
      ...sometimes(r, { terminalSpeed: 300, fallMultiplier: 2, airControl: upTo(r, 1), cut: upTo(r, 1) }),
    }),
  locked: () => InputLocked,
  rider: (r, platform) => Contacts({ ground: flip(r), left: flip(r, 0.2), ceiling: flip(r, 0.2), platform }),
  machine: (r) => StateMachine({ machine: pick(r, machines) }),
  gun: (r, target, _, prefabs = shots) =>
    Shootable({
      prefab: pick(r, prefabs),
      interval: r.range(0.2, 1),
      pattern: pick(r, ['fan', 'ring', 'spiral', 'random']),
      count: r.integer(1, 4),
      aim: pick(r, ['target', 'fixed', 'facing', 'velocity']),
      frame: pick(r, ['world', 'world', 'parent', 'emitter']),
      target,
      ...sometimes(r, { speed: upTo(r, 900), speedSpread: 9, radius: upTo(r, 20), muzzleX: 5 }),
      ...sometimes(r, {
        angle: signed(r, 9),
        burst: 2,
        burstPause: 0.2,
        volleys: 3,
        destroyWhenDone: flip(r),
      }),
    }),
  formation: (r, target, _, prefabs = shots) =>
    Formation({ prefab: pick(r, prefabs), count: 3, interval: upTo(r, 0.3), spacingY: 20, target }),
  bulletML: (r, target, _, prefabs = shots) =>
    BulletMLEmitter({
      pattern: pick(r, patterns),
      prefab: pick(r, prefabs.slice(0, -1)),
      target,
      moves: flip(r),
      ...sometimes(r, { rotation: signed(r, 9), scale: 1.5, repeat: flip(r) }),
    }),
};
