import {
  defineComponent,
  enumOf,
  f64,
  hidden,
  i32,
  optional,
  required,
  scratch,
  u32,
  type Init,
  type Values,
} from '@kinema/ecs-core';
import { controlFields } from './input';
import { plugin } from './plugin-name';

const rate = { min: 0 };

/** The fields of `Envelope` that shape its curve. */
export const shapeFields = {
  /** Pixels a second that input gives at once, from rest. */
  attackInitial: f64(0, rate),
  /** Pixels a second squared by which held input then adds speed. */
  attackRate: f64(0, rate),
  /** Pixels a second at which that ends. */
  attackPeak: required(f64(0, rate)),
  /** Pixels a second squared by which speed then falls to `sustain`. By default, at once. */
  decayRate: f64(Infinity, rate),
  /** Pixels a second at which held input settles. By default, the peak. */
  sustain: optional(f64(0, rate)),
  /** Pixels a second squared by which speed is lost with no input. By default, at once. */
  releaseRate: f64(Infinity, rate),
  /** Pixels a second squared by which speed against the input is lost. By default `attackRate`, or at once if that is 0. */
  reverseRate: optional(f64(0, rate)),
  /**
   * What input does while still moving: `resume` the attack from the present speed, `restart` it from at least
   * `attackInitial`, or only climb to `sustain`, so that tapping is no faster than holding.
   */
  retrigger: enumOf(['resume', 'restart', 'sustain']),
} as const;

/** The shape of an envelope: the fields of `Envelope`, but for `axes` and `deadZone`. */
export type EnvelopeValues = Init<typeof shapeFields>;
type EnvelopeShape = Values<typeof shapeFields>;

export function checkShape({
  attackInitial,
  attackRate,
  attackPeak,
  sustain,
}: EnvelopeShape): string | undefined {
  if (attackPeak > 0 && attackInitial === 0 && attackRate === 0)
    return 'needs an attackInitial or an attackRate above 0, or it could never move';
  return sustain !== undefined && sustain > attackPeak
    ? `sustain must be at most attackPeak (got ${sustain})`
    : undefined;
}

/** Turns `MoveInput` into `Velocity`. A velocity that the game sets is taken up and carried on from. */
export const Envelope = defineComponent(
  'Envelope',
  {
    ...shapeFields,
    /** `vector` makes diagonals no faster. `separate` runs each axis alone; `x` and `y` run only that. With `Jump`, it is `x`. */
    axes: enumOf(['vector', 'separate', 'x', 'y']),
    /** Input of up to this size counts as none, and the rest is stretched to reach from 0 to 1. */
    deadZone: f64(0, { min: 0, max: 0.99 }),
    /** The velocity in 64 bits, so that a stop is exact. */
    dx: hidden(f64()),
    dy: hidden(f64()),
    phaseX: hidden(u32()),
    phaseY: hidden(u32()),
    jumpRow: scratch(i32()),
    ...controlFields,
  },
  { plugin, validate: checkShape },
);
