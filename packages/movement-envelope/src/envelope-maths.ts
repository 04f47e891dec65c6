// The envelope as pure functions, for any variable: a speed, a zoom, a volume.
import { DataReader, TIME_EPSILON } from '@kinema/movement-core';
import { checkShape, shapeFields, type EnvelopeValues } from './envelope';

export const phases = ['idle', 'attack', 'sustain', 'release'] as const;
const [IDLE, ATTACK, SUSTAIN, RELEASE] = [0, 1, 2, 3];

/** One step of an envelope along the input's direction. `strength` is from 0 to 1. */
export interface Lane {
  speed: number;
  phase: number;
  strength: number;
  dt: number;
  /** Working space for `fall`. */
  floor: number;
  time: number;
}

/** Speed and rates as plain numbers, with nothing left out. */
export interface Rates {
  initial: number;
  attack: number;
  peak: number;
  decay: number;
  sustain: number;
  release: number;
  turn: number;
  retrigger: number;
}

/**
 * Lowers a lane's speed toward `floor` at one of the rates, for `time`. One that would get there within rounding does,
 * so that a stop is exact and on time.
 */
export function fall(rates: Rates, rate: 'decay' | 'release' | 'turn', lane: Lane): void {
  const pace = rate === 'decay' ? rates.decay : rate === 'release' ? rates.release : rates.turn;
  lane.speed =
    lane.speed - lane.floor <= pace * (lane.time + TIME_EPSILON) ? lane.floor : lane.speed - pace * lane.time;
}

/** With input held. A negative speed is one against the input. */
export function press(rates: Rates, lane: Lane): void {
  const { strength } = lane;
  let { speed, phase, dt } = lane;
  if (speed < 0) {
    dt -= -speed / rates.turn;
    speed = dt < -TIME_EPSILON ? speed + rates.turn * lane.dt : 0;
    dt = Math.max(dt, 0);
    phase = speed < 0 ? RELEASE : IDLE;
  }
  if (speed >= 0) {
    const fresh = phase === IDLE || phase === RELEASE;
    if (speed === 0 || (fresh && rates.retrigger === 1)) speed = Math.max(speed, rates.initial * strength);
    if (fresh || lane.speed === 0) phase = lane.speed > 0 && rates.retrigger === 2 ? SUSTAIN : ATTACK;
    const peak = rates.peak * strength;
    if (phase === ATTACK && speed + rates.attack * (dt + TIME_EPSILON) >= peak) {
      if (speed < peak) dt = Math.max(dt - (peak - speed) / rates.attack, 0);
      speed = Math.max(speed, peak);
      phase = SUSTAIN;
    }
    const level = phase === ATTACK ? peak : rates.sustain * strength;
    if (speed <= level) {
      // An envelope with no ramp follows a stick that is pushed further.
      speed = Math.min(
        Math.max(speed + rates.attack * dt, rates.attack ? 0 : rates.initial * strength),
        level,
      );
    } else {
      // Without a decay, what is left above the level comes from a stick that was eased back: a partial release.
      const decays = rates.decay < Infinity && speed > rates.sustain;
      lane.speed = decays ? speed : Math.max(Math.min(speed, rates.sustain), level);
      lane.floor = level;
      lane.time = dt;
      fall(rates, decays ? 'decay' : 'release', lane);
      speed = lane.speed;
    }
  }
  lane.speed = speed;
  lane.phase = phase;
}

/** One signed axis. `lane.strength` is the signed input. */
export function stepAxis(rates: Rates, lane: Lane): void {
  const sign = (lane.strength === 0 ? lane.speed : lane.strength) < 0 ? -1 : 1;
  lane.speed *= sign;
  lane.strength = Math.abs(lane.strength);
  if (lane.strength > 0) {
    press(rates, lane);
  } else {
    lane.floor = 0;
    lane.time = lane.dt;
    fall(rates, 'release', lane);
    lane.phase = lane.speed > 0 ? RELEASE : IDLE;
  }
  lane.speed = lane.speed * sign + 0;
}

export function ratesOf(values: EnvelopeValues): Rates {
  const reader = new DataReader('The envelope');
  const shape = reader.fields(shapeFields, values, '', ['axes', 'deadZone']);
  const problem = reader.faults.length === 0 && checkShape(shape);
  if (problem) reader.fault('', problem);
  reader.finish();
  return {
    initial: shape.attackInitial,
    attack: shape.attackRate,
    peak: shape.attackPeak,
    decay: shape.decayRate,
    sustain: shape.sustain ?? shape.attackPeak,
    release: shape.releaseRate,
    turn: shape.reverseRate ?? (shape.attackRate || Infinity),
    retrigger: shapeFields.retrigger.choices!.indexOf(shape.retrigger),
  };
}
