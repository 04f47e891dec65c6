import {
  asset,
  bool,
  cached,
  defineComponent,
  defineEvent,
  defineResource,
  defineTag,
  entity,
  f64,
  hidden,
  list,
  optional,
  prefabKind,
  text,
  u32,
  type Entity,
  type Storage,
} from '@kinema/ecs-core';
import { coastingFields } from '@kinema/movement-core';
import { bulletMLKind, type BulletMLPattern } from './pattern';
import { plugin } from './plugin-name';
import { rampFields } from './ramps';

/** What an emitter hands down to its bullets. */
const heritage = {
  /** From `parseBulletML`. */
  pattern: asset(bulletMLKind),
  /** What `aim` aims at. Once it has died, that is where it last was; with none, straight down the pattern. */
  target: entity(),
  /** The difficulty that the pattern reads as `$rank`, by convention from 0 to 1. */
  rank: f64(0.5),
  /** Radians by which the whole pattern is turned. A quarter turn makes one that fires down fire left. */
  rotation: f64(0, { angle: true }),
  /** Pixels for each of the pattern's. */
  scale: f64(1, { above: 0, max: 1e6 }),
  /** What bullets are made from, unless the pattern has a prefab for their label. */
  prefab: optional(asset(prefabKind)),
} as const;

/** Plays a pattern from its entity, and is removed when that ends. */
export const BulletMLEmitter = defineComponent(
  'BulletMLEmitter',
  {
    ...heritage,
    /** Its starting direction before `rotation`, in radians. */
    angle: f64(-Math.PI / 2, { angle: true, min: -1e6, max: 1e6 }),
    /** Its starting speed before `scale`, in pixels a second. */
    speed: f64(0, { min: -1e9, max: 1e9 }),
    /** Whether the entity follows the pattern's own moves, as a driver. Otherwise they only steer `relative` shots. */
    moves: bool(false),
    /** Whether the pattern starts again when it ends. */
    repeat: bool(false),
  },
  { plugin },
);

/** On every bullet of a pattern. */
export const BulletMLBullet = defineTag('BulletMLBullet', { plugin });

/** On a bullet whose `<bullet>` has a label. */
export const BulletMLLabel = defineComponent(
  'BulletMLLabel',
  {
    /** That label. */
    label: text(),
  },
  { plugin },
);

/** Every task of an emitter's pattern has ended, or the emitter has vanished. With `repeat`, it comes at each end. */
export const BulletMLFinished = defineEvent<{ entity: Entity; pattern: BulletMLPattern }>(
  'kinema/BulletMLFinished',
);

const bodyFields = {
  pattern: hidden(heritage.pattern),
  prefab: hidden(heritage.prefab),
  target: hidden(entity()),
  /** Where a dead target last was. */
  targetX: hidden(f64(Infinity)),
  targetY: hidden(f64()),
  rank: hidden(f64()),
  rotation: hidden(f64()),
  scale: hidden(f64(1)),
  direction: hidden(f64()),
  speed: hidden(f64()),
  driftX: hidden(f64()),
  driftY: hidden(f64()),
  tasks: list(),
  /** For `$rand`. A bullet's is drawn from that of the body that fires it. */
  seed: hidden(u32()),
  /** The next beat in which anything happens, and the seconds until that begins. */
  frame: hidden(f64()),
  until: hidden(f64()),
  /** Its place in the order of creation, which is the order in which bodies run. */
  serial: hidden(f64()),
  isEmitter: hidden(bool()),
  /** Whether its first beat has come, before which it rests; and whether its tasks have ended. */
  launched: hidden(bool()),
  ended: hidden(bool()),
};

export type Bodies = Storage<typeof bodyFields>;

/** A bullet with commands left, or an emitter that moves. */
export const MovingBody = defineComponent(
  'kinema/BulletMLBody',
  { ...bodyFields, ...coastingFields(), ...rampFields },
  { plugin },
);

/** An emitter that stays where other motions put it. `start…` is its world position when the tick began. */
export const StandingBody = defineComponent(
  'kinema/BulletMLGun',
  { ...bodyFields, beganX: cached(f64(Infinity)), beganY: cached(f64()) },
  { plugin },
);

/** On an entity that is aimed at, so that its death is noticed. */
export const Targeted = defineTag('kinema/BulletMLTarget', { plugin });

export const Serials = defineResource('kinema/bulletml-serials', { last: 0 });
