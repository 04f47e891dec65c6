import { KinemaError, suggest } from '@kinema/ecs-core';
import { cos, sin, TAU } from '@kinema/movement-core';

export const waveShapes = ['sine', 'triangle', 'sawtooth', 'square'] as const;

/**
 * All four start at phase 0 by going toward positive. `triangle` has straight sides, and some references call it a sawtooth. Our
 * `sawtooth` climbs steadily and drops at once, half-way through the period.
 */
export type WaveShape = (typeof waveShapes)[number];

/** One plain wave. */
export interface WaveTerm {
  /** Default `sine`. */
  shape?: WaveShape;
  /** Pixels. */
  amplitude: number;
  /** Radians a second. */
  frequency: number;
  /** Radians. Default 0. */
  phase?: number;
}

/** One term, or the sum of several. */
export type Waveform = WaveTerm | readonly WaveTerm[];

function total(wave: Waveform, time: number, slope: boolean): number {
  let sum = 0;
  for (const { shape = 'sine', amplitude, frequency, phase = 0 } of [wave].flat()) {
    const angle = frequency * time + phase;
    const u = angle / TAU - Math.floor(angle / TAU + 0.5);
    const rising = u >= -0.25 && u < 0.25;
    let unit: number;
    if (shape === 'sine') unit = slope ? cos(angle) : sin(angle);
    else if (shape === 'triangle')
      unit = slope ? (rising ? 4 : -4) / TAU : rising ? 4 * u : 2 * Math.sign(u) - 4 * u;
    else if (shape === 'sawtooth') unit = slope ? 2 / TAU : 2 * u;
    else if (shape === 'square') unit = slope ? 0 : u < 0 ? -1 : 1;
    else
      throw new KinemaError(
        'INVALID_VALUE',
        `A wave has no shape "${shape}". ${suggest(String(shape), waveShapes)}`,
      );
    sum += amplitude * unit * (slope ? frequency : 1);
  }
  if (Number.isFinite(sum)) return sum;
  throw new KinemaError(
    'INVALID_VALUE',
    "A wave's amplitude, frequency, phase and time must be finite numbers.",
  );
}

/** w(t): a wave's height at a time in seconds, in pixels. */
export const waveHeight = (wave: Waveform, time: number): number => total(wave, time, false);

/** w′(t), in pixels a second. It leaves out the jumps of `sawtooth` and `square`. */
export const waveSlope = (wave: Waveform, time: number): number => total(wave, time, true);
