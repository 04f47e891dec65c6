import { bezierMovement, BezierPath, linePath } from '@kinema/movement-bezier';
import { Contacts, createLoop, Parent, Position, push, Velocity } from '@kinema/movement-core';
import { Acceleration } from '@kinema/movement-linear';
import { sineMovement, Wave } from '@kinema/movement-sine';
import { impulse, spring, tween } from '@kinema/movement-tween';
import { Platform, Solid, terrain } from '@kinema/terrain';
import { expect, it } from 'vitest';
import { expectAt, longestMove, rates, run } from '../../../test/support/worlds';
import { stage } from './stage';

it.each(rates)('goes to a place whatever the velocity, and adds an amount to it, at %i Hz', (hz) => {
  const { world } = stage();
  const [to, by] = [0, 1].map(() => world.spawn(Position(), Velocity({ dx: 100, dy: 10 })));
  tween(world, to, Position, { x: 0 }, { duration: 0.5, delay: 0.313 });
  tween(world, by, Position, { x: 50 }, { duration: 0.5, delay: 0.313, relative: true });
  run(world, 0.563, hz);
  expectAt(world, to, 15.65, 5.63, 1e-3);
  expectAt(world, by, 81.3, 5.63, 1e-3);
  run(world, 0.437, hz);
  expectAt(world, to, 18.7, 10, 1e-3);
  expectAt(world, by, 150, 10, 1e-3);
});

it("goes in its parent's frame, beneath a wave", () => {
  const { world } = stage([sineMovement()]);
  const parent = world.spawn(Position({ x: 1000 }), Velocity({ dx: 10 }));
  const e = world.spawn(
    Parent({ entity: parent, x: 10, y: 0 }),
    Wave({ amplitude: 5, frequency: 1, angle: 0 }),
  );
  tween(world, e, Position, { x: 30, y: 8 }, { duration: 2 });
  run(world, 1);
  expect(world.get(e, Position).x - world.get(parent, Position).x).toBeCloseTo(20, 3);
  expect(Math.abs(world.get(e, Position).y - 4)).toBeCloseTo(5 * Math.sin(1), 3);
});

it('makes up for a push by its end', () => {
  const { world } = stage();
  const e = world.spawn(Position());
  tween(world, e, Position, { x: 100 }, { duration: 1 });
  run(world, 0.5);
  push(world, e, 20, 0);
  run(world, 0.25);
  expectAt(world, e, 85, 0, 1e-4);
  run(world, 0.25);
  expectAt(world, e, 100, 0, 0);
});

it.each([false, true])('eases back onto a path that it took its entity off (relative: %s)', (relative) => {
  const { world } = stage([bezierMovement()]);
  const e = world.spawn(
    Position(),
    BezierPath({
      path: linePath([
        { x: 0, y: 0 },
        { x: 300, y: 0 },
      ]),
      duration: 3,
    }),
  );
  run(world, 0.5);
  tween(world, e, Position, { y: 40 }, { duration: 0.5, relative });
  run(world, 0.25);
  expectAt(world, e, 75, 20);
  expect(longestMove(world, e, 1.25)).toBeLessThan(3);
  expectAt(world, e, 200, 0);
});

it.each([
  [
    'tween',
    (world, lift) =>
      tween(world, lift, Position, { x: 3000, y: -50 }, { duration: 1, ease: 'easeInOutSine' }),
  ],
  ['spring', (world, lift) => spring(world, lift, Position, { x: 3000, y: -50 })],
])('a platform on a %s carries its rider, however fast', (_, start) => {
  const { world } = stage([terrain()]);
  const lift = world.spawn(Position({ y: 10 }), Platform({ width: 40, height: 10 }));
  const rider = world.spawn(Position(), Solid({ width: 10, height: 10 }), Acceleration({ ay: 900 }));
  run(world, 0.1);
  start(world, lift);
  run(world, 2, 60, () => expect(world.get(rider, Contacts).platform).toBe(lift));
  expectAt(world, rider, 3000, -60, 0.05);
});

it('does not take a solid through a wall, unless it takes no time', () => {
  const { world } = stage([terrain()]);
  world.spawn(Position({ x: 100 }), Platform({ width: 2, height: 100 }));
  const [fast, instant] = [0.02, 0].map((duration) => {
    const e = world.spawn(Position(), Solid({ width: 10, height: 10 }));
    tween(world, e, Position, { x: 500 }, { duration });
    return e;
  });
  run(world, 0.1);
  expectAt(world, fast, 94, 0);
  expectAt(world, instant, 500, 0);
});

it('is drawn between ticks, but not across the start of a new lap', () => {
  const { world } = stage();
  const loop = createLoop(world, { hz: 10 });
  const e = world.spawn(Position());
  tween(world, e, Position, { x: 250 }, { duration: 0.25, repeat: Infinity });
  loop.advance(0.25);
  expect(loop.positionOf(e).x).toBeCloseTo(150, 3);
  loop.advance(0.1);
  expect(loop.positionOf(e).x).toBeCloseTo(50, 3);
});

it('adds an impulse to the velocity', () => {
  const { world } = stage();
  const e = world.spawn(Position(), Velocity({ dx: 100 }));
  impulse(world, e, Position, { x: -200 }, { frequency: 10 });
  run(world, 0.1);
  expectAt(world, e, 10 - 20 / Math.E, 0, 1e-4);
  run(world, 1.9);
  expectAt(world, e, 200, 0, 1e-3);
});
