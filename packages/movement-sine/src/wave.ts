import {
  defineComponent,
  enumOf,
  f32,
  f64,
  hidden,
  i32,
  KinemaError,
  optional,
  scratch,
  type Init,
} from '@kinema/ecs-core';
import { offsetFields } from '@kinema/movement-core';
import { MAX_FREQUENCY, MAX_PHASE } from './limits';
import { plugin } from './plugin-name';
import { waveShapes, type WaveTerm } from './waveforms';

/** What follows the name of a field in each of the four terms. */
export const SUFFIXES = ['', '2', '3', '4'] as const;

const frequencies = { min: -MAX_FREQUENCY, max: MAX_FREQUENCY, angle: true };
const phases = { min: -MAX_PHASE, max: MAX_PHASE, angle: true };

/**
 * An offset across the direction of travel. `shape`, `amplitude` (pixels), `frequency` (radians a second) and `phase`
 * (radians) give one term; `shape2` to `phase4` give three more, which add to it. Any of them can be set in flight.
 */
export const Wave = defineComponent(
  'Wave',
  {
    /** The form of the wave. */
    shape: enumOf(waveShapes),
    /** Pixels to either side. */
    amplitude: f32(),
    /** Radians a second. */
    frequency: f64(1, frequencies),
    /** Radians. */
    phase: f32(0, phases),
    turns: hidden(f64()),
    /** The direction of travel, in radians. Left out, it is that of `Velocity` or, at rest, the last one. */
    angle: optional(f32(0, { angle: true })),
    /** Seconds over which the wave grows from nothing. */
    fadeIn: f64(0, { min: 0 }),
    /** The second term's shape. */
    shape2: enumOf(waveShapes),
    /** The second term's amplitude, in pixels. */
    amplitude2: f32(),
    /** The second term's frequency, in radians a second. */
    frequency2: f64(0, frequencies),
    /** The second term's phase, in radians. */
    phase2: f32(0, phases),
    turns2: hidden(f64()),
    /** The third term's shape. */
    shape3: enumOf(waveShapes),
    /** The third term's amplitude, in pixels. */
    amplitude3: f32(),
    /** The third term's frequency, in radians a second. */
    frequency3: f64(0, frequencies),
    /** The third term's phase, in radians. */
    phase3: f32(0, phases),
    turns3: hidden(f64()),
    /** The fourth term's shape. */
    shape4: enumOf(waveShapes),
    /** The fourth term's amplitude, in pixels. */
    amplitude4: f32(),
    /** The fourth term's frequency, in radians a second. */
    frequency4: f64(0, frequencies),
    /** The fourth term's phase, in radians. */
    phase4: f32(0, phases),
    turns4: hidden(f64()),
    age: hidden(f64()),
    /** The height, and the normal along which it was last applied. */
    sum: hidden(f32()),
    normalX: hidden(f32(0)),
    normalY: hidden(f32(1)),
    rate: scratch(f64(1)),
    todo: scratch(i32()),
    ...offsetFields(),
  },
  { plugin },
);

/** The fields of a wave that is the sum of up to four terms: `Wave({ ...waveSum(a, b), fadeIn: 1 })`. */
export function waveSum(...terms: WaveTerm[]): Init<typeof Wave.fields> {
  if (terms.length > SUFFIXES.length)
    throw new KinemaError('LIMIT_EXCEEDED', `A wave has at most 4 terms (got ${terms.length}).`);
  return Object.fromEntries(
    terms.flatMap((term, i) => Object.entries(term).map(([name, value]) => [name + SUFFIXES[i], value])),
  );
}
