import { checkArgument, f64 } from '@kinema/ecs-core';
import type { EnvelopeValues } from './envelope';
import { phases, ratesOf, stepAxis } from './envelope-maths';

/** Where an envelope is. Decay is the first part of `sustain`. */
export interface EnvelopeState {
  readonly value: number;
  readonly phase: 'idle' | 'attack' | 'sustain' | 'release';
}

/** The state after `dt` seconds of an input from −1 to 1. Without a state, it starts from rest. */
export function stepEnvelope(
  values: EnvelopeValues,
  state: EnvelopeState | undefined,
  input: number,
  dt: number,
): EnvelopeState {
  const { value, phase } = state ?? { value: 0, phase: 'idle' };
  checkArgument('The value', f64(), value);
  checkArgument('The input', f64(0, { min: -1, max: 1 }), input);
  checkArgument('dt', f64(0, { min: 0 }), dt);
  const lane = { speed: value, phase: phases.indexOf(phase), strength: input, dt, floor: 0, time: 0 };
  const rates = ratesOf(values);
  if (dt > 0) stepAxis(rates, lane);
  return { value: lane.speed, phase: phases[lane.phase] };
}

/** What an envelope feels like under full input. Times are in seconds, and speeds in pixels a second. */
export interface EnvelopeFigures {
  /** From rest to the top speed. */
  warmUpTime: number;
  topSpeed: number;
  /** The speed that it settles at. */
  sustainSpeed: number;
  /** From that speed to rest. */
  stoppingTime: number;
}

/** Works out an envelope's times and speeds, as for a tuning panel. */
export function describeEnvelope(values: EnvelopeValues): EnvelopeFigures {
  const { initial, attack, peak, decay, sustain, release } = ratesOf(values);
  const reached = attack > 0 ? Math.max(initial, peak) : initial;
  const topSpeed =
    reached >= peak && decay === Infinity
      ? Math.max(sustain, Math.min(initial, peak), attack > 0 ? peak : 0)
      : reached;
  const sustainSpeed = reached < peak || decay === 0 ? reached : sustain;
  return {
    warmUpTime: topSpeed > initial ? (topSpeed - initial) / attack : 0,
    topSpeed,
    sustainSpeed,
    stoppingTime: sustainSpeed && sustainSpeed / release,
  };
}

const speeds = ['attackInitial', 'attackPeak', 'sustain'];
const rates = ['attackRate', 'decayRate', 'releaseRate', 'reverseRate'];

/** Converts the per-frame numbers that tutorials use into per-second ones: speeds × hz, and rates × hz². `hz` is 60 by default. */
export function perFrame<T extends Partial<EnvelopeValues>>(
  values: T,
  hz = 60,
): { [K in keyof T]: T[K] extends number ? number : T[K] } {
  checkArgument('hz', f64(1, { above: 0 }), hz);
  const convert = ([key, value]: [string, unknown]): [string, unknown] => [
    key,
    typeof value === 'number'
      ? value * (speeds.includes(key) ? hz : rates.includes(key) ? hz * hz : 1)
      : value,
  ];
  return Object.fromEntries(Object.entries(values).map(convert)) as never;
}

/** An axis from two buttons: −1, 1, or 0 for neither or both. */
export const axisOf = (negative: boolean, positive: boolean): number =>
  Number(Boolean(positive)) - Number(Boolean(negative));
