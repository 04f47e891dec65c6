import { Collider, kNearest, nearest, overlapping, raycast, shapeCast, Touched } from '@kinema/collision';
import { definePlugin } from '@kinema/ecs-core';
import { Parent, Phase, Position, Velocity } from '@kinema/movement-core';
import { expect, it } from 'vitest';
import { expectRefused } from '../../../test/support/errors';
import { hitWorld } from './reference';

const ORIGIN = { x: 0, y: 0 };

function scene(...plugins) {
  const world = hitWorld({}, ...plugins);
  return {
    world,
    put: (x, y, collider, ...more) =>
      world.spawn(Position({ x, y }), Collider({ radius: 5, ...collider }), ...more),
  };
}

it('finds nothing in an empty world, or on a layer that nothing is on', () => {
  const { world, put } = scene();
  const ask = (layer) => [
    overlapping(world, { ...ORIGIN, radius: 9, layer }),
    nearest(world, { ...ORIGIN, layer }),
    kNearest(world, { ...ORIGIN, count: 3, layer }),
    raycast(world, ORIGIN, { x: 9, y: 0 }, { layer }),
  ];
  expect(ask()).toEqual([[], 0, [], undefined]);
  put(0, 0);
  expect(ask('ghost')).toEqual([[], 0, [], undefined]);
});

it('measures to the outline, breaks ties by handle, and can pass over the asker', () => {
  const { world, put } = scene();
  const [self, right, left, giant, outlier] = [
    put(0, 0),
    put(50, 0),
    put(-50, 0),
    put(0, 500, { radius: 470 }),
    put(1e6, 0),
  ];
  expect(kNearest(world, { ...ORIGIN, count: 9 })).toEqual([self, giant, right, left, outlier]);
  expect([29, 30].map((within) => nearest(world, { ...ORIGIN, except: self, within }))).toEqual([0, giant]);
  expect(kNearest(world, { ...ORIGIN, count: 0 })).toEqual([]);
});

it('gives the point, normal and distance of a ray and of a cast', () => {
  const { world, put } = scene();
  const wall = put(100, 0, { shape: 'box', width: 20, height: 200 });
  put(200, 0);
  const near = (value) => expect.closeTo(value, 6);
  const hit = (distance) => ({
    entity: wall,
    x: near(90),
    y: near(0),
    normalX: -1,
    normalY: 0,
    distance: near(distance),
    fraction: near(distance / 400),
  });
  expect(raycast(world, ORIGIN, { x: 400, y: 0 })).toEqual(hit(90));
  expect(shapeCast(world, ORIGIN, { x: 400, y: 0 }, { radius: 15 })).toEqual(hit(75));
  expect(raycast(world, ORIGIN, { x: 89, y: 0 })).toBeUndefined();
  expect(raycast(world, { x: 95, y: 3 }, { x: 400, y: 0 })).toMatchObject({
    entity: wall,
    x: 95,
    y: 3,
    distance: 0,
  });
});

it('finds the first on a long ray through a crowd, and the nearest in a heap', () => {
  const { world, put } = scene();
  const row = Array.from({ length: 2000 }, (_, i) => put(1e5 - 20 * i, 0));
  const heap = Array.from({ length: 2000 }, () => put(0, 900));
  expect(raycast(world, { x: -1e6, y: 0 }, { x: 1e6, y: 0 }).entity).toBe(row.at(-1));
  expect(kNearest(world, { x: 0, y: 800, count: 2 })).toEqual(heap.slice(0, 2));
});

it('is right in every phase of a tick, and in a handler', () => {
  const seen = [];
  const look = (world) =>
    seen.push([100, 160].filter((x) => overlapping(world, { x, y: 0, layer: 'child' }).length > 0));
  const stages = [Phase.control, Phase.lower + 0.1, Phase.modify, Phase.resolve, Phase.report];
  const { world, put } = scene(
    definePlugin({
      name: 'game',
      systems: stages.map((stage) => ({ name: `look ${stage}`, stage, run: look })),
    }),
  );
  const parent = put(90, 0, { hits: 'child' }, Velocity({ dx: 60 }));
  put(0, 0, { layer: 'child' }, Parent({ entity: parent, x: 10 }));
  world.on(Touched, () => look(world));
  world.step(1);
  expect(seen).toEqual([[100], [100], [160], [160], [160], [160]]);
});

it('sees what was moved through a view', () => {
  const { world, put } = scene();
  const all = Array.from({ length: 100 }, (_, i) => put(20 * i, 0));
  for (let i = 0; i < 20; i++) nearest(world, ORIGIN);
  world.view(Position).each((entity, position) => {
    position.y = 500;
    expect(overlapping(world, { x: position.x, y: 500 })).toEqual([entity]);
  });
  world.view(Position).columns(Position).y.fill(-70);
  expect(overlapping(world, { x: 40, y: -70 })).toEqual([all[2]]);
});

it.each([
  [(world) => overlapping(world, { x: 0 }), /overlapping: y/],
  [(world) => overlapping(world, { x: 0, y: NaN }), /overlapping: y must be/],
  [(world) => overlapping(world, { ...ORIGIN, radius: -1 }), /radius must be/],
  [(world) => overlapping(world, { ...ORIGIN, width: 5, height: 5 }), /give 'box'/],
  [(world) => nearest(world, { ...ORIGIN, layer: 'a,b' }), /by spaces/],
  [(world) => nearest(world, { ...ORIGIN, radius: 5 }), /radius/, 'UNKNOWN_FIELD'],
  [(world) => nearest(world, ORIGIN, { layer: 'a' }), /go in one object/],
  [(world) => raycast(world, ORIGIN, ORIGIN, 'a'), /must be an object/],
  [(world) => raycast(world, ORIGIN, { y: 0 }), /to.x is required/],
  [(world) => kNearest(world, ORIGIN), /count/],
  [(world) => raycast(world, ORIGIN, undefined), /must be a point/],
  [(world) => shapeCast(world, ORIGIN, ORIGIN, { shape: 'box' }), /above 0 for a box/],
])('refuses a bad query (%#)', (ask, message, code = 'INVALID_VALUE') => {
  const { world } = scene();
  expectRefused(world, code, () => ask(world), message);
});
