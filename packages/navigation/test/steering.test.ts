import { Position, Velocity } from '@kinema/movement-core';
import { Seek, steeringMovement, TargetLost } from '@kinema/movement-steering';
import { Flee, Flock, Wander } from '@kinema/navigation';
import { expect, it } from 'vitest';
import { expectNear, gap, rates, record, run } from '../../../test/support/worlds';
import { centre, clearanceOf, drawn, stage } from './stage';

const open = (rows) => stage(rows, { plugins: [steeringMovement()] });

it.each(rates)('Seek takes an item from rest, and ends on its target, at %i Hz', (hz) => {
  const { world, at, arrivals } = open();
  const item = world.spawn(
    Seek({ target: world.spawn(Position({ x: 180, y: 240 })), speed: 200, acceleration: 400 }),
  );
  run(world, 1, hz);
  expectNear(at(item), { x: 90, y: 120 });
  run(world, 2, hz, () => expect(at(item).x).toBeLessThan(180.001));
  expectNear(at(item), { x: 180, y: 240 }, 0.001);
  expect(arrivals).toHaveLength(1);
});

it.each([Infinity, 600])(
  'Seek catches a runner from a throw sideways within its speed, with an acceleration of %d',
  (acceleration) => {
    const { world, at, arrivals } = open();
    const target = world.spawn(Position({ x: 100 }), Velocity({ dx: 90, dy: 60 }));
    const item = world.spawn(Velocity({ dy: -200 }), Seek({ target, speed: 200, acceleration }));
    const lost = record(world, TargetLost);
    run(world, 4, 60, () =>
      expect(Math.hypot(...Object.values(world.get(item, Velocity)))).toBeLessThan(200.01),
    );
    expectNear(at(item), at(target), 0.05);
    world.destroy(target);
    run(world, 1);
    expect([arrivals.length, lost.length, world.get(item, Velocity)]).toEqual([1, 1, { dx: 0, dy: 0 }]);
  },
);

it('Seek catches a target that the game sets along', () => {
  const { world, at, arrivals } = open();
  const target = world.spawn(Position({ x: 50 }));
  const item = world.spawn(Seek({ target, speed: 120, acceleration: 200 }));
  run(world, 5, 60, (time) => world.set(target, Position, { x: 50 + 30 * time }));
  expectNear(at(item), { x: 199.5, y: 0 });
  expect(arrivals).toHaveLength(1);
});

it('urges add up by weight, and one that wants nothing takes nothing away', () => {
  const { world } = open();
  const [food, fox] = [{ x: 1e6 }, { y: -1e4 }].map((place) => world.spawn(Position(place)));
  const hens = [Infinity, 50].map((within) =>
    world.spawn(Seek({ target: food, speed: 80 }), Flee({ target: fox, speed: 80, weight: 3, within })),
  );
  world.step(1 / 60);
  expect(hens.map((hen) => world.get(hen, Velocity))).toEqual([
    { dx: 20, dy: 60 },
    { dx: 80, dy: 0 },
  ]);
});

it('Flee stops once it is far enough', () => {
  const { world, at } = open();
  const hen = world.spawn(
    Position({ x: 10 }),
    Flee({ target: world.spawn(Position()), speed: 60, within: 100 }),
  );
  run(world, 4);
  expectNear(at(hen), { x: 100, y: 0 }, 1.01);
});

it('Wander keeps near home and off walls, with pauses', () => {
  const rows = drawn`......... ..#...#.. ......... ...#..... ......... .....##.. .........`;
  const { world, at } = open(rows);
  const stroller = world.spawn(
    Position(centre(4, 3)),
    Wander({ radius: 50, speed: 60, acceleration: 300, pause: 0.5 }),
  );
  const track = [];
  run(world, 60, 60, () => track.push(at(stroller)));
  const farthest = Math.max(...track.map((place) => gap(place, centre(4, 3))));
  const standing = track.filter((place, k) => k > 0 && gap(place, track[k - 1]) === 0).length / track.length;
  expect([farthest > 35, farthest <= 50, standing > 0.2, standing < 0.6]).toEqual([true, true, true, true]);
  expect(clearanceOf(rows, track)).toBeGreaterThan(0);
});

it('a Flock at rest sets off, takes one direction, and keeps together and apart', () => {
  const { world, at } = open();
  const birds = Array.from({ length: 30 }, (_, i) =>
    world.spawn(Position({ x: 9 * (i % 6), y: 9 * Math.floor(i / 6) }), Flock({ speed: 60, radius: 80 })),
  );
  run(world, 15);
  const velocities = birds.map((bird) => world.get(bird, Velocity));
  const mean = ['dx', 'dy'].map((axis) => velocities.reduce((sum, each) => sum + each[axis], 0) / 30);
  const nearest = birds.map((bird) =>
    Math.min(...birds.filter((other) => other !== bird).map((other) => gap(at(bird), at(other)))),
  );
  expect(Math.hypot(...mean)).toBeGreaterThan(55);
  expect([Math.min(...nearest) > 10, Math.max(...nearest) < 80]).toEqual([true, true]);
});

it.each([30, 144])('Seek and a stronger Flee find a balance at %i Hz, and do not tremble', (hz) => {
  const { world, at } = stage(undefined, { plugins: [steeringMovement()] });
  const target = world.spawn(Position());
  const shy = world.spawn(
    Position({ x: 200 }),
    Seek({ target, speed: 80 }),
    Flee({ target, speed: 80, within: 100, weight: 4 }),
  );
  run(world, 4, hz);
  // A quarter of its weight is left a quarter of the way into the 20 px over which that fades.
  run(world, 0.2, hz, () => expect(at(shy).x).toBeCloseTo(95, 2));
});
