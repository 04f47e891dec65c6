import { Collider, eachTouch, outlineOf, overlapping, TooManyTouches, Touched } from '@kinema/collision';
import { columnsOf, definePlugin, definePrefab } from '@kinema/ecs-core';
import {
  Facing,
  Frozen,
  Lifetime,
  lifetimes,
  Parent,
  Position,
  Stage,
  Velocity,
} from '@kinema/movement-core';
import { describe, expect, it } from 'vitest';
import { expectRefused } from '../../../test/support/errors';
import { backends, record, run } from '../../../test/support/worlds';
import { briefly, listen } from './events';
import { hitWorld, touchesIn } from './reference';

describe.each(backends)('on %s', (backend) => {
  function scene(...plugins) {
    const world = hitWorld({ backend }, ...plugins);
    const put = (x, y, collider, ...more) =>
      world.spawn(Position({ x, y }), Collider({ radius: 5, ...collider }), ...more);
    return { world, put, events: listen(world), step: () => world.step(1 / 60) };
  }

  it('reports a contact once when it begins, with its point and normal, and once when it ends', () => {
    const { world, put, events } = scene();
    const wall = put(20, 0, { layer: 'wall' });
    const ball = put(0.5, 0, { hits: 'wall' }, Velocity({ dx: 60 }));
    run(world, 1);
    const common = { entity: ball, other: wall, y: 0, normalY: 0, moment: 1 };
    expect(events).toEqual([
      { type: 'touched', ...common, x: expect.closeTo(15.25), normalX: -1 },
      { type: 'parted', ...common, x: expect.closeTo(25.25), normalX: 1 },
    ]);
  });

  it('counts outlines that just meet, and points', () => {
    const { world, put, step } = scene();
    const middle = put(0, 0, { hits: 'default' });
    const [meets, , point] = [put(6, 8), put(-6, 8.001), put(0, -5, { radius: 0 })];
    step();
    expect(touchesIn(world)).toEqual([
      [middle, meets],
      [middle, point],
    ]);
  });

  it('tells those that asked, and both if they name each other', () => {
    const { put, events, step } = scene();
    const player = put(0, 0, { layer: 'player', hits: 'coin  enemy' });
    const [coin, enemy] = [put(1, 0, { layer: 'coin' }), put(2, 0, { layer: 'enemy', hits: 'player' })];
    put(3, 0, { layer: 'players' });
    step();
    expect(briefly(events)).toEqual([
      ['touched', player, coin],
      ['touched', player, enemy],
      ['touched', enemy, player],
    ]);
  });

  it('has as many layers as a game names', () => {
    const { world, put, step } = scene();
    const all = Array.from({ length: 400 }, (_, i) => put(0, 0, { layer: `l${i}`, hits: `l${i + 1}` }));
    step();
    expect(touchesIn(world)).toEqual(all.slice(1).map((other, i) => [all[i], other]));
    world.destroyMany(all.slice(2));
    run(world, 0.1);
    expect(touchesIn(world)).toEqual([all.slice(0, 2)]);
  });

  it('ends one side of a touch when its hits change, and begins it again', () => {
    const { world, put, events, step } = scene();
    const [a, b] = [put(0, 0, { hits: 'default' }), put(1, 0, { hits: 'default' })];
    step();
    events.length = 0;
    for (const hits of ['', 'default']) {
      world.set(b, Collider, { hits });
      step();
    }
    expect(briefly(events)).toEqual([
      ['parted', b, a],
      ['touched', b, a],
    ]);
  });

  it.each([
    ['dies', (world, e) => world.destroy(e)],
    ['loses its collider', (world, e) => world.remove(e, Collider)],
    ['loses its place', (world, e) => world.remove(e, Position)],
  ])('parts when either %s', (_, end) => {
    for (const which of [0, 1]) {
      const { world, put, events, step } = scene();
      const both = [put(0, 0, { hits: 'b' }), put(1, 0, { layer: 'b' })];
      step();
      end(world, both[which]);
      run(world, 0.1);
      expect(briefly(events)).toEqual([
        ['touched', ...both],
        ['parted', ...both],
      ]);
      expect(touchesIn(world)).toEqual([]);
    }
  });

  it('takes the heir of a slot for a new entity, and parts from the last collider of a world', () => {
    const { world, put, events, step } = scene();
    const [a, b] = [put(0, 0, { hits: 'b' }), put(1, 0, { layer: 'b' })];
    step();
    world.destroy(b);
    const heir = put(1, 0, { layer: 'b' });
    step();
    world.destroyMany([a, heir]);
    step();
    expect(briefly(events)).toEqual([
      ['touched', a, b],
      ['parted', a, b],
      ['touched', a, heir],
      ['parted', a, heir],
    ]);
  });

  it('skips the dead in eachTouch, those that a visit destroys too', () => {
    const { world, put, step } = scene();
    const shot = put(0, 0, { hits: 'enemy' });
    const enemies = [1, 2, 3].map((x) => put(x, 0, { layer: 'enemy' }));
    step();
    world.destroy(enemies[0]);
    const visited = [];
    eachTouch(world, (entity, other) => {
      visited.push(other);
      world.destroy(entity);
    });
    expect([visited, world.isAlive(shot)]).toEqual([[enemies[1]], false]);
  });

  it("finds touches after the game's own collision code, before a lifetime ends, and among the frozen", () => {
    const shove = {
      name: 'shove',
      stage: Stage.resolve,
      run: (world) => world.set(spark, Position, { x: 1 }),
    };
    const { world, put, events, step } = scene(lifetimes(), definePlugin({ name: 'game', systems: [shove] }));
    const ice = put(0, 0, { layer: 'ice' }, Frozen());
    const spark = put(500, 0, { hits: 'ice' }, Lifetime({ duration: 0.01 }));
    step();
    expect([briefly(events), world.isAlive(spark)]).toEqual([[['touched', spark, ice]], false]);
  });

  it("turns a shape and its offset with Facing, and with a parent's", () => {
    const { world, put, step } = scene();
    const ship = world.spawn(Position({ x: 100 }), Facing({ angle: Math.PI / 2 }));
    const beam = { shape: 'capsule', radius: 2, width: 200, offsetX: 100, hits: 'default' };
    const laser = world.spawn(Parent({ entity: ship, x: 10, y: 0, rotate: true }), Collider(beam));
    const [below] = [put(100, 213), put(100, 216), put(250, 10)];
    step();
    expect(touchesIn(world)).toEqual([[laser, below]]);
    const near = (value) => expect.closeTo(value, 3);
    expect(outlineOf(world, laser)).toEqual({
      x: near(100),
      y: near(110),
      angle: near(Math.PI / 2),
      width: 200,
      height: 4,
      radius: 2,
    });
    expect(outlineOf(world, ship)).toBeUndefined();
  });

  it('limits a shot to its first hits, and a touch that it has begun lasts', () => {
    const { world, put, events, step } = scene();
    const shot = put(0, 0, { hits: 'enemy', hitsLeft: 2 });
    const enemies = [1, 2, 3].map((x) => put(x, 0, { layer: 'enemy' }));
    run(world, 0.1);
    expect(briefly(events)).toEqual(enemies.slice(0, 2).map((other) => ['touched', shot, other]));
    expect([touchesIn(world).length, world.get(shot, Collider).hitsLeft]).toEqual([2, 0]);
    world.set(shot, Collider, { hitsLeft: 1 });
    step();
    expect(briefly(events)).toEqual([['touched', shot, enemies[2]]]);
  });

  it("spends no hit of a bullet's on a graze box", () => {
    const { world, put, events } = scene();
    const [player, graze] = [put(100, 0, { layer: 'player' }), put(100, 0, { radius: 20, hits: 'bullet' })];
    const bullet = put(0, 0, { layer: 'bullet', hits: 'player', hitsLeft: 1 }, Velocity({ dx: 100 }));
    run(world, 1);
    expect(briefly(events)).toEqual([
      ['touched', graze, bullet],
      ['touched', bullet, player],
    ]);
  });

  it('sees a size that was written to a raw column', () => {
    const { world, put, step } = scene();
    const both = [put(0, 0, { hits: 'default' }), put(300, 0)];
    step();
    world.view(Collider).each((_, collider) => void (collider.radius = 150));
    step();
    expect(touchesIn(world)).toEqual([both]);
  });

  it('needs no tuning for huge shapes and outliers', () => {
    const { world, put, step } = scene();
    const dots = Array.from({ length: 2500 }, (_, i) =>
      put(20 * (i % 50), 20 * Math.floor(i / 50), { hits: 'default' }),
    );
    const sea = put(-1e5, 0, { radius: 1e5 + 30 });
    const far = [
      put(1e6, -1e6, { hits: 'default' }),
      put(1e6 + 9, -1e6),
      put(3e38, -3e38, { hits: 'default' }),
    ];
    step();
    const wet = dots.filter((_, i) => Math.hypot(1e5 + 20 * (i % 50), 20 * Math.floor(i / 50)) <= 1e5 + 35);
    expect(touchesIn(world)).toEqual([...wet.map((each) => [each, sea]), far.slice(0, 2)]);
  });

  function heap(world, count, collider) {
    const zeros = new Float32Array(count);
    return world.spawnMany(
      definePrefab('heaped', Collider({ radius: 4, ...collider })),
      count,
      columnsOf(Position, { x: zeros, y: zeros }),
    );
  }

  it('takes 10,000 on one point', () => {
    const { world, put, events, step } = scene();
    heap(world, 10_000, { layer: 'bullet', hits: 'player' });
    put(3, 0, { layer: 'player' });
    step();
    expect([events.length, overlapping(world, { x: 0, y: 0 }).length]).toEqual([10_000, 10_001]);
  });

  it('goes on past a million touches, says so, and keeps the touches of those who are elsewhere', () => {
    const world = hitWorld({ backend });
    heap(world, 10_000, { hits: 'default' });
    const pair = [0, 1].map((x) =>
      world.spawn(Position({ x: 900 + x }), Collider({ radius: 4, hits: 'default' })),
    );
    const overflows = record(world, TooManyTouches);
    let [count, elsewhere] = [0, 0];
    world.on(Touched, ({ entity }) => void (pair.includes(entity) ? elsewhere++ : count++));
    world.step(1 / 60);
    expect([overflows, elsewhere]).toEqual([[{ limit: 2 ** 20, time: 1 / 60 }], 2]);
    expect(count).toBeGreaterThan(1e6);
    expect(count).toBeLessThanOrEqual(2 ** 20);
  });
});

it.each([
  [{ radius: -1 }, /radius must be/],
  [{ radius: NaN }, /radius must be/],
  [{ radius: Infinity }, /radius must be/],
  [{ shape: 'square' }, /one of: circle, box, capsule/],
  [{ shape: 'box', width: 4 }, /height must be above 0 for a box/],
  [{ width: 4, height: 4 }, /give 'box'/],
  [{ shape: 'capsule', radius: 4 }, /width must be above 0 for a capsule/],
  [{ layer: 'a b' }, /layer must be one name/],
  [{ layer: '' }, /layer must be one name/],
  [{ hits: 'a, b' }, /by spaces, not commas/],
  [{ hits: ['a'] }, /hits must be/],
  [{ hits: '*' }, /Name each layer/],
  [{ hitsLeft: 1.5 }, /whole number/],
])('refuses %o', (values, message) => {
  const world = hitWorld();
  const entity = world.spawn(Position(), Collider());
  expectRefused(world, 'INVALID_VALUE', () => world.spawn(Position(), Collider(values)), message);
  expectRefused(world, 'INVALID_VALUE', () => world.set(entity, Collider, values), message);
});
