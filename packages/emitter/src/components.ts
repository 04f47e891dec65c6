import {
  asset,
  bool,
  defineComponent,
  defineEvent,
  entity,
  f32,
  f64,
  hidden,
  list,
  optional,
  prefabKind,
  required,
  u32,
  type Entity,
} from '@kinema/ecs-core';
import { MAX_COMMANDS_AT_ONCE } from '@kinema/movement-core';
import { startFields } from './muzzle';
import { checkVolley, plugin, volleyFields } from './volley';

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
};

/** A gun: fires a volley of a prefab every `interval` seconds of its entity's clock. */
export const Shootable = defineComponent(
  'Shootable',
  {
    ...volleyFields,
    interval: f64(1, { above: 0 }),
    /** The trigger. While it is off, the gun cools down and does not fire. */
    active: bool(true),
    /** Radians by which each volley is turned from the one before. By default 0, or 15° for a spiral. */
    turn: optional(f64(0, { angle: true })),
    /** After this many volleys it waits `burstPause` seconds longer than usual. */
    burst: u32(1, { min: 1 }),
    burstPause: f64(0, { min: 0 }),
    /** How many volleys to fire in all. Left out, there is no end. */
    volleys: optional(u32()),
    ...timingFields,
    inBurst: hidden(u32()),
    /** The direction in which the target was last seen. */
    lastAim: hidden(f64(Infinity)),
  },
  {
    plugin,
    validate(values) {
      const fault = checkVolley(values);
      return fault && `${fault.path} ${fault.message}`;
    },
  },
);

/** Spawns `count` of a prefab, `interval` seconds apart, at its entity's position. */
export const Formation = defineComponent(
  'Formation',
  {
    prefab: asset(prefabKind),
    count: required(u32(0, { max: MAX_COMMANDS_AT_ONCE })),
    interval: f64(0, { min: 0 }),
    /** Pixels by which each member starts further on than the one before. */
    spacingX: f32(),
    spacingY: f32(),
    frame: volleyFields.frame,
    ...timingFields,
  },
  { plugin },
);

/** On everything that a gun or a `fire` command fired. `emitter` may have died since. */
export const Shot = defineComponent('Shot', { emitter: entity() }, { plugin });

/** On a shot that was fired by a shot: the emitters before its own, back to the first. */
export const Chained = defineComponent('ChainedShot', { lineage: list() }, { plugin });

/** A gun, formation or `fire` command spawned these entities. `entity` is the emitter. */
export const Fired = defineEvent<{ entity: Entity; shots: Entity[] }>('Fired');

/** A gun fired its last volley, or a formation spawned its last member. */
export const EmitterFinished = defineEvent<{ entity: Entity }>('EmitterFinished');
