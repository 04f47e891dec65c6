import { Position, Velocity } from '@kinema/movement-core';
import { Dash, Envelope, envelopePresets, Momentum, MoveInput } from '@kinema/movement-envelope';
import { Acceleration } from '@kinema/movement-linear';
import { hasRoom, Platform, Solid } from '@kinema/terrain';
import { describe, expect, it } from 'vitest';
import { run } from '../../../test/support/worlds';
import { drawn, stage } from './stage';

const field = ['.'.repeat(80), '.'.repeat(80), '#'.repeat(80)];
const wedge = drawn`######## #......# #...../# #..../## #.../### ########`;
const fromAbove = { width: 10, height: 10, topDown: true };
const walking = (x, y) => [Envelope(envelopePresets.walk), MoveInput({ x, y })];

describe.each([30, 60, 144])('at %i Hz', (hz) => {
  it.each(['js', 'simd'])('a hero who leans on a wall keeps its speed along it, on %s', (backend) => {
    const { world, box } = stage(field, { backend });
    const [leaning, free] = [32, 500].map((feet) => box(10, feet, fromAbove, ...walking(1, 1)));
    run(world, 2, hz);
    expect(world.get(leaning, Position).x).toBeCloseTo(world.get(free, Position).x, 1);
  });

  it('a hero comes to rest where a slant meets a wall, and hits each once', () => {
    const { world, box, impacts } = stage(wedge);
    const hero = box(40, 65, fromAbove, ...walking(1, 0.3));
    run(world, 4, hz);
    const rest = world.get(hero, Position);
    expect(impacts.length).toBeLessThanOrEqual(3);
    impacts.length = 0;
    run(world, 1, hz, () => expect(world.get(hero, Position)).toEqual(rest));
    expect(impacts).toEqual([]);
  });

  it('the foot of a slope that is too steep is a wall', () => {
    const { world, hero, hold, sidesOf, impacts } = stage(drawn`.....# ..../# .../## ######`);
    const climber = hero(20, 48);
    world.set(climber, Solid, { maxSlope: 0.5 });
    hold(climber, { x: 1 }, 1, undefined, hz);
    expect([sidesOf(climber), impacts.length]).toEqual(['ground right', 1]);
  });

  it('a platform that catches up with a runner hits it once, at the speed between them', () => {
    const { world, hero, hold, sidesOf, impacts } = stage(field);
    world.spawn(Position({ x: 20, y: 16 }), Velocity({ dx: 250 }), Platform({ width: 32, height: 32 }));
    const runner = hero(80, 32);
    hold(runner, { x: 1 }, 1, undefined, hz);
    expect(sidesOf(runner)).toBe('ground left');
    expect(impacts.map(({ speed }) => Math.round(speed))).toEqual([130]);
  });

  it.each([true, false])('a jump off a fast lift lands once (with momentum: %s)', (keeps) => {
    const { world, hero, hold, feetOf, impacts } = stage(['.']);
    const lift = world.spawn(
      Position({ x: 100, y: 104 }),
      Velocity({ dy: -600 }),
      Platform({ width: 48, height: 8 }),
    );
    const rider = hero(100, 100, ...(keeps ? [Momentum()] : []));
    let highest = 0;
    hold(rider, {}, 0.2, undefined, hz);
    hold(
      rider,
      { jump: true },
      1.2,
      () => (highest = Math.max(highest, world.get(lift, Position).y - 4 - feetOf(rider).y)),
      hz,
    );
    expect(impacts).toHaveLength(1);
    if (keeps) expect(highest).toBeCloseTo(96, 0);
  });

  it('a dash keeps to a hill', () => {
    const { hero, hold, sidesOf, feetOf } = stage(drawn`.../##L......... ../####L........ ################`);
    const dasher = hero(24, 32, Dash({ speed: 300, duration: 0.5 }));
    hold(dasher, {}, 0.1, undefined, hz);
    hold(dasher, { x: 1, dash: true }, 0.5, () => expect(sidesOf(dasher)).toBe('ground'), hz);
    expect(feetOf(dasher).x).toBeCloseTo(174, 1);
  });
});

it('a hero who is wedged between steep slopes can jump out', () => {
  const { world, hero, hold, sidesOf, feetOf } = stage(drawn`L/ ##`);
  const wedged = hero(12, -20);
  world.set(wedged, Solid, { maxSlope: 0.5 });
  hold(wedged, {}, 1);
  expect(sidesOf(wedged)).toContain('ground');
  hold(wedged, { jump: true }, 0.3);
  expect(feetOf(wedged).y).toBeLessThan(-60);
});

it('an arrow stays in a wall until it is given a velocity', () => {
  const { world, box, impacts, feetOf } = stage(drawn`...# ...# ...# ...# ####`);
  const arrow = box(
    8,
    8,
    { width: 2, height: 2, mode: 'stop' },
    Velocity({ dx: 400 }),
    Acceleration({ ay: 600 }),
  );
  run(world, 1);
  expect(impacts).toHaveLength(1);
  expect(feetOf(arrow).y).toBeLessThan(16);
  world.set(arrow, Velocity, { dy: 1 });
  run(world, 1);
  expect(feetOf(arrow).y).toBe(64);
});

it('a platform does not drag what touches it in a game seen from above', () => {
  const { world, box, feetOf } = stage(['.']);
  world.spawn(Position({ x: 100, y: 104 }), Velocity({ dx: 20 }), Platform({ width: 48, height: 8 }));
  const beside = box(100, 100, fromAbove);
  run(world, 0.5);
  expect(feetOf(beside).x).toBe(100);
});

it('a rider hits a wall at the speed of its platform', () => {
  const { world, hero, impacts } = stage(drawn`.....# .....#`);
  world.spawn(Position({ x: 40, y: 36 }), Velocity({ dx: 60 }), Platform({ width: 80, height: 8 }));
  hero(40, 32);
  run(world, 0.8);
  expect(impacts.map(({ speed }) => Math.round(speed))).toEqual([60]);
});

it('hasRoom tells whether a box fits a tunnel', () => {
  const { world } = stage(drawn`### .-. ###`);
  expect([16, 16.1].map((height) => hasRoom(world, { x: 24, y: 24 }, { width: 10, height }))).toEqual([
    true,
    false,
  ]);
});
