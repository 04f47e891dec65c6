import { Frozen, Position, Velocity } from '@kinema/movement-core';
import { defineScript, MovementScript, scriptedMovement } from '@kinema/movement-script';
import { defineRoute, Patrol, waypointMovement } from '@kinema/movement-waypoint';
import { Flock, Navigate, navigation, Separation, Wander } from '@kinema/navigation';
import { setTile, Solid } from '@kinema/terrain';
import { describe, expect, it } from 'vitest';
import { gap, run } from '../../../test/support/worlds';
import { centre, clearanceOf, stage } from './stage';

const disc = Separation({ radius: 6 });
const body = Solid({ width: 10, height: 10, topDown: true });
/** Two halls with one door, a tile wide. */
const halls = Array.from({ length: 20 }, (_, row) =>
  row % 19 === 0 ? '#'.repeat(41) : `#${'.'.repeat(19)}${row === 10 ? '.' : '#'}${'.'.repeat(19)}#`,
);
const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const block = (i) => Position({ x: 40 + 13 * (i % 10), y: 40 + 13 * Math.floor(i / 10) });
const closest = (points) =>
  Math.min(...points.map((a, i) => Math.min(...points.slice(0, i).map((b) => gap(a, b)))));
const middleOf = (points) => ({
  x: points.reduce((sum, { x }) => sum + x, 0) / points.length,
  y: points.reduce((sum, { y }) => sum + y, 0) / points.length,
});

describe.each([30, 60, 144])('at %i Hz', (hz) => {
  const route = (x) => defineRoute({ mode: 'once', points: [{ x, y: 0 }] });
  it.each([
    ['velocities', (x) => Velocity({ dx: 0.8 * x })],
    ['navigators', (x) => Navigate({ x, speed: 80 })],
    ['patrols', (x) => Patrol({ route: route(x), speed: 80 })],
  ])('two %s that meet head on pass, and not through each other', (_, motion) => {
    const { world, at } = stage(undefined, { plugins: [waypointMovement()] });
    const pair = [100, -100].map((x) => world.spawn(Position({ x: -x }), motion(x), disc));
    run(world, 3.5, hz, () => expect(closest(pair.map(at))).toBeGreaterThan(11));
    expect(at(pair[0]).x).toBeGreaterThan(99);
    expect(at(pair[1]).x).toBeLessThan(-99);
  });

  it.each([5, 120])(
    '%i get through a door, stay out of its posts, and come to rest at their goal',
    (count) => {
      const { world, at, arrivals } = stage(halls);
      const crowd = many(count, (i) =>
        world.spawn(block(i), body, disc, Navigate({ ...centre(32, 5), speed: 90 })),
      );
      run(world, 40, hz);
      expect(arrivals).toHaveLength(count);
      const places = crowd.map(at);
      run(world, 1, hz);
      expect(crowd.map(at)).toEqual(places);
      expect(closest(places)).toBeGreaterThan(11.8);
      expect(Math.max(...places.map((place) => gap(place, centre(32, 5))))).toBeLessThan(
        12 * Math.sqrt(count) + 12,
      );
    },
  );
});

it('a horde rests round a target that stands, and follows when it goes', () => {
  const { world, at } = stage(halls);
  const target = world.spawn(Position(centre(17, 17)));
  const crowd = many(100, (i) => world.spawn(block(i), body, disc, Navigate({ target, speed: 90 })));
  run(world, 20);
  const places = crowd.map(at);
  run(world, 1);
  expect(crowd.map(at)).toEqual(places);
  world.set(target, Position, centre(30, 10));
  run(world, 25);
  expect(Math.max(...crowd.map((each) => gap(at(each), centre(30, 10))))).toBeLessThan(110);
});

describe.each([
  ['fixed', [Separation({ radius: 7, fixed: true })]],
  ['frozen', [disc, Frozen()]],
])('a %s body in the door', (_, parts) => {
  const barred = (until) => {
    const staged = stage(halls);
    const plug = staged.world.spawn(Position(centre(20, 10)), ...parts);
    const goer = staged.world.spawn(
      Position(centre(16, 10)),
      body,
      disc,
      Navigate({ ...centre(24, 10), speed: 90, until }),
    );
    run(staged.world, 10);
    return { ...staged, plug, goer };
  };

  it('ends a way with Unreachable', () => {
    const { world, goer, arrivals, failures } = barred('arrived');
    expect([arrivals.length, failures.length, world.has(goer, Navigate)]).toEqual([0, 1, false]);
  });

  it('is waited for, and reported once', () => {
    const { world, at, plug, goer, arrivals, failures } = barred('removed');
    world.destroy(plug);
    run(world, 3);
    expect([arrivals.length, failures.length]).toEqual([1, 1]);
    expect(gap(at(goer), centre(24, 10))).toBeLessThan(0.01);
  });
});

it('a far horde keeps up with a target that runs, whether its fields are warm or cold, on either backend', () => {
  const runOn = (world, target, ticks) => {
    for (let tick = 0; tick < ticks; tick++) {
      world.set(target, Position, { x: 500 + 80 * Math.cos(world.time), y: 160 + 80 * Math.sin(world.time) });
      world.step(1 / 60);
    }
  };
  const [warm, cold] = ['simd', 'js'].map((backend) => stage(halls, { backend }));
  const target = warm.world.spawn(Position());
  const crowd = many(30, (i) => warm.world.spawn(block(i), body, disc, Navigate({ target, speed: 90 })));
  runOn(warm.world, target, 100);
  cold.world.restore(warm.world.snapshot());
  for (const { world } of [warm, cold]) runOn(world, target, 900);
  expect(cold.world.checksum()).toBe(warm.world.checksum());
  expect(Math.max(...crowd.map((each) => gap(warm.at(each), warm.at(target))))).toBeLessThan(90);
});

it('says that `map` is no map', () => {
  const { world } = stage(halls);
  world.spawn(
    Position(centre(2, 2)),
    Navigate({ ...centre(4, 4), speed: 90, mapEntity: world.spawn(Position()) }),
  );
  expect(() => world.step(1 / 60)).toThrow(/which has no TileMap/);
});

it('two streams pass through one door', () => {
  const { world, arrivals } = stage(halls);
  for (const [from, to] of [
    [10, 35],
    [30, 5],
  ])
    many(25, () =>
      world.spawn(Position(centre(from, 10)), body, disc, Navigate({ ...centre(to, 10), speed: 90 })),
    );
  run(world, 30);
  expect(arrivals).toHaveLength(50);
});

it.each([2, 60, 400])('%i on one point spread out round it', (count) => {
  const { world, at } = stage();
  const crowd = many(count, () => world.spawn(Position(), disc));
  run(world, count > 100 ? 20 : 3);
  expect(closest(crowd.map(at))).toBeGreaterThan(11.8);
  expect(gap(middleOf(crowd.map(at)), { x: 0, y: 0 })).toBeLessThan(4);
});

it.each([
  [[body], 4.99],
  [[], -1e-9],
])('none is pushed into a wall (%#)', (parts, clearance) => {
  const { world, at } = stage(halls);
  const crowd = many(150, () => world.spawn(Position(centre(1, 1)), disc, ...parts));
  run(world, 2, 60, () =>
    expect(Math.min(...crowd.map((each) => clearanceOf(halls, [at(each), at(each)])))).toBeGreaterThan(
      clearance,
    ),
  );
});

it('the frozen, the immovable and other groups are not pushed, and a giant is felt', () => {
  const { world, at } = stage();
  many(20, (i) => world.spawn(Position({ x: 1000 + 20 * i }), disc));
  const fixed = [
    [Separation({ radius: 100, fixed: true })],
    [disc, Frozen()],
    [Separation({ radius: 6, team: 1 })],
  ].map((parts) => world.spawn(Position(), ...parts));
  const small = world.spawn(Position({ x: 70 }), disc);
  run(world, 1);
  expect(fixed.map(at)).toEqual(many(3, () => ({ x: 0, y: 0 })));
  expect(at(small).x).toBeCloseTo(106, 0);
});

it.each(['simd', 'js'])('rolls back alike with warm caches and cold, on %s', (backend) => {
  const { world, level } = stage(halls, { options: { searches: 2 } });
  const target = world.spawn(Position(centre(30, 3)), Wander({ radius: 120, speed: 90, pause: 0.1 }));
  many(40, (i) =>
    world.spawn(
      block(i),
      body,
      disc,
      Navigate(i % 2 ? { target, speed: 150 } : { ...centre(22 + i / 4, 15), speed: 150, until: 'removed' }),
    ),
  );
  many(20, (i) => world.spawn(block(i), Flock({ speed: 50 })));
  const play = (each, seconds) =>
    run(
      each,
      seconds,
      60,
      () => each.tick % 50 === 0 && setTile(each, level, 20, 4, each.tick % 100 ? '.' : '#'),
    );
  run(world, 0.05);
  for (let round = 0; round < 4; round++) {
    const saved = world.snapshot();
    play(world, 1.3);
    const sum = world.checksum();
    for (const each of [world, stage(undefined, { options: { searches: 2 }, backend }).world]) {
      each.restore(saved);
      play(each, 1.3);
      expect(each.checksum()).toBe(sum);
    }
  }
});

it('chasers come to rest round a target that could be pushed', () => {
  const { world, at, arrivals } = stage();
  const target = world.spawn(Position({ x: 100 }), disc);
  many(10, (i) => world.spawn(Position({ x: -14 * i }), disc, Navigate({ target, speed: 80 })));
  run(world, 15);
  expect([at(target), arrivals.length]).toEqual([{ x: 100, y: 0 }, 10]);
});

it.each([20, 60, 144])('scripts in a crowd all get through a door, at %i Hz', (hz) => {
  const { world, at } = stage(halls, { plugins: [scriptedMovement()] });
  const script = defineScript(
    { commands: [{ type: 'navigateTo', ...centre(30, 3), speed: 80 }] },
    { plugins: [navigation()] },
  );
  const crowd = many(12, (i) =>
    world.spawn(Position({ x: 200, y: 40 + 10 * i }), body, disc, MovementScript({ script })),
  );
  run(world, 20, hz);
  expect(
    crowd.filter((each) => world.has(each, MovementScript) || gap(at(each), centre(30, 3)) > 60),
  ).toEqual([]);
});

it.each([10, 14])('no two of %i navigators hold each other off the corner before a door', (count) => {
  const { world, arrivals } = stage(halls);
  many(count, (i) =>
    world.spawn(Position({ x: 200, y: 40 + 10 * i }), body, disc, Navigate({ ...centre(30, 3), speed: 80 })),
  );
  run(world, 14);
  expect(arrivals).toHaveLength(count);
});

it('navigators with no Solid are not jostled into a door post', () => {
  const { world, at } = stage(halls);
  const crowd = many(16, (i) => world.spawn(block(i), disc, Navigate({ ...centre(30, 3), speed: 80 })));
  run(world, 10, 144, () =>
    expect(Math.min(...crowd.map((each) => clearanceOf(halls, [at(each), at(each)])))).toBeGreaterThanOrEqual(
      0,
    ),
  );
});

it('gives the same bits on both backends, in a dense crowd with a giant', () => {
  const sums = ['simd', 'js'].map((backend) => {
    const { world } = stage(undefined, { backend });
    many(700, (i) =>
      world.spawn(
        Position({ x: (i * 37) % (i % 2 ? 9 : 900), y: -(i % 23) }),
        Separation({ radius: i ? 6 : 90 }),
        Flock({ speed: 50, team: i % 3 ? 0 : 1 }),
      ),
    );
    run(world, 0.5);
    return world.checksum();
  });
  expect(sums[0]).toBe(sums[1]);
});
