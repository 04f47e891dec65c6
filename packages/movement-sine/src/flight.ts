// The four ways to put a wave on a body that belongs to a physics engine. None needs a world.
import { cos, sin, type Point } from '@kinema/movement-core';
import { waveHeight, waveSlope, type Waveform } from './waveforms';

/** A straight flight with a wave across it. */
export interface WaveFlight {
  wave: Waveform;
  /** Where the straight line starts, in pixels. Default (0, 0). */
  origin?: Point;
  /** Pixels a second along the line. Default 0. */
  speed?: number;
  /** The line's direction, in radians. Default 0. */
  angle?: number;
}

function inFrame({ angle = 0 }: WaveFlight, along: number, across: number): Point {
  const [c, s] = [cos(angle), sin(angle)];
  return { x: along * c - across * s, y: along * s + across * c };
}

/** To set the position: `origin + speed·t·T + w(t)·N`. Exact, but the engine sees teleports. */
export function wavePosition(flight: WaveFlight, time: number): Point {
  const { x, y } = inFrame(flight, (flight.speed ?? 0) * time, waveHeight(flight.wave, time));
  return { x: x + (flight.origin?.x ?? 0), y: y + (flight.origin?.y ?? 0) };
}

/** To set the velocity by difference: what takes a body from `current` to its place at `time + dt`. It cannot drift. */
export function waveVelocityToward(flight: WaveFlight, current: Point, time: number, dt: number): Point {
  if (dt === 0) return waveVelocity(flight, time);
  const { x, y } = wavePosition(flight, time + dt);
  return { x: (x - current.x) / dt, y: (y - current.y) / dt };
}

/**
 * To set the velocity from the derivative: `speed·T + w′(t)·N`. A body that is pushed aside stays aside. Ask for the
 * middle of the step, `time + dt / 2`. The corners of a triangle still leave a drift, and jumps are left out.
 */
export const waveVelocity = (flight: WaveFlight, time: number): Point =>
  inFrame(flight, flight.speed ?? 0, waveSlope(flight.wave, time));

/** To add to other motion: how far the wave alone moves a body from `time` to `time + dt`. */
export const waveDisplacement = (flight: WaveFlight, time: number, dt: number): Point =>
  inFrame(flight, 0, waveHeight(flight.wave, time + dt) - waveHeight(flight.wave, time));
