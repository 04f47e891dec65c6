import { defineComponent, f32, f64, hidden, i32, optional, required, scratch } from '@kinema/ecs-core';
import { plugin } from './plugin-name';

/** A polar speed must also fit `Velocity`'s 32 bits. */
const fits = { min: -1e30, max: 1e30 };

/** Working space for the kernels in curve-kernel.ts. */
export const curvingFields = {
  clockRate: scratch(f64(1)),
  /** The entity's rows in `Position`, `Acceleration`, `Drag` and `SpeedLimit`. */
  positionRow: scratch(i32()),
  pushRow: scratch(i32()),
  dragRow: scratch(i32()),
  limitRow: scratch(i32()),
  /** Its row in `Position` if it has curved in this step, or else -1; and where to. */
  nextRow: scratch(i32()),
  nextX: scratch(f32()),
  nextY: scratch(f32()),
  todo: scratch(i32()),
};

/** A constant acceleration, such as gravity, in pixels a second squared. */
export const Acceleration = defineComponent(
  'Acceleration',
  {
    /** Pixels a second squared, to the right. */
    ax: f32(),
    /** Pixels a second squared, downward. */
    ay: f32(),
    ...curvingFields,
  },
  { plugin },
);

/** Slows an entity in proportion to its speed: alone, it leaves e^(−rate·t) of the speed after t seconds. */
export const Drag = defineComponent(
  'Drag',
  {
    /** The deceleration for each pixel a second of speed, in 1/s. */
    rate: required(f32(0, { min: 0 })),
    /** A rate and a length of step, with their `decayedTime` and `decayedArea`. */
    seenRate: scratch(f32()),
    seenSeconds: scratch(f64()),
    reach: scratch(f64()),
    area: scratch(f64()),
    ...curvingFields,
  },
  { plugin },
);

/** The greatest speed, in pixels a second. At the limit, acceleration can still turn the entity. */
export const SpeedLimit = defineComponent(
  'SpeedLimit',
  {
    /** Pixels a second. */
    speed: required(f32(0, { min: 0 })),
    ...curvingFields,
  },
  { plugin },
);

/**
 * Motion by speed and angle, each with a rate of change. It keeps `Velocity` true, and when something else changes
 * that, such as a bounce, it takes its speed and angle from there.
 */
export const Polar = defineComponent(
  'Polar',
  {
    /** Pixels a second. Left out, it is taken from `Velocity`. */
    speed: optional(f64(0, fits)),
    /** Radians. Left out, it is taken from `Velocity`. */
    angle: optional(f64(0, { angle: true })),
    /** The change of speed, in pixels a second squared. */
    acceleration: f64(),
    /** The change of angle, in radians a second. */
    turnRate: f64(0, { angle: true, wraps: false }),
    /** Pixels a second at which braking stops. Below 0, a braking entity reverses. */
    minSpeed: f64(0),
    /** Pixels a second at which gaining speed stops. */
    maxSpeed: f64(Infinity),
    /** The velocity that `Acceleration` has added, and the whole velocity as it was last written. */
    driftX: hidden(f64()),
    driftY: hidden(f64()),
    lastDx: hidden(f32()),
    lastDy: hidden(f32()),
    ...curvingFields,
  },
  {
    plugin,
    validate: ({ minSpeed, maxSpeed }) => (minSpeed > maxSpeed ? 'needs minSpeed ≤ maxSpeed' : undefined),
  },
);
