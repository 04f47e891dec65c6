// The rows of the benchmark in which a motion meets the loop that a user would write for it on bitECS.
import type { World } from '@kinema/ecs-core';
import { easingNames } from '@kinema/movement-core';
import { walkersIn } from '../contestants/ground/kinema';
import type { Trial } from '../work';
import { envelope, guardedMachine, jump, timedMachine } from './characters';
import { ourCrowd, rivalCrowd, type Crowd } from './crowd';
import type { Feature } from './feature';
import {
  ourShots,
  ourTurningBullets,
  rivalShots,
  rivalTurningBullets,
  waitingGun,
  type Source,
} from './firing';
import { child, member, orbit, rider, trail } from './following';
import { acceleration, drag, knockback, polar, sineWave, speedLimit, wave } from './forces';
import { ourLifts, rivalLifts, rivalWalkers, SIDE } from './ground';
import { ourDuels, ourTurrets, rivalDuels, rivalTurrets, type Duel } from './hits';
import { bouncing, inside, lifetime, timeScale } from './limits';
import { moves } from './moves';
import { accelerate, moveBy, path, patrol } from './plans';
import { navigating, steering } from './seeking';
import { facingTarget, facingVelocity, homing, spinning } from './turning';
import { following, springing, tweening } from './tweening';

export interface Row {
  name: string;
  /** The part of the benchmark that it is in. */
  part: 'motions' | 'easings' | 'scenes' | 'hits' | 'ground' | 'steering' | 'tweening';
  /** The least ratio of the rival's time to ours that is wanted. */
  target: number;
  /** Pixels by which the two may differ. Most rivals take plain Euler steps, where Kinema has closed forms. */
  tolerance: number;
  ours(count: number, world: World): Trial;
  rival(count: number): Trial;
}

type Options = Partial<Pick<Row, 'part' | 'target' | 'tolerance'>>;

const usual = { part: 'motions', target: 1, tolerance: 0.1 } as const;

const crowd = (name: string, given: Crowd, options: Options): Row => ({
  ...usual,
  ...options,
  name,
  ours: (count, world) => ourCrowd(given, count, world),
  rival: (count) => rivalCrowd(given, count),
});

const motion = (name: string, features: Feature[], options: Options = {}): Row =>
  crowd(name, { kinds: [features] }, options);

const scene = (name: string, kinds: Feature[][], tolerance: number): Row =>
  crowd(name, { kinds, worn: true }, { part: 'scenes', tolerance });

const shots = (name: string, source: Source, options: Options = {}): Row => ({
  ...usual,
  ...options,
  name,
  ours: (count, world) => ourShots(source, count, world),
  rival: (count) => rivalShots(source, count),
});

/** The tolerance is in touches. */
const duels = (name: string, given: Duel[], target: number): Row => ({
  name,
  part: 'hits',
  target,
  tolerance: 3,
  ours: (count, world) => ourDuels(given, count, world),
  rival: (count) => rivalDuels(given, count),
});

const hail = { shots: 100_000, targets: 2, radius: 8 };
const volley = { shots: 2000, targets: 500, radius: 12 };
const onScreen = inside(false);
const particles = [acceleration, drag, lifetime, spinning];
const missiles = [homing, facingVelocity, onScreen, lifetime];
const spirals = [polar, facingVelocity, onScreen];
const swoopers = [path('easeInOutSine'), onScreen, waitingGun];
const turrets = [child(false), facingTarget, waitingGun];
const weavers = [wave, onScreen, lifetime];
const bullets = [facingVelocity, onScreen];

export const rows: Row[] = [
  motion('acceleration', [acceleration], { target: 2, tolerance: 2 }),
  motion('drag', [drag], { tolerance: 1 }),
  motion('speed-limit', [speedLimit(30)]),
  motion('terminal-speed', [acceleration, speedLimit(30)], { tolerance: 2 }),
  motion('polar', [polar], { target: 1.5 }),
  motion('time-scale', [timeScale]),
  motion('sine-wave', [sineWave]),
  motion('wave-offset', [wave]),
  motion('knockback', [knockback]),
  motion('lifetime', [lifetime]),
  motion('bounds', [onScreen], { target: 3 }),
  motion('bounds-relative', [inside(true)]),
  motion('bounce', [bouncing]),
  motion('facing', [facingVelocity], { target: 3 }),
  motion('facing-turning', [polar, facingVelocity]),
  motion('facing-target', [facingTarget]),
  motion('spin', [spinning]),
  motion('homing', [homing], { target: 1.5, tolerance: 1 }),
  motion('children', [child(false)], { target: 1.2 }),
  motion('children-turning', [child(true)]),
  motion('orbit', [orbit], { target: 1.5 }),
  motion('trail', [trail]),
  motion('path', [path('linear')], { tolerance: 0.2 }),
  motion('path-relative', [path('linear', { relative: true })], { tolerance: 0.2 }),
  motion('path-mirrored', [path('linear', { mirrorX: true })], { tolerance: 0.2 }),
  motion('script', [moveBy('linear')]),
  motion('script-accelerate', [accelerate], { tolerance: 2 }),
  motion('patrol', [patrol(0)]),
  motion('patrol-slopes', [patrol(50)]),
  motion('group', [member]),
  motion('envelope', [envelope]),
  motion('jump', [jump]),
  motion('riders', [rider]),
  motion('machine-timers', [timedMachine]),
  motion('machine-guards', [guardedMachine]),
  motion('waiting-guns', [waitingGun]),
  shots('guns', 'guns', { target: 4 }),
  shots('formations', 'formations'),
  // A BulletML bullet rests for its first frame, and the rival's flies at once.
  shots('bulletml-rings', 'bulletml', { tolerance: 5 }),
  { ...usual, name: 'bulletml-turning', ours: ourTurningBullets, rival: rivalTurningBullets },
  ...easingNames.slice(1).flatMap((ease) => [
    motion(`path-${ease}`, [path(ease)], {
      part: 'easings',
      tolerance: 0.2,
    }),
    motion(`moveBy-${ease}`, [moveBy(ease)], { part: 'easings' }),
  ]),
  duels('hits-bullets', [hail], 2),
  duels('hits-shots', [volley], 2),
  duels('hits-shooter', [hail, volley], 2),
  duels('hits-swept-bullets', [{ ...hail, swept: true }], 1),
  duels('hits-swept-shots', [{ ...volley, swept: true }], 1),
  { ...usual, name: 'targeting', part: 'hits', ours: ourTurrets, rival: rivalTurrets },
  {
    ...usual,
    name: 'walkers-by-hand',
    part: 'ground',
    ours: (count, world) => walkersIn(world, count, SIDE),
    rival: rivalWalkers,
  },
  { ...usual, name: 'lifts', part: 'ground', ours: ourLifts, rival: rivalLifts },
  motion('moves', [moves], { part: 'ground' }),
  motion('navigate', [navigating], { part: 'steering' }),
  motion('seek', [steering(1)], { part: 'steering' }),
  motion('flee', [steering(-1)], { part: 'steering' }),
  motion('tween', [tweening], { part: 'tweening' }),
  motion('spring', [springing], { part: 'tweening', tolerance: 2 }),
  motion('follow', [following], { part: 'tweening', tolerance: 0.5 }),
  scene('particles', [particles], 2),
  scene('missiles', [missiles], 1),
  scene('spirals', [spirals], 0.1),
  scene('turrets', [turrets], 0.1),
  scene('satellites', [[orbit, facingTarget, lifetime]], 0.1),
  scene(
    'game',
    [bullets, bullets, bullets, bullets, particles, missiles, spirals, swoopers, turrets, weavers],
    2,
  ),
];
