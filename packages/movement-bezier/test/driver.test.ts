import { Frozen, Position, Stage, Velocity } from '@kinema/movement-core';
import { describe, expect, it } from 'vitest';
import { expectError } from '../../../test/support/errors';
import {
  backends,
  expectAt,
  expectNear,
  gap,
  rates,
  record,
  run,
  worldWith,
} from '../../../test/support/worlds';
import {
  bezierMovement,
  BezierPath,
  cubicPath,
  linePath,
  PathFinished,
  PathLooped,
  PathMarkerPassed,
} from '../src';

const p = (x, y) => ({ x, y });
const controls = [p(0, 0), p(10, 400), p(700, 380), p(100.1, 50.7)];
const swoop = cubicPath(...controls);
const markers = [
  { name: 'start', at: 0 },
  { name: 'half', at: 0.5 },
  { name: 'end', at: 1 },
];
const rail = linePath([p(100, 0), p(200, 0)], { markers });

describe.each(backends)('BezierPath on %s', (backend) => {
  function start(values, ...more) {
    const world = worldWith([bezierMovement()], { backend });
    return [world, world.spawn(Position(), BezierPath(values), ...more)];
  }

  it.each([...rates, 0.1])('is on the point for the time at %d Hz, and lands exactly', (hz) => {
    const [world, e] = start({ path: swoop, duration: 2.5 });
    const finished = record(world, PathFinished);
    run(world, 10, hz, (t) =>
      expectNear(world.get(e, Position), swoop.pointAt((swoop.length * t) / 2.5), 1e-3),
    );
    expect([world.get(e, Position), world.get(e, Velocity)]).toEqual([
      p(Math.fround(100.1), Math.fround(50.7)),
      { dx: 0, dy: 0 },
    ]);
    expect(finished).toMatchObject([
      { entity: e, path: swoop, time: expect.closeTo(Math.ceil(2.5 * hz) / hz, 6) },
    ]);
  });

  it.each([
    [swoop],
    [cubicPath(p(0, 0), p(0, 0), p(300, 200), p(300, 200))],
    [cubicPath(p(0, 0), p(300, 300), p(0, 300), p(300, 0))],
  ])('holds its speed within 1%', (path) => {
    const [world, e] = start({ path, speed: 100 });
    let last = path.pointAt(0);
    let short = 0;
    run(world, Math.floor(path.length / 100), 240, () => {
      const [now, { dx, dy }] = [world.get(e, Position), world.get(e, Velocity)];
      expect(Math.abs(Math.hypot(dx, dy) - 100)).toBeLessThan(1);
      if (Math.abs(gap(now, last) * 240 - 100) > 1) short++;
      last = now;
    });
    // The one step across a cusp goes there and back.
    expect(short).toBeLessThanOrEqual(1);
  });

  it('follows the raw parameter when asked, with easing', () => {
    const [world, e] = start({ path: swoop, duration: 2, constantSpeed: false });
    const eased = world.spawn(
      BezierPath({ path: swoop, duration: 2, constantSpeed: false, ease: 'easeInQuad' }),
    );
    const B = (t) =>
      ['x', 'y'].map((k) =>
        [1, 3, 3, 1].reduce(
          (sum, weight, i) => sum + weight * (1 - t) ** (3 - i) * t ** i * controls[i][k],
          0,
        ),
      );
    run(world, 1.9, 60, (t) => {
      expectAt(world, e, ...B(t / 2));
      expectAt(world, eased, ...B((t / 2) ** 2));
      expect(world.get(eased, Velocity).dx).toBeCloseTo(
        (B(((t + 1e-5) / 2) ** 2)[0] - B(((t - 1e-5) / 2) ** 2)[0]) / 2e-5,
        2,
      );
    });
  });

  it('overshoots along the tangent', () => {
    const [world, e] = start({ path: rail, duration: 1, ease: 'easeInBack' });
    run(world, 0.5);
    expectAt(world, e, 100 + 100 * (2.70158 / 8 - 1.70158 / 4), 0);
  });

  it('reads and sets progress, and changes speed in flight', () => {
    const [world, e] = start({ path: rail, speed: 10, end: 'pingPong' });
    run(world, 1);
    expect(world.get(e, BezierPath).progress).toBeCloseTo(0.1, 9);
    world.set(e, BezierPath, { progress: 0.8, speed: 20 });
    run(world, 2);
    expectAt(world, e, 180, 0);
    world.set(e, BezierPath, { speed: 0 });
    run(world, 2);
    world.set(e, BezierPath, { speed: 20 });
    run(world, 1);
    expectAt(world, e, 160, 0);
    world.set(e, BezierPath, { path: linePath([p(0, 0), p(0, 50)]) });
    run(world, 1);
    expectAt(world, e, 0, 20);
  });

  it('is mirrored, scaled, rotated and shifted', () => {
    const hook = linePath([p(100, 100), p(110, 100), p(110, 120)]);
    const ends = [
      [{ mirrorX: true }, 90, 120],
      [{ mirrorY: true, pivotY: 300 }, 110, 480],
      [{ scale: 2, rotation: Math.PI / 2, offsetX: 1 }, 61, 120],
      [{ relative: true, mirrorY: true }, 10, -20],
    ];
    for (const [values, x, y] of ends) {
      const [world, e] = start({ path: hook, speed: 30 * (values.scale ?? 1), ...values });
      run(world, 0.99999, 60);
      expectAt(world, e, x, y);
    }
  });

  it('carries on from a teleport if relative, and ignores it if absolute', () => {
    const [world, absolute] = start({ path: rail, duration: 1 });
    const relative = world.spawn(Position(), BezierPath({ path: rail, duration: 1, relative: true }));
    run(world, 0.3);
    for (const e of [absolute, relative]) world.set(e, Position, p(0, 70));
    run(world, 1);
    expectAt(world, absolute, 200, 0, 0);
    expectAt(world, relative, 70, 70);
  });

  it.each([...rates, 0.4])('loops, turns back or flies on with no time lost at %d Hz', (hz) => {
    const [world] = start({ path: rail, duration: 9 });
    const ends = [
      [{ end: 'loop' }, 150],
      [{ end: 'loop', relative: true }, 350],
      [{ end: 'pingPong' }, 150],
      [{ end: 'continue' }, 450],
    ];
    const entities = ends.map(([values]) => world.spawn(BezierPath({ path: rail, speed: 140, ...values })));
    const looped = record(world, PathLooped);
    run(world, 2.5, hz);
    ends.forEach(([, x], i) => expectAt(world, entities[i], x, 0));
    expect(entities.map((e) => world.get(e, Velocity).dx)).toEqual([140, 140, -140, 140]);
    expect(looped).toHaveLength(9);
  });

  it.each([...rates, 0.4])('passes each marker once, in order and on time, at %d Hz', (hz) => {
    for (const [values, names] of [
      [{ end: 'loop' }, 'start half end start half end start half'],
      [{ end: 'pingPong' }, 'start half end half start half'],
      [{ ease: 'easeInOutQuad' }, 'start half end'],
      [{ constantSpeed: false }, 'start half end'],
    ]) {
      const [world] = start({ path: rail, duration: 1, ...values });
      const passed = record(world, PathMarkerPassed);
      run(world, 2.5, hz);
      expect(passed.map(({ name }) => name).join(' ')).toBe(names);
      expect(passed[1].time).toBeCloseTo(Math.ceil(0.5 * hz) / hz, 6);
    }
  });

  it('gives no NaN and no hang for anything degenerate', () => {
    const dot = cubicPath(p(5, 5), p(5, 5), p(5, 5), p(5, 5));
    const doubled = cubicPath(p(0, 0), p(0, 0), p(9, 0), p(9, 0));
    for (const path of [dot, doubled, rail]) {
      for (const pace of [{ duration: 0 }, { duration: 1e-8 }, { duration: 1 }, { speed: 5 }, { speed: 0 }]) {
        for (const end of ['stop', 'loop', 'pingPong', 'continue']) {
          for (const constantSpeed of [true, false]) {
            const [world, e] = start({ path, end, constantSpeed, relative: constantSpeed, ...pace });
            for (const dt of [1 / 60, 1e12, 1 / 60, 1e300]) {
              world.step(dt);
              const numbers = [
                ...Object.values(world.get(e, Position)),
                ...Object.values(world.get(e, Velocity)),
              ];
              expect(numbers.some(Number.isNaN)).toBe(false);
            }
          }
        }
      }
    }
  });

  it('flies on along the tangent where the raw parameter stands still', () => {
    const [world, e] = start({
      path: cubicPath(p(0, 0), p(0, 0), p(0, 9), p(0, 9)),
      duration: 1,
      constantSpeed: false,
      end: 'continue',
    });
    run(world, 2);
    expectAt(world, e, 0, 18);
  });

  it('keeps only the tables in use when every entity has a path of its own', () => {
    const [world, keeper] = start({ path: swoop, duration: 1 });
    const before = world.storage(Position).columns.x.buffer.byteLength;
    for (let i = 0; i < 2000; i++)
      world.destroy(world.spawn(BezierPath({ path: cubicPath(...controls.slice(1), p(i, 0)), duration: 1 })));
    run(world, 0.5);
    expectNear(world.get(keeper, Position), swoop.pointAt(swoop.length / 2));
    expect(world.storage(Position).columns.x.buffer.byteLength - before).toBeLessThan(500_000);
  });
});

it('needs a path, and one of speed and duration', () => {
  expectError('INVALID_VALUE', () => BezierPath({ duration: 1 }), /path is required/);
  expectError('INVALID_VALUE', () => BezierPath({ path: rail }), /speed/);
  expectError('INVALID_VALUE', () => BezierPath({ path: rail, speed: 1, duration: 1 }), /duration/);
});

describe.each(backends)('an absolute path, whose start of the tick is not looked up, on %s', (backend) => {
  const line = linePath([p(0, 0), p(600, 0)]);

  it('goes on without a jump when it turns relative within a tick', () => {
    const turn = (world) => world.tick === 30 && world.set(entity, BezierPath, { relative: true });
    const turning = { name: 'turning', systems: [{ name: 'turn', stage: Stage.base - 0.25, run: turn }] };
    const world = worldWith([bezierMovement(), turning], { backend });
    const entity = world.spawn(BezierPath({ path: line, speed: 60 }));
    run(world, 1, 60, (time) => expectAt(world, entity, 60 * time, 0, 1e-3));
  });

  it('stays where it is when it is frozen part-way through an easing', () => {
    const world = worldWith([bezierMovement()], { backend });
    const entity = world.spawn(BezierPath({ path: line, duration: 2, ease: 'easeInQuad' }));
    run(world, 1);
    world.add(entity, Frozen());
    run(world, 0.1, 60, () => expectAt(world, entity, 150, 0, 1e-3));
  });
});
