// A platformer's further moves. Each is a component of its own, so a character has only those that it is given.
import {
  bool,
  defineComponent,
  defineEvent,
  enumOf,
  f32,
  f64,
  hidden,
  optional,
  required,
  u32,
  type Entity,
} from '@kinema/ecs-core';
import { plugin } from '../plugin-name';

const speed = required(f64(0, { min: 0, max: 1e9 }));
const height = optional(f64(0, { above: 0, max: 1e9 }));

/** Lets an entity with `Jump` jump again in the air. The ground and a wall jump give its jumps back. */
export const AirJumps = defineComponent(
  'kinema/AirJumps',
  {
    /** How many: 1 is a double jump. */
    count: u32(1),
    /** Pixels that each rises. Left out, the height of its `Jump`. */
    height,
    /** How many it has made. Set it to 0 to give them back. */
    used: u32(),
  },
  { plugin },
);

/** Slows the fall of an entity with `Jump` while it is against a wall. */
export const WallSlide = defineComponent(
  'kinema/WallSlide',
  {
    /** The fastest fall there, in pixels a second. */
    speed,
    /** Whether its input must point at the wall. */
    needsInput: bool(true),
    sliding: hidden(bool()),
  },
  { plugin },
);

/** Lets an entity with `Jump` jump off a wall that it touches in the air. */
export const WallJump = defineComponent(
  'kinema/WallJump',
  {
    /** Pixels a second, away from the wall. */
    speed,
    /** Pixels that it rises. Left out, the height of its `Jump`. */
    height,
    /** Seconds for which it keeps that speed, whatever its input. */
    lockTime: f64(0.15, { min: 0 }),
    /** Seconds after leaving a wall in which it can still jump off it. */
    coyoteTime: f64(0.1, { min: 0 }),
    /** 1 if the last wall was on its left, or else -1, and the seconds since. */
    away: hidden(f64()),
    sinceWall: hidden(f64(Infinity)),
    /** The speed that it is held to, and for how much longer. */
    kick: hidden(f64()),
    lock: hidden(f64()),
  },
  { plugin },
);

/** A burst in a straight line, by `MoveInput.dash`, in which neither gravity nor input acts. A jump ends it. */
export const Dash = defineComponent(
  'kinema/Dash',
  {
    /** Pixels a second. */
    speed,
    /** Seconds. */
    duration: f64(0.15, { above: 0, max: 1e6 }),
    /** Seconds from the end of one to the start of the next. */
    cooldown: f64(0.1, { min: 0 }),
    /** `vector` goes the way of the input, and `x` only left or right. With no input it goes the way that the entity last went. */
    axes: enumOf(['vector', 'x']),
    /** The share of its speed that it keeps afterwards. */
    keep: f64(0.3, { min: 0, max: 1 }),
    /** How many an entity with `Jump` can make before it next stands on the ground. */
    count: u32(1),
    /** How many of those it has made. Set it to 0 to give them back. */
    used: u32(),
    /** Seconds before it can dash in which a press still counts. */
    bufferTime: f64(0.1, { min: 0 }),
    wayX: hidden(f64(1)),
    wayY: hidden(f64()),
    /** The way that it last went. */
    lastX: hidden(f64(1)),
    lastY: hidden(f64()),
    dashing: hidden(bool()),
    /** Seconds since the last began. */
    age: hidden(f64(Infinity)),
    sincePress: hidden(f64(Infinity)),
    held: hidden(bool()),
  },
  { plugin },
);

/** Lets an entity with `Jump` keep the velocity of a platform that it leaves, until it lands or meets a wall. */
export const Momentum = defineComponent(
  'kinema/Momentum',
  {
    /** The share that it keeps of the platform's velocity across. */
    across: f64(1, { min: 0, max: 1 }),
    /** The share that it keeps of the platform's velocity upward. It keeps none downward. */
    upward: f64(1, { min: 0, max: 1 }),
    /** Seconds after a platform has slowed in which a jump still gets its earlier velocity. */
    graceTime: f64(0.1, { min: 0 }),
    /** The platform's velocity, and the seconds since it had that. */
    platformDx: hidden(f64()),
    platformDy: hidden(f64()),
    age: hidden(f64()),
    riding: hidden(bool()),
    /** What it has kept across, and its `Velocity.dx` without that and with it. */
    drift: hidden(f64()),
    own: hidden(f32()),
    given: hidden(f32()),
    /** What its present jump has gained, which a cut leaves alone. */
    lift: hidden(f64()),
  },
  { plugin },
);

/** An entity has begun a dash. Its direction has the length 1. */
export const Dashed = defineEvent<{ entity: Entity; directionX: number; directionY: number }>(
  'kinema/Dashed',
);
