import { linearMovement } from '@kinema/movement-linear';
import { expect, it } from 'vitest';
import { expectError } from '../../../test/support/errors';
import { worldWith } from '../../../test/support/worlds';
import { createLoop, Position, Velocity } from '../src';

it('steps at its own rate, and draws one step behind at any frame rate', () => {
  const world = worldWith([linearMovement()]);
  const e = world.spawn(Position(), Velocity({ dx: 100 }));
  let inputs = 0;
  const loop = createLoop(world, { hz: 20, beforeStep: () => inputs++ });
  for (let frame = 1; frame <= 144; frame++) {
    loop.advance(1 / 144);
    expect(loop.positionOf(e).x).toBeCloseTo(100 * Math.max(frame / 144 - 1 / 20, 0), 3);
  }
  expect([world.tick, inputs]).toEqual([20, 20]);
});

it('caps catching up, and drops the rest', () => {
  const loop = createLoop(worldWith([linearMovement()]), { maxSteps: 3 });
  expect([loop.advance(100), loop.advance(0), loop.advance(1 / 60)]).toEqual([3, 0, 1]);
  expectError('INVALID_VALUE', () => loop.advance(NaN));
  expectError('INVALID_VALUE', () => createLoop(worldWith([]), { hz: 0 }), /hz/);
});

it('does not smear a teleport, a newcomer or a restore', () => {
  const world = worldWith([linearMovement()]);
  const [e, gone] = [world.spawn(Position(), Velocity({ dx: 60 })), world.spawn(Position())];
  const bytes = world.snapshot();
  const loop = createLoop(world);
  loop.advance(2.5 / 60);
  world.destroy(gone);
  expect([loop.positionOf(world.spawn(Position({ x: 9 }))).x, loop.positionOf(gone)]).toEqual([9, undefined]);
  world.set(e, Position, { x: 500 });
  expect(loop.positionOf(e).x).toBe(500);
  world.restore(bytes);
  expect(loop.positionOf(e).x).toBe(0);
});

it.each([60, 59.94, 30])(
  'runs the same steps in each punctual frame at %d frames a second, and loses no time',
  (rate) => {
    const countsWith = (evenSteps) => {
      const loop = createLoop(worldWith([linearMovement()]), { evenSteps });
      // A browser rounds its timestamps, here to a millisecond.
      const stamp = (frame) => Math.round((frame * 1000) / rate) / 1000;
      return Array.from({ length: 6000 }, (_, frame) => loop.advance(stamp(frame + 1) - stamp(frame)));
    };
    const oddIn = (counts) => counts.filter((count) => count !== Math.round(60 / rate)).length;
    const even = countsWith(true);
    expect(oddIn(countsWith(false))).toBeGreaterThan(100);
    expect(oddIn(even)).toBeLessThanOrEqual(rate === 59.94 ? 6 : 0);
    expect(Math.abs(even.reduce((a, b) => a + b) - (6000 * 60) / rate)).toBeLessThanOrEqual(1.5);
  },
);
