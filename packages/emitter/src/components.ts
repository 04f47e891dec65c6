import {
  asset,
  bool,
  defineComponent,
  defineEvent,
  entity,
  enumOf,
  f32,
  f64,
  hidden,
  i32,
  later,
  list,
  optional,
  prefabKind,
  required,
  scratch,
  u32,
  type Entity,
  type Fault,
  type Values,
} from '@kinema/ecs-core';
import { MAX_COMMANDS_AT_ONCE, TAU } from '@kinema/movement-core';
import { startFields } from './muzzle';
import { plugin } from './plugin-name';

/** What one volley is: the fields that `Shootable` and the `fire` command have in common. */
export const volleyFields = {
  /** What each shot is made from. */
  prefab: asset(prefabKind),
  /** `fan` and `random` cover `spread`. `ring` covers the circle, and `spiral` is a ring that turns. */
  pattern: enumOf(['single', 'fan', 'ring', 'spiral', 'random']),
  /** Shots in each volley. */
  count: u32(1, { min: 1, max: MAX_COMMANDS_AT_ONCE }),
  /** Radians from one edge of a fan, or of a random spread, to the other. */
  spread: f64(TAU / 12, { min: 0, angle: true }),
  /** What `angle` is measured from. `target` is `fixed` while there is no target. */
  aim: enumOf(['target', 'fixed', 'facing', 'velocity']),
  /** Radians. With no angle and nothing to aim at, a shot keeps its prefab's direction. */
  angle: optional(f64(0, { angle: true })),
  /** Pixels a second. Left out, a shot keeps its prefab's speed. */
  speed: optional(f32()),
  /** Pixels a second by which a shot's speed may differ at random, either way. */
  speedSpread: f32(0, { min: 0 }),
  /** The muzzle's x on the emitter, in pixels. It turns with the emitter's `Facing`. */
  muzzleX: f32(),
  /** The muzzle's y on the emitter, in pixels. */
  muzzleY: f32(),
  /** Pixels from the muzzle at which a shot starts, along its direction. */
  radius: f32(),
  /** Whether a shot's path, script, wave and BulletML pattern are turned as its velocity is. Draw them for a shot that flies as the prefab's `Velocity` does or, without one, to the right. */
  turnMotions: later(optional(bool())),
  /** The frame that shots move in: the world's, that of the emitter's parent (such as a camera), or the emitter's. */
  frame: enumOf(['world', 'parent', 'emitter']),
} as const;

export type Volley = Values<typeof volleyFields>;

export const checkVolley = ({ pattern, count }: Volley): Fault | undefined =>
  pattern === 'single' && count > 1
    ? { path: 'count', message: 'needs a pattern, such as "fan" or "ring", to be above 1' }
    : undefined;

/** What guns and formations have in common. */
export const timingFields = {
  /** Given to every component of a shot or member that has a `target` field and none in it. Guns also aim at it. */
  target: entity(),
  /** Seconds until the next volley or member. It counts down, and starts at 0: the first comes at once. */
  delay: f64(0, { min: 0 }),
  /** Whether the last volley or member ends the entity, instead of only removing this component. */
  destroyWhenDone: bool(false),
  fired: hidden(f64()),
  /** Whether its entity has been put where its motions begin. */
  placed: hidden(bool()),
  ...startFields,
  rate: scratch(f64(1)),
  positionRow: scratch(i32()),
  facingRow: scratch(i32()),
  todo: scratch(i32()),
} as const;

/** A gun: fires a volley of a prefab every `interval` seconds of its entity's clock. */
export const Shootable = defineComponent(
  'Shootable',
  {
    ...volleyFields,
    /** Seconds from one volley to the next. */
    interval: f64(1, { above: 0 }),
    /** The trigger. While it is off, the gun cools down and does not fire. */
    active: bool(true),
    /** Radians by which each volley is turned from the one before. By default 0, or 15° for a spiral. */
    turn: optional(f64(0, { angle: true, wraps: false })),
    /** After this many volleys it waits `burstPause` seconds longer than usual. */
    burst: u32(1, { min: 1 }),
    /** Seconds added to `interval` after each burst. */
    burstPause: f64(0, { min: 0 }),
    /** How many volleys to fire in all. Left out, there is no end. */
    volleys: optional(u32()),
    ...timingFields,
    inBurst: hidden(u32()),
    seed: hidden(u32()),
    /** The direction in which the target was last seen. */
    lastAim: hidden(f64(Infinity)),
  },
  { plugin, validate: checkVolley },
);

/** Spawns `count` of a prefab, `interval` seconds apart, at its entity's position. */
export const Formation = defineComponent(
  'Formation',
  {
    /** What each member is made from. */
    prefab: asset(prefabKind),
    /** How many members there are. */
    count: required(u32(0, { max: MAX_COMMANDS_AT_ONCE })),
    /** Seconds from one member to the next. */
    interval: f64(0, { min: 0 }),
    /** Pixels by which each member starts to the right of the one before. */
    spacingX: f32(),
    /** Pixels by which each member starts below the one before. */
    spacingY: f32(),
    /** The frame that members move in, as for `Shootable`. */
    frame: volleyFields.frame,
    ...timingFields,
  },
  { plugin },
);

/** On everything that a gun or a `fire` command fired. `emitter` may have died since. */
export const Shot = defineComponent(
  'Shot',
  {
    /** The entity that fired it. */
    emitter: entity(),
  },
  { plugin },
);

/** On a shot that was fired by a shot: the emitters before its own, back to the first. */
export const Chained = defineComponent('kinema/ChainedShot', { lineage: list() }, { plugin });

/** A gun, formation or `fire` command spawned these entities. `entity` is the emitter. */
export const Fired = defineEvent<{ entity: Entity; shots: Entity[] }>('kinema/Fired');

/** A gun fired its last volley, or a formation spawned its last member. */
export const EmitterFinished = defineEvent<{ entity: Entity }>('kinema/EmitterFinished');
