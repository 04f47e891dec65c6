import Matter from 'matter-js';
import { expect, it } from 'vitest';
import { expectError } from '../../../test/support/errors';
import { gap } from '../../../test/support/worlds';
import {
  waveDisplacement,
  waveHeight,
  wavePosition,
  waveSlope,
  waveVelocity,
  waveVelocityToward,
} from '../src';

const dt = 1 / 60;
const flightOf = (shape) => ({
  wave: { shape, amplitude: 30, frequency: 5 },
  origin: { x: 10, y: 20 },
  speed: 100,
  angle: 0.7,
});
const truth = (t, w) => ({
  x: 10 + 100 * t * Math.cos(0.7) - w * Math.sin(0.7),
  y: 20 + 100 * t * Math.sin(0.7) + w * Math.cos(0.7),
});
const sine = (t) => truth(t, 30 * Math.sin(5 * t));
const triangle = (t) => truth(t, (60 / Math.PI) * Math.asin(Math.sin(5 * t)));

/** Flies a body in matter-js, whose velocities are per sixtieth of a second, and returns its worst miss. */
function worstMiss(expected, velocityAt) {
  const engine = Matter.Engine.create({ gravity: { x: 0, y: 0 } });
  const body = Matter.Bodies.circle(10, 20, 5, { frictionAir: 0 });
  Matter.Composite.add(engine.world, body);
  let worst = 0;
  for (let tick = 0; tick < 600; tick++) {
    const { x, y } = velocityAt(body.position, tick * dt);
    Matter.Body.setVelocity(body, { x: x / 60, y: y / 60 });
    Matter.Engine.update(engine, dt * 1000);
    worst = Math.max(worst, gap(body.position, expected((tick + 1) * dt)));
  }
  return worst;
}

it('sets the velocity by difference with no drift, in a real engine', () => {
  expect(worstMiss(sine, (at, t) => waveVelocityToward(flightOf('sine'), at, t, dt))).toBeLessThan(1e-6);
  expect(worstMiss(triangle, (at, t) => waveVelocityToward(flightOf('triangle'), at, t, dt))).toBeLessThan(
    1e-5,
  );
});

it('sets the velocity from the derivative, in a real engine', () => {
  // The midpoint rule's error is A·(F·dt)²/24.
  expect(worstMiss(sine, (_, t) => waveVelocity(flightOf('sine'), t + dt / 2))).toBeLessThan(
    (1.01 * 30 * (5 * dt) ** 2) / 24,
  );
  expect(worstMiss(triangle, (_, t) => waveVelocity(flightOf('triangle'), t + dt / 2))).toBeGreaterThan(0.5);
});

it('sets the position, or adds to other motion', () => {
  expect(gap(wavePosition(flightOf('sine'), 1.3), sine(1.3))).toBeLessThan(1e-9);
  const moved = waveDisplacement({ wave: flightOf('sine').wave }, 1, 0.25);
  expect(gap(moved, { x: 0, y: 30 * (Math.sin(6.25) - Math.sin(5)) })).toBeLessThan(1e-9);
});

it('gives each shape its slope', () => {
  const slopes = (shape) => [0.1, 0.5].map((t) => waveSlope(flightOf(shape).wave, t) * Math.PI);
  expect(slopes('triangle').map(Math.round)).toEqual([300, -300]);
  expect(slopes('sawtooth').map(Math.round)).toEqual([150, 150]);
  expect(slopes('square')).toEqual([0, 0]);
  expectError('INVALID_VALUE', () => waveHeight({ shape: 'saw', amplitude: 1, frequency: 1 }, 0));
  expectError('INVALID_VALUE', () => waveHeight({ amplitude: 1 }, 0));
});
