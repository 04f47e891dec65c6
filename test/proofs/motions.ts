// Every kind of motion, as the combination suite meets it.
import { bulletML, BulletMLEmitter, parseBulletML } from '@kinema/bulletml';
import { Collider, collisions, Targeting } from '@kinema/collision';
import { definePrefab } from '@kinema/ecs-core';
import { emitters, Shootable } from '@kinema/emitter';
import { bezierMovement, BezierPath, cubicPath } from '@kinema/movement-bezier';
import { DriverPriority, Knockback, knockbacks, Position, Velocity } from '@kinema/movement-core';
import { Envelope, envelopeMovement, Jump, MoveInput } from '@kinema/movement-envelope';
import { Acceleration, Drag, linearMovement, Polar } from '@kinema/movement-linear';
import { defineScript, MovementScript, scriptedMovement } from '@kinema/movement-script';
import { sineMovement, SineWave, Wave } from '@kinema/movement-sine';
import { defineMachine, StateMachine, stateMachines } from '@kinema/movement-states';
import { Homing, Orbit, Seek, steeringMovement, Trail } from '@kinema/movement-steering';
import { defineTween, Tween, tweens } from '@kinema/movement-tween';
import { Navigate, navigation } from '@kinema/navigation';
import { Platform, Solid, terrain } from '@kinema/terrain';
import { defineRoute, GroupMember, Patrol, PatrolGroup, waypointMovement } from '@kinema/movement-waypoint';

export const plugins = [
  linearMovement,
  sineMovement,
  scriptedMovement,
  bezierMovement,
  steeringMovement,
  envelopeMovement,
  stateMachines,
  waypointMovement,
  emitters,
  bulletML,
  knockbacks,
  collisions,
  terrain,
  navigation,
  tweens,
].map((make) => make());

const path = cubicPath({ x: 0, y: 0 }, { x: 90, y: 0 }, { x: 0, y: 120 }, { x: 150, y: 90 });
const route = defineRoute({
  points: [
    { x: 31, y: 0, pause: 0.13 },
    { x: 31, y: 47, z: 5 },
    { x: -9, y: 20 },
  ],
});
const script = defineScript({
  commands: [
    {
      type: 'loop',
      commands: [
        { type: 'moveBy', x: 37, y: 11, speed: 90 },
        { type: 'wait', duration: 0.11 },
        { type: 'moveBy', y: -23, duration: 0.47, ease: 'easeInOutSine' },
      ],
    },
  ],
});
const pattern =
  parseBulletML(`<bulletml><action label="top"><changeSpeed><speed>1.5</speed><term>20</term></changeSpeed>
  <changeDirection><direction type="sequence">2</direction><term>300</term></changeDirection><wait>400</wait></action></bulletml>`);
const machine = defineMachine(
  {
    initial: 'east',
    states: {
      east: { add: { Velocity: { dx: 60 } }, after: { '0.7s': 'south' } },
      south: { add: { Velocity: { dy: 60 } }, after: { '0.4s': 'east' } },
    },
  },
  { plugins },
);
const swing = defineTween(
  {
    component: 'Position',
    to: { x: 70, y: -30 },
    relative: true,
    duration: 1.83,
    ease: 'easeInOutSine',
    yoyo: true,
    repeat: -1,
  },
  { plugins },
);
const shot = definePrefab('shot', Velocity({ dx: 50 }));

/**
 * `values(helper)` gives the components; `helper` spawns another entity that the motion needs, which shares its fate.
 * `reacts` marks a motion that is exact only at a fixed step, and `follows` one that cannot move without its helper.
 */
export const motions = [
  { name: 'velocity', plugin: 'movement-linear', values: () => [Velocity({ dx: 70, dy: -20 })] },
  {
    name: 'forces',
    plugin: 'movement-linear',
    values: () => [Velocity({ dx: 70 }), Acceleration({ ay: 40 }), Drag({ rate: 0.4 })],
  },
  {
    name: 'polar',
    plugin: 'movement-linear',
    values: () => [Polar({ speed: 60, turnRate: 1.3, acceleration: 9 })],
  },
  { name: 'SineWave', plugin: 'movement-sine', values: () => [SineWave({ amplitude: 30, frequency: 2.3 })] },
  {
    name: 'Wave',
    plugin: 'movement-sine',
    offset: true,
    values: () => [Wave({ amplitude: 30, frequency: 2.3, angle: 1 })],
  },
  {
    name: 'knockback',
    plugin: 'knockbacks',
    offset: true,
    values: () => [Knockback({ speed: 90, duration: 2.5, angle: 1 })],
  },
  {
    name: 'script',
    plugin: 'movement-script',
    priority: DriverPriority.script,
    values: () => [MovementScript({ script })],
  },
  {
    name: 'path',
    plugin: 'movement-bezier',
    priority: DriverPriority.path,
    values: () => [BezierPath({ path, duration: 1.7, end: 'pingPong' })],
  },
  {
    name: 'patrol',
    plugin: 'movement-waypoint',
    priority: DriverPriority.patrol,
    values: () => [Patrol({ route, speed: 80 })],
  },
  {
    name: 'group member',
    plugin: 'movement-waypoint',
    priority: DriverPriority.patrol,
    follows: true,
    values: (helper) => [GroupMember({ group: helper(Patrol({ route, speed: 80 }), PatrolGroup()) })],
  },
  {
    name: 'orbit',
    plugin: 'movement-steering',
    priority: DriverPriority.orbit,
    follows: true,
    values: (helper) => [Orbit({ center: helper(Position({ x: 20 }), Velocity({ dy: 25 })), turnRate: 2 })],
  },
  {
    name: 'trail',
    plugin: 'movement-steering',
    priority: DriverPriority.trail,
    follows: true,
    values: (helper) => [
      Trail({ leader: helper(Position({ x: 20 }), Velocity({ dx: 60, dy: 25 })), spacing: 20 }),
    ],
  },
  {
    name: 'homing',
    plugin: 'movement-steering',
    reacts: true,
    values: (helper) => [
      Velocity({ dx: 80 }),
      Homing({ target: helper(Position({ x: -90, y: 200 })), turnRate: 1 }),
    ],
  },
  {
    name: 'targeting',
    plugin: 'collision',
    reacts: true,
    values(helper) {
      helper(Position({ x: -90, y: 200 }), Collider({ radius: 9, layer: 'prey' }));
      const hunter = Collider({ radius: 5, hits: 'prey', swept: true });
      return [
        Velocity({ dx: 80 }),
        Homing({ turnRate: 1 }),
        Targeting({ layer: 'prey', switchAt: 0 }),
        hunter,
      ];
    },
  },
  {
    name: 'solid',
    plugin: 'terrain',
    values(helper) {
      helper(Position({ y: 900 }), Platform({ width: 50, height: 9 }));
      return [Velocity({ dx: 70, dy: 20 }), Solid({ width: 9, height: 9 })];
    },
  },
  {
    name: 'navigate',
    plugin: 'navigation',
    priority: DriverPriority.navigate,
    values: () => [Navigate({ x: 900, y: 400, speed: 80, acceleration: 70, nearest: true })],
  },
  { name: 'tween', plugin: 'movement-tween', offset: true, values: () => [Tween({ tween: swing })] },
  {
    name: 'seek',
    plugin: 'movement-steering',
    reacts: true,
    values: (helper) => [
      Seek({ target: helper(Position({ x: -900, y: 200 })), speed: 80, acceleration: 70 }),
    ],
  },
  {
    name: 'envelope',
    plugin: 'movement-envelope',
    reacts: true,
    values: () => [Envelope({ attackRate: 60, attackPeak: 90, releaseRate: 50 }), MoveInput({ x: 1 })],
  },
  {
    name: 'fall',
    plugin: 'movement-envelope',
    values: () => [Jump({ height: 20, timeToApex: 0.9, terminalSpeed: 70 })],
  },
  { name: 'machine', plugin: 'movement-states', reacts: true, values: () => [StateMachine({ machine })] },
  {
    name: 'BulletML',
    plugin: 'bulletml',
    priority: DriverPriority.bulletML,
    values: () => [BulletMLEmitter({ pattern, moves: true })],
  },
  {
    name: 'gun',
    plugin: 'emitter',
    values: () => [
      Velocity({ dy: 30 }),
      Shootable({ prefab: shot, interval: 0.23, aim: 'fixed', frame: 'emitter' }),
    ],
  },
];
