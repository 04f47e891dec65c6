import { createWorld } from '@kinema/ecs-core';
import { Position } from '@kinema/movement-core';
import { expect } from 'vitest';

export const backends = ['simd', 'js'];
export const rates = [20, 30, 60, 144];

export const worldWith = (plugins, options = {}) =>
  plugins.reduce((world, plugin) => world.use(plugin), createWorld(options));

/** Steps for `seconds` at `hz`, with a shorter last step if they do not divide. */
export function run(world, seconds, hz = 60, afterStep = () => {}) {
  const whole = Math.floor(seconds * hz + 1e-9);
  for (let i = 1; i <= whole; i++) {
    world.step(1 / hz);
    afterStep(i / hz);
  }
  if (seconds - whole / hz > 1e-9) world.step(seconds - whole / hz);
}

export const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export function expectNear(actual, expected, tolerance = 0.01) {
  expect(
    gap(actual, expected),
    `(${actual.x}, ${actual.y}) should be at (${expected.x}, ${expected.y})`,
  ).toBeLessThanOrEqual(tolerance);
}

export const expectAt = (world, entity, x, y, tolerance) =>
  expectNear(world.get(entity, Position), { x, y }, tolerance);

/** The longest move that an entity makes in one step, over some seconds. */
export function longestMove(world, entity, seconds, hz = 60) {
  let last = world.get(entity, Position);
  let longest = 0;
  run(world, seconds, hz, () => {
    const now = world.get(entity, Position);
    longest = Math.max(longest, gap(now, last));
    last = now;
  });
  return longest;
}

/** Collects an event's payloads, each with the time of its delivery. */
export function record(world, type) {
  const events = [];
  world.on(type, (event) => events.push({ ...event, time: world.time }));
  return events;
}
