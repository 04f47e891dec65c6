import { createWorld, definePrefab } from '@kinema/ecs-core';
import { bezierMovement, BezierPath, linePath } from '@kinema/movement-bezier';
import { Bounds, bounds, Facing, Parent, Position, Velocity } from '@kinema/movement-core';
import { defineScript, MovementScript, scriptedMovement } from '@kinema/movement-script';
import { expect, it } from 'vitest';
import { expectNear, run, worldWith } from '../../../test/support/worlds';
import { emitters, Shootable, Shot } from '../src';

const start = () => worldWith([emitters(), bezierMovement(), scriptedMovement(), bounds()]);
const placesIn = (world) => [...world.view(Shot)].sort((a, b) => a - b).map((e) => world.get(e, Position));
const prefab = definePrefab('pellet', Velocity({ dx: 100 }));

it('fires the way that its frame is turned, if it has no Facing', () => {
  const world = start();
  const entity = world.spawn(Position(), Facing({ angle: Math.PI / 2 }));
  world.spawn(
    Parent({ entity, x: 0, y: 0, rotate: true }),
    Shootable({ prefab, interval: 9, aim: 'facing' }),
  );
  run(world, 1);
  expectNear(placesIn(world)[0], { x: 0, y: 100 });
});

const hook = [0, 1, 3].map((corner) => ({ x: 60 * (corner & 1), y: 10 * (corner & 2) }));
const moves = [{ x: 60 }, { y: 20 }].map((by) => ({ type: 'moveBy', ...by, speed: 100 }));

it.each([
  ['path', BezierPath({ path: linePath(hook), speed: 100, relative: true })],
  ['script', MovementScript({ script: defineScript({ commands: moves }) })],
])("turns a prefab's %s with each shot of a ring, if asked to", (name, motion) => {
  for (const turnMotions of [true, undefined]) {
    const world = start();
    const ring = { pattern: 'ring', count: 4, interval: 9, turnMotions };
    world.spawn(Position(), Shootable({ prefab: definePrefab(name, motion), ...ring }));
    run(world, 0.7);
    const expected = turnMotions ? [60, 10, -10, 60, -60, -10, 10, -60] : Array(4).fill([60, 10]).flat();
    expect(placesIn(world).flatMap(({ x, y }) => [x, y].map(Math.round))).toEqual(expected);
  }
});

it('leaks no shot from just off screen, if its Bounds has enterWithin', () => {
  const aliveAfter = (seconds, enterWithin) => {
    const world = start();
    const shot = definePrefab(
      'shot',
      prefab,
      Bounds({ left: 0, top: 0, right: 100, bottom: 100, enterWithin }),
    );
    world.spawn(
      Position({ x: -10, y: 50 }),
      Shootable({ prefab: shot, pattern: 'ring', count: 2, interval: 0.25 }),
    );
    run(world, seconds);
    return world.view(Shot).size;
  };
  // Those that fly in last 1.1 s, and the others 0.6 s or for ever.
  expect([aliveAfter(10.05, 0.6), aliveAfter(10.05, undefined)]).toEqual([5 + 3, 5 + 41]);
});

it('opens a save that left out an option which is now stated at its default', () => {
  const saved = createWorld().use(emitters());
  saved.step(1);
  const world = createWorld().use(emitters({ maxChained: 100_000 }));
  world.restore(saved.snapshot());
  expect(world.tick).toBe(1);
});
