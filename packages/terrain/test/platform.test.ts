import {
  Bounds,
  bounds,
  Contacts,
  Frozen,
  Parent,
  Position,
  push,
  teleport,
  Velocity,
} from '@kinema/movement-core';
import { Acceleration } from '@kinema/movement-linear';
import { sineMovement, Wave } from '@kinema/movement-sine';
import { Orbit, steeringMovement } from '@kinema/movement-steering';
import { Crushed, dropThrough, Platform } from '@kinema/terrain';
import { describe, expect, it } from 'vitest';
import { backends, expectNear, record, run } from '../../../test/support/worlds';
import { drawn, stage } from './stage';

const hall = drawn`
  ############
  #..........#
  #..........#
  #..........#
  #..........#
  #..........#
  ############`;

describe.each(backends)('on %s', (backend) => {
  function scene(rows = ['.']) {
    const made = stage(rows, { backend, plugins: [sineMovement(), steeringMovement(), bounds()] });
    const deck = (x, top, values, ...more) =>
      made.world.spawn(Position({ x, y: top + 4 }), Platform({ width: 64, height: 8, ...values }), ...more);
    return { ...made, deck, crushes: record(made.world, Crushed) };
  }

  const motions = {
    sideways: () => [Velocity({ dx: 150 })],
    'sideways, by more than its width in a tick': () => [Velocity({ dx: 9000 })],
    upward: () => [Velocity({ dx: -70, dy: -3000 })],
    'down faster than a fall': () => [Velocity({ dy: 5000 })],
    'on a wave': () => [Wave({ amplitude: 80, frequency: 12, angle: 1 })],
    'in an orbit': () => [Orbit({ centerX: 300, centerY: 200, turnRate: 9 })],
    'as a child': (world) => [Parent({ entity: world.spawn(Position(), Velocity({ dx: 90, dy: 900 })) })],
    'between bounds': () => [
      Velocity({ dx: 400, dy: 700 }),
      Bounds({ left: 150, right: 300, top: 150, bottom: 300, mode: 'bounce' }),
    ],
  };

  it.each(
    Object.keys(motions).flatMap((name) => [
      [name, false],
      [name, true],
    ]),
  )('carries a rider %s (one-way: %s)', (name, oneWay) => {
    const { world, deck, hero, feetOf, crushes, impacts } = scene();
    const platform = deck(200, 200, { oneWay }, ...motions[name](world));
    const e = hero(210, 200);
    run(world, 1.5, 60, () => {
      const { x, y } = world.get(platform, Position);
      expectNear(feetOf(e), { x: x + 10, y: y - 4 }, 0.02);
      expect(world.get(e, Contacts)).toMatchObject({ ground: true, platform });
    });
    expect([crushes, impacts]).toEqual([[], []]);
  });

  it('lets a rider walk and be frozen on it, and leaves it behind in a teleport', () => {
    const { world, deck, hero, hold, feetOf } = scene();
    const platform = deck(200, 200, {}, Velocity({ dx: 50, dy: 20 }));
    const e = hero(180, 200);
    hold(e, { x: 1 }, 0.25);
    world.add(e, Frozen({ duration: 0.75 }));
    hold(e, {}, 0.75);
    expectNear(feetOf(e), { x: 260, y: 220 });
    push(world, platform, 0, -50);
    expectNear(feetOf(e), { x: 260, y: 170 });
    teleport(world, platform, { x: 900 });
    run(world, 0.1);
    expect(feetOf(e).x).toBeLessThan(262);
    expect(feetOf(e).y).toBeGreaterThan(174);
  });

  it.each([60, 60_000])('pushes what is in its way at %d px/s, and a one-way one does not', (dx) => {
    const { world, deck, box, feetOf, sidesOf } = scene();
    const [wall] = [deck(100, 100, {}, Velocity({ dx })), deck(100, 200, { oneWay: true }, Velocity({ dx }))];
    const [pushed, left] = [box(150, 114), box(150, 214)];
    run(world, 0.5);
    expect([feetOf(pushed), sidesOf(pushed), feetOf(left).x]).toEqual([
      { x: world.get(wall, Position).x + 38, y: 114 },
      'left',
      150,
    ]);
  });

  it.each([false, true])('picks up a falling solid as it rises fast (one-way: %s)', (oneWay) => {
    const { world, deck, walker, feetOf } = scene();
    const lift = deck(200, 900, { oneWay }, Velocity({ dy: -6000 }));
    const e = walker(200, 100, 0);
    run(world, 0.5);
    expect(feetOf(e).y).toBeCloseTo(world.get(lift, Position).y - 4, 2);
  });

  it('has its rider scraped off by a wall, and left on the floor that it sinks into', () => {
    const { world, deck, walker, feetOf, crushes } = scene(hall);
    deck(140, 60, {}, Velocity({ dx: 100 }));
    deck(60, 60, {}, Velocity({ dy: 100 }));
    const all = [walker(140, 60, 0), walker(60, 60, 0)];
    run(world, 2);
    expect([all.map(feetOf), crushes]).toEqual([
      [
        { x: 170, y: 96 },
        { x: 60, y: 96 },
      ],
      [],
    ]);
  });

  it.each([
    ['a ceiling', [100, 60, { dy: -50 }], [100, 60], { x: 100, y: 36 }],
    ['a floor', [100, 40, { dy: 50 }], [100, 96], { x: 100, y: 96 }],
    ['a wall', [100, 82, { dx: 60 }], [150, 96], { x: 170, y: 96 }],
  ])('crushes a solid against %s, once, and not into it', (_, [x, top, velocity], [atX, feet], end) => {
    const { world, deck, walker, feetOf, crushes } = scene(hall);
    const [platform, e] = [deck(x, top, {}, Velocity(velocity)), walker(atX, feet, 0)];
    while (crushes.length === 0 && world.time < 2) world.step(1 / 60);
    expectNear(feetOf(e), end, 0.2);
    run(world, 0.15);
    expect(crushes).toMatchObject([{ entity: e, platform }]);
  });

  it('crushes between two platforms, but not at a corner that it barely clips, nor if it is one-way', () => {
    const { world, deck, walker, box, feetOf, crushes } = scene(hall);
    [400, 500].forEach((x, i) => deck(x, 100, {}, Velocity({ dx: i ? -30 : 30 })));
    deck(50, 40, {}, Velocity({ dy: 40 }));
    deck(140, 60, { oneWay: true }, Velocity({ dy: -50 }));
    const [between, clipped] = [box(450, 114), walker(86, 96, 0), walker(140, 60, 0)];
    run(world, 1);
    expect([crushes.map(({ entity }) => entity), feetOf(clipped)]).toEqual([[between], { x: 88, y: 96 }]);
  });

  it('can be dropped through while it sinks faster than the fall begins', () => {
    const { world, deck, walker, feetOf } = scene();
    const lift = deck(200, 100, { oneWay: true }, Velocity({ dy: 100 }));
    const e = walker(200, 100, 0);
    run(world, 0.1);
    expect(dropThrough(world, e)).toBe(true);
    run(world, 0.5);
    expect(feetOf(e).y).toBeGreaterThan(world.get(lift, Position).y + 50);
  });

  it('can be a solid too, so that crates stack and ride a lift', () => {
    const { world, deck, box, walker, feetOf, crushes } = scene();
    const size = { width: 20, height: 20 };
    const lift = deck(200, 200, {}, Velocity());
    const top = walker(200, 100, 0);
    const crates = [130, 190, 160].map((feet) =>
      box(200, feet, size, Platform(size), Velocity(), Acceleration({ ay: 900 })),
    );
    run(world, 1);
    for (const dy of [-200, 900]) {
      world.set(lift, Velocity, { dx: 50, dy });
      run(world, 0.5);
      const { x, y } = world.get(lift, Position);
      [crates[1], crates[2], crates[0], top].forEach((e, i) =>
        expectNear(feetOf(e), { x, y: y - 4 - 20 * i }, 0.02),
      );
    }
    expect(crushes).toEqual([]);
  });

  it('finds its riders among many', () => {
    const { world, deck, walker, feetOf } = scene();
    const all = Array.from({ length: 200 }, (_, i) => {
      const [x, y] = [(i % 20) * 300 - 3000, Math.floor(i / 20) * 500 - 2000];
      return [deck(x, y, { width: i % 7 ? 64 : 250 }, Velocity({ dy: -i })), walker(x, y - 30, 0)];
    });
    world.spawn(Position({ y: 9000 }), Platform({ width: 1e6, height: 9 }));
    const faller = walker(5000, 8900, 0);
    run(world, 1);
    for (const [platform, e] of all) expect(feetOf(e).y).toBeCloseTo(world.get(platform, Position).y - 4, 2);
    expect(feetOf(faller).y).toBe(8995.5);
  });

  it('a map that moves carries and pushes too', () => {
    const { world, level, walker, box, feetOf, crushes } = scene(hall);
    world.add(level, Velocity({ dx: 600, dy: 300 }));
    const [e, loose] = [walker(100, 96, 20), box(60, 60)];
    run(world, 1);
    expectNear(feetOf(e), { x: 720, y: 396 });
    expectNear(feetOf(loose), { x: 622, y: 336 });
    expect(crushes).toEqual([]);
  });
});
