import { createWorld } from '@kinema/ecs-core';
import {
  Bounds,
  bounds,
  createLoop,
  createMover,
  Frozen,
  Parent,
  Position,
  push,
  Stage,
  teleport,
  Velocity,
} from '@kinema/movement-core';
import { createCamera, Focus, Follow, impulse, Shake, shakeOf, tween, tweens } from '@kinema/movement-tween';
import { describe, expect, it } from 'vitest';
import { expectAt, rates, run } from '../../../test/support/worlds';
import { stage } from './stage';

function filming(follow, hero = [], plugins = []) {
  const { world } = stage([bounds(), ...plugins]);
  const target = world.spawn(Position(), ...hero);
  const camera = world.spawn(Follow({ target, halfLife: 0.25, ...follow }));
  return { world, target, camera, x: (entity = camera) => world.get(entity, Position).x };
}

/** How far it is behind a target that has kept a speed for some seconds. */
const lag = (speed, seconds) => ((speed * 0.25) / Math.LN2) * (1 - 2 ** (-seconds / 0.25));

describe.each(rates)('at %i Hz', (hz) => {
  it('closes half of the gap in each half-life, and ends on the target', () => {
    const { world, camera } = filming({}, [Position({ x: 100, y: -40 })]);
    run(world, 0.5, hz);
    expectAt(world, camera, 75, -30, 1e-4);
    run(world, 8, hz);
    expectAt(world, camera, 100, -40, 0);
  });

  it('trails a runner, looks ahead, and waits for it to leave the dead zone', () => {
    const [plain, ahead, dead] = [{}, { lookAheadX: 0.5 }, { deadWidth: 43 }].map((follow) => {
      const { world, x } = filming(follow, [Velocity({ dx: 100 })]);
      run(world, 1, hz);
      return x();
    });
    expect(plain).toBeCloseTo(100 - lag(100, 1), 3);
    expect(ahead).toBeCloseTo(plain + 50 * (1 - 1 / 16), 3);
    expect(dead).toBeCloseTo(78.5 - lag(100, 0.785), 3);
  });
});

it('keeps its view in a room, and centres one that is smaller', () => {
  const room = { left: 0, right: 1000, top: 0, bottom: 100, width: 320, height: 180 };
  const { world, camera, x } = filming(room, [Velocity({ dx: 500 })]);
  run(world, 9, 60, () => expect(Math.abs(x() - 500)).toBeLessThanOrEqual(340));
  expectAt(world, camera, 840, 50, 1e-4);
});

it('makes for the mean of several targets, and eases when one dies', () => {
  const { world, camera, x } = filming({});
  const boss = world.spawn(Position({ x: 400 }), Focus({ follower: camera, weight: 3 }));
  run(world, 8);
  world.destroy(boss);
  run(world, 0.25);
  expect(x()).toBeCloseTo(150, 3);
});

it.each([
  ['a short teleport', (world, e, x) => teleport(world, e, { x: x + 9 })],
  ['a far set', (world, e, x) => world.set(e, Position, { x: x + 900 })],
  ['a wrap', (world, e, x) => world.add(e, Bounds({ left: -900, right: x + 1, mode: 'wrap' }))],
])('jumps with %s, and is drawn so', (_, jump) => {
  const { world, target, camera, x } = filming({}, [Velocity({ dx: 100 })]);
  const loop = createLoop(world);
  run(world, 2);
  jump(world, target, x(target));
  loop.advance(1.5 / 60);
  expect(Math.abs(x(target) - x() - lag(100, 2))).toBeLessThan(0.1);
  expect(loop.positionOf(camera).x).toBe(x());
});

it('eases after a push, and after a small set', () => {
  const { world, target, x } = filming({ halfLife: 10 });
  world.step(0.01);
  push(world, target, 200, 0);
  world.step(0.01);
  world.set(target, Position, { x: 220 });
  world.step(0.01);
  expect(x()).toBeLessThan(1);
});

it('sees where collisions left its target, and takes its children and its own followers along', () => {
  const wall = (world) => world.view(Velocity, Position).each((_, __, at) => void (at.x = Math.min(at.x, 5)));
  const plugins = [{ name: 'wall', systems: [{ name: 'wall', stage: Stage.resolve, run: wall }] }];
  const { world, target, camera, x } = filming({ halfLife: 0 }, [Velocity({ dx: 600 })], plugins);
  const next = world.spawn(Follow({ target, halfLife: 0 }));
  world.set(camera, Follow, { target: next });
  const hud = world.spawn(Parent({ entity: camera, x: 2, y: 0 }));
  world.step(1 / 60);
  expect([x(), x(hud)]).toEqual([5, 7]);
});

it('gives way to a tween, and stands while frozen or with no target', () => {
  const { world, target, camera, x } = filming({});
  tween(world, camera, Position, { x: 100 }, { duration: 0.5 });
  run(world, 0.25);
  expect(x()).toBeCloseTo(50, 4);
  world.add(camera, Frozen({ duration: 1 }));
  run(world, 2);
  world.destroy(target);
  const left = x();
  run(world, 1);
  expect([left, x()]).toEqual([expect.closeTo(12.5, 0), left]);
});

it('follows on under a kick, and on the axis that a tween leaves alone', () => {
  const { world, camera, x } = filming({}, [Velocity({ dx: 100 })]);
  tween(world, camera, Position, { y: 50 }, { duration: 1 });
  run(world, 1);
  impulse(world, camera, Position, { y: 100 });
  run(world, 0.5);
  expect(x()).toBeCloseTo(150 - lag(100, 1.5), 3);
});

describe('Shake', () => {
  it('fades, adds up, and is the same at any tick rate', () => {
    const seen = rates.map((hz) => {
      const { world, e } = stage();
      world.add(e, Shake({ amplitude: 8, duration: 1 }));
      run(world, 0.5, hz);
      world.add(e, Shake({ amplitude: 6, duration: 0.25 }));
      expect(world.get(e, Shake).amplitude).toBeCloseTo(10, 4);
      run(world, 0.25, hz, () => expect(Math.abs(shakeOf(world, e).x)).toBeLessThan(10));
      expect(world.get(e, Shake).amplitude).toBeCloseTo(2, 4);
      const { x } = shakeOf(world, e);
      run(world, 0.25, hz);
      expect([world.has(e, Shake), shakeOf(world, e)]).toEqual([false, { x: 0, y: 0, angle: 0 }]);
      return x;
    });
    expect(seen[0]).not.toBe(0);
    for (const x of seen) expect(x).toBeCloseTo(seen[0], 4);
  });

  it('is only seen: the world ends as it would have without', () => {
    const [still, shaken] = [0, 9].map((amplitude) => {
      const world = createWorld().use(tweens()).use(bounds());
      const loop = createLoop(world);
      const camera = world.spawn(Position());
      const child = world.spawn(Parent({ entity: camera }));
      world.spawn(Position(), Bounds({ left: 0, right: 0, mode: 'clamp', relativeTo: camera }));
      if (amplitude) world.add(camera, Shake({ amplitude }));
      loop.advance(0.05);
      expect([loop.positionOf(camera).x !== 0, loop.positionOf(child).x]).toEqual([amplitude > 0, 0]);
      run(world, 1);
      return world.checksum();
    });
    expect(shaken).toBe(still);
  });

  it("moves and rolls a mover's sprite, and leaves it where it was", () => {
    const mover = createMover({ plugins: [tweens()] });
    const sprite = { x: 10, y: 20, rotation: 1 };
    mover.move(sprite, Shake({ amplitude: 5, roll: 0.2, clock: 'world' }), Frozen());
    mover.advance(0.05);
    expect([sprite.x === 10, sprite.y === 20, sprite.rotation === 1]).toEqual([false, false, false]);
    sprite.x = 50;
    for (let i = 0; i < 30; i++) mover.advance(1 / 60);
    expect(sprite).toEqual({ x: 50, y: expect.closeTo(20, 5), rotation: expect.closeTo(1, 9) });
  });
});

it('draws a new follower within its room, and jumps it with a teleport before its first tick', () => {
  const world = createWorld().use(tweens());
  const target = world.spawn(Position({ x: 24 }));
  const [kept, free] = [{ left: 0, width: 400 }, {}].map((room) =>
    world.spawn(Position({ x: 24 }), Follow({ target, ...room })),
  );
  const loop = createLoop(world);
  teleport(world, target, { x: 100 });
  loop.advance(1.2 / 60);
  expect([kept, free].map((e) => loop.positionOf(e).x)).toEqual([200, 100]);
});

it('has a camera with no world, which starts at its target and halves its gap', () => {
  const camera = createCamera({ halfLife: 0.5, left: 0, width: 100 });
  expect(camera.follow({ x: 10, y: 70 }, 0)).toEqual({ x: 50, y: 70 });
  camera.set({ offsetY: 40 });
  expect(camera.follow({ x: 10, y: 70 }, 0.5).y).toBeCloseTo(90, 3);
  camera.shake({ amplitude: 8 });
  const off = Math.abs(camera.follow({ x: 10, y: 70 }, 0.01).x - 50);
  expect([off > 0, off <= 8]).toEqual([true, true]);
});
