import { definePlugin } from '@kinema/ecs-core';
import { Frozen, Parent, Position, Stage, Velocity } from '@kinema/movement-core';
import { sineMovement, Wave } from '@kinema/movement-sine';
import { expect, it } from 'vitest';
import { expectAt, record, run, worldWith } from '../../../test/support/worlds';
import { Contacts, Envelope, envelopeMovement, Jump, Jumped, MoveInput } from '../src';

/** A character on a platform, whose top is at its y and which reaches 100 px either way. */
function start(values, ...motions) {
  function collide(world) {
    const [at, top] = [e, platform].map((each) => world.get(each, Position));
    if (at.y < top.y - 1e-3 || at.y > top.y + 40 || Math.abs(at.x - top.x) > 100) return;
    world.set(e, Position, { y: top.y });
    world.set(e, Contacts, { ground: true, platform });
  }
  const world = worldWith([
    envelopeMovement(),
    sineMovement(),
    definePlugin({ name: 'collide', systems: [{ name: 'collide', stage: Stage.resolve, run: collide }] }),
  ]);
  const platform = world.spawn(Position(), ...motions);
  const e = world.spawn(
    Position(),
    Jump({ height: 100, timeToApex: 0.31, ...values }),
    Contacts({ ground: true, platform }),
  );
  const press = (jump) => world.set(e, MoveInput, { jump });
  const apex = (seconds, hz = 60) => {
    let highest = 0;
    run(world, seconds, hz, () => (highest = Math.max(highest, -world.get(e, Position).y)));
    return highest;
  };
  return { world, e, press, apex, jumps: record(world, Jumped) };
}

it.each([30, 60, 144])('reaches its height within 1 per cent, once for one press, at %d Hz', (hz) => {
  const { press, apex, jumps } = start({ fallMultiplier: 2 });
  press(true);
  expect(Math.abs(apex(3, hz) - 100)).toBeLessThan(1);
  expect(jumps).toHaveLength(1);
});

it('cuts a jump that is let go', () => {
  const { press, apex } = start({ timeToApex: 0.4, cut: 0.5 });
  press(true);
  apex(0.2);
  press(false);
  expect(apex(1)).toBeCloseTo(75 + 25 / 4, 2);
});

it.each([30, 144])('falls faster than it rose, up to its terminal speed, at %d Hz', (hz) => {
  const { world, e } = start({ timeToApex: 0.5, fallMultiplier: 2, terminalSpeed: 500 });
  world.set(e, Position, { x: 999 });
  run(world, 1, hz);
  expectAt(world, e, 999, 500 - 500 ** 2 / (2 * 1600));
  expect(world.get(e, Velocity).dy).toBe(500);
});

it.each([
  [5, 1],
  [6, 1],
  [7, 0],
])('allows a jump %d ticks after the ground was last touched: %d', (ticks, count) => {
  const { world, e, press, jumps } = start({ coyoteTime: 0.1 });
  world.set(e, Position, { x: 999 });
  run(world, ticks / 60);
  for (const held of [true, false, true]) {
    press(held);
    world.step(1 / 60);
  }
  expect(jumps).toHaveLength(count);
});

it.each([
  [0.55, 2],
  [0.45, 1],
])('buffers a press at %d s for a landing at 0.62 s', (at, count) => {
  const { world, press, jumps } = start({ bufferTime: 0.1, cut: 1 });
  press(true);
  run(world, 0.1);
  press(false);
  run(world, at - 0.1);
  press(true);
  run(world, 1);
  expect(jumps).toHaveLength(count);
});

it('has a share of its control in the air, and stops at a ceiling', () => {
  const { world, e, press } = start({ airControl: 0.25 });
  world.add(e, Envelope({ attackRate: 100, attackPeak: 999 }), MoveInput({ x: 1, y: 1 }));
  run(world, 0.1);
  press(true);
  run(world, 0.2);
  expect(world.get(e, Velocity).dx).toBeCloseTo(15, 4);
  world.set(e, Contacts, { ceiling: true });
  world.step(1 / 60);
  expect(world.get(e, Velocity).dy).toBeGreaterThan(0);
});

it('is carried by a platform with no lag, frozen or not, and so is what it holds', () => {
  const { world, e } = start({}, Velocity({ dx: 200 }), Wave({ amplitude: 80, frequency: 6 }));
  const held = world.spawn(Parent({ entity: e, x: 5, y: 0 }));
  run(world, 3, 60, (t) => {
    if (t === 1) world.add(e, Frozen({ duration: 1 }));
    expectAt(world, e, 200 * t, 80 * Math.sin(6 * t));
    expect(world.get(held, Position).x).toBeCloseTo(200 * t + 5, 1);
  });
});
