import {
  cached,
  defineComponent,
  enumOf,
  f32,
  f64,
  hidden,
  KinemaError,
  optional,
  type Field,
  type Init,
} from '@kinema/ecs-core';
import { offsetFields } from '@kinema/movement-core';
import { MAX_FREQUENCY, MAX_PHASE, sine } from './limits';
import { waveShapes, type WaveShape, type WaveTerm } from './waveforms';

/** What follows the name of a field in each of the four terms. */
export const SUFFIXES = ['', '2', '3', '4'] as const;

type TermFields<N extends string> = Record<`shape${N}`, Field<WaveShape, Uint32Array, 'public'>> &
  Record<`amplitude${N}` | `phase${N}`, Field<number, Float32Array, 'public'>> &
  Record<`frequency${N}`, Field<number, Float64Array, 'public'>> &
  Record<`turns${N}`, Field<number, Float64Array, 'hidden'>>;

const termFields = <N extends string>(n: N): TermFields<N> =>
  ({
    [`shape${n}`]: enumOf(waveShapes),
    [`amplitude${n}`]: f32(),
    [`frequency${n}`]: f64(n ? 0 : 1, { min: -MAX_FREQUENCY, max: MAX_FREQUENCY, angle: true }),
    [`phase${n}`]: f32(0, { min: -MAX_PHASE, max: MAX_PHASE, angle: true }),
    [`turns${n}`]: hidden(f64()),
  }) as TermFields<N>;

/**
 * An offset across the direction of travel. `shape`, `amplitude` (pixels), `frequency` (radians a second) and `phase`
 * (radians) give one term; `shape2` to `phase4` give three more, which add to it. Any of them can be set in flight.
 */
export const Wave = defineComponent(
  'Wave',
  {
    ...termFields(''),
    /** The direction of travel, in radians. Left out, it is that of `Velocity` or, at rest, the last one. */
    angle: optional(f32(0, { angle: true })),
    /** Seconds over which the wave grows from nothing. */
    fadeIn: f64(0, { min: 0 }),
    ...termFields('2'),
    ...termFields('3'),
    ...termFields('4'),
    age: hidden(f64()),
    /** The height, and the normal along which it was last applied. */
    sum: hidden(f32()),
    normalX: hidden(f32(0)),
    normalY: hidden(f32(1)),
    rate: cached(f64(1)),
    ...offsetFields(),
  },
  sine,
);

/** The fields of a wave that is the sum of up to four terms: `Wave({ ...waveSum(a, b), fadeIn: 1 })`. */
export function waveSum(...terms: WaveTerm[]): Init<typeof Wave.fields> {
  if (terms.length > SUFFIXES.length)
    throw new KinemaError('LIMIT_EXCEEDED', `A wave has at most 4 terms (got ${terms.length}).`);
  return Object.fromEntries(
    terms.flatMap((term, i) => Object.entries(term).map(([name, value]) => [name + SUFFIXES[i], value])),
  );
}
