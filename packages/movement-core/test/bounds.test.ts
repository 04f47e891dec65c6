import { bezierMovement, BezierPath, linePath } from '@kinema/movement-bezier';
import { teleport } from '@kinema/movement-core';
import { Acceleration, linearMovement } from '@kinema/movement-linear';
import { expect, it } from 'vitest';
import { expectError } from '../../../test/support/errors';
import { expectAt, rates, run, worldWith } from '../../../test/support/worlds';
import { Bounds, bounds, Facing, Parent, Position, Velocity } from '../src';

const screen = { left: 0, top: 0, right: 100, bottom: 100 };
const create = () => worldWith([linearMovement(), bounds()]);

it.each([...rates, 0.1])('wraps, bounces and clamps to the same place at %d Hz', (hz) => {
  const world = create();
  const [wrap, bounce, clamp] = ['wrap', 'bounce', 'clamp'].map((mode) =>
    world.spawn(Position({ x: 50, y: 50 }), Velocity({ dx: 170, dy: -40 }), Bounds({ ...screen, mode })),
  );
  run(world, 2, hz);
  expectAt(world, wrap, 90, 70);
  expectAt(world, bounce, 10, 30);
  expectAt(world, clamp, 100, 0, 0);
  expect([bounce, clamp].map((e) => world.get(e, Velocity))).toEqual([
    { dx: -170, dy: 40 },
    { dx: 0, dy: 0 },
  ]);
});

it('destroys only what has been inside, even for less than a tick', () => {
  const world = create();
  const spawn = (x, y, dx, dy) => world.spawn(Position({ x, y }), Velocity({ dx, dy }), Bounds(screen));
  const entities = [
    spawn(300, 50, -100, 0),
    spawn(99, 50, 10, 0),
    spawn(-50, 0, 500, 100),
    spawn(-50, 10, 100, -100),
  ];
  world.step(1);
  expect(entities.map((e) => world.isAlive(e))).toEqual([true, false, false, true]);
  run(world, 2.5);
  expect(world.isAlive(entities[0])).toBe(false);
});

it('can ride a camera, and leave sides open', () => {
  const world = create();
  const relativeTo = world.spawn(Position(), Velocity({ dx: 10 }));
  const pushed = world.spawn(Position({ y: 1e6 }), Bounds({ left: 0, mode: 'clamp', relativeTo }));
  const ball = world.spawn(Position(), Velocity({ dy: 30 }), Bounds({ bottom: 10, mode: 'bounce' }));
  world.step(1);
  expectAt(world, pushed, 10, 1e6, 0);
  expectAt(world, ball, 0, -10, 0);
  expectError('INVALID_VALUE', () => Bounds({ left: 0, mode: 'wrap' }), /both sides/);
  expectError('INVALID_VALUE', () => Bounds({ left: 1, right: 0 }));
});

it.each(rates)('bounces under gravity with no gain in energy at %d Hz', (hz) => {
  const world = create();
  const ball = world.spawn(Position(), Acceleration({ ay: 900 }), Bounds({ bottom: 300, mode: 'bounce' }));
  const period = 2 * Math.sqrt(600 / 900);
  run(world, 30, hz);
  expectAt(world, ball, 0, 450 * (30 - Math.round(30 / period) * period) ** 2, 1);
});

it('takes children along with a parent that it moves', () => {
  const world = create();
  const entity = world.spawn(
    Position({ x: 100 }),
    Velocity({ dx: 600 }),
    Bounds({ right: 100, mode: 'clamp' }),
  );
  const grandchild = world.spawn(
    Parent({ entity: world.spawn(Parent({ entity, x: 10, y: 0 })), x: 10, y: 0 }),
  );
  world.step(1 / 20);
  expectAt(world, grandchild, 120, 0, 0);
});

it('leaves bounds where they were when their camera dies', () => {
  const world = worldWith([linearMovement(), bounds()]);
  const camera = world.spawn(Position({ x: 5000 }));
  const walls = Bounds({ left: 0, right: 800, mode: 'clamp', relativeTo: camera });
  const ship = world.spawn(Position({ x: 5100 }), Velocity({ dx: 1000 }), walls);
  run(world, 0.1);
  world.destroy(camera);
  run(world, 1);
  expectAt(world, ship, 5800, 0);
});

it.each([Math.PI, Math.PI / 2])('bounces a child whose frame is turned by %d', (angle) => {
  const world = create();
  const hub = world.spawn(Position(), Facing({ angle }));
  const walls = Bounds({ left: -50, right: 50, top: -50, bottom: 50, mode: 'bounce' });
  const ball = world.spawn(Parent({ entity: hub, x: 0, y: 0, rotate: true }), Velocity({ dx: -100 }), walls);
  run(world, 1);
  expectAt(world, ball, 0, 0);
});

it('leaves a child its place behind a parent that runs into their wall', () => {
  const world = create();
  const wall = Bounds({ right: 100, mode: 'clamp' });
  const child = world.spawn(wall);
  const ship = world.spawn(Position({ x: 99 }), Velocity({ dx: 600 }), wall);
  world.add(child, Parent({ entity: ship, x: -5, y: 0 }));
  run(world, 0.1);
  expectAt(world, child, 95, 0);
});

it('spares an entity that is teleported across its bounds, and one whose motion first places it outside', () => {
  const world = worldWith([bounds(), bezierMovement()]);
  const screen = Bounds({ left: 0, top: 0, right: 100, bottom: 100 });
  const path = linePath([-20, 200].map((y) => ({ x: 50, y })));
  const [waiting, flier] = [
    world.spawn(Position({ x: 50, y: 500 }), screen),
    world.spawn(screen, BezierPath({ path, speed: 100 })),
  ];
  const copy = worldWith([bounds(), bezierMovement()]);
  copy.restore(world.snapshot());
  for (const each of [world, copy]) {
    teleport(each, waiting, { y: -20 });
    run(each, 1);
    expect([each.isAlive(waiting), each.isAlive(flier)]).toEqual([true, true]);
    run(each, 0.5);
    expect(each.isAlive(flier)).toBe(false);
  }
});
