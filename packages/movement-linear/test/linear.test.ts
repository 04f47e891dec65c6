import { createRandom } from '@kinema/ecs-core';
import { Frozen, Position, Velocity } from '@kinema/movement-core';
import { describe, expect, it } from 'vitest';
import { expectError } from '../../../test/support/errors';
import { backends, expectAt, expectNear, rates, run, worldWith } from '../../../test/support/worlds';
import { Acceleration, Drag, linearMovement, Polar, SpeedLimit } from '../src';
import { decayedTime } from '../src/ballistic';

/** The reference: very many very small steps. */
function integrate({ dx, dy, ax, ay, drag, limit }, seconds, steps = 400_000) {
  const h = seconds / steps;
  let [x, y] = [0, 0];
  for (let i = 0; i < steps; i++) {
    const scale = Math.min(limit / Math.hypot(dx, dy), 1);
    x += (dx *= scale) * h;
    y += (dy *= scale) * h;
    dx += (ax - drag * dx) * h;
    dy += (ay - drag * dy) * h;
  }
  return { x, y };
}

describe.each(backends)('on %s', (backend) => {
  const create = () => worldWith([linearMovement()], { backend });

  it.each([1, 3, 4, 5, 11])('moves %d entities by x += dx * dt in 32 bits, and no others', (count) => {
    const world = create();
    const still = world.spawn(Position({ x: 7 }));
    world.spawn(Velocity({ dx: 9 }));
    const movers = Array.from({ length: count }, (_, i) =>
      world.spawn(Position({ x: i, y: 300 }), Velocity({ dx: -120, dy: i })),
    );
    world.step(1 / 60);
    const f = Math.fround;
    movers.forEach((e, i) =>
      expect(world.get(e, Position)).toEqual({ x: f(i + f(-120 * f(1 / 60))), y: f(300 + f(i * f(1 / 60))) }),
    );
    expectAt(world, still, 7, 0, 0);
  });

  it.each([...rates, 0.5])('integrates acceleration and drag exactly at %d Hz', (hz) => {
    const world = create();
    const thrown = world.spawn(Position(), Velocity({ dx: 50, dy: -200 }), Acceleration({ ay: 100 }));
    const dropped = world.spawn(Position(), Acceleration({ ay: 100 }), Frozen({ duration: 1 }));
    const sliding = world.spawn(Position(), Velocity({ dx: 300 }), Drag({ rate: 1.5 }));
    run(world, 2, hz);
    expectAt(world, thrown, 100, -200);
    expectAt(world, dropped, 0, 50);
    expectAt(world, sliding, 200 * (1 - Math.exp(-3)), 0);
  });

  it('agrees with a fine integration for any mix of acceleration, drag and limit, at any rate', () => {
    const random = createRandom(2);
    for (let i = 0; i < 24; i++) {
      const [dx, dy, ax, ay] = [1, 1, 2, 2].map((size) => Math.round(random.range(-150, 150)) * size);
      const [drag, limit] = [[0, 0.5, 3][i % 3], [60, 150][i % 2]];
      const expected = integrate({ dx, dy, ax, ay, drag, limit }, 3);
      for (const hz of [1 / 3, 20, 144]) {
        const world = create();
        const e = world.spawn(
          Position(),
          Velocity({ dx, dy }),
          Acceleration({ ax, ay }),
          Drag({ rate: drag }),
          SpeedLimit({ speed: limit }),
        );
        run(world, 3, hz);
        expectNear(world.get(e, Position), expected, 0.02);
      }
    }
  });

  it.each([...rates, 0.5])('flies polar circles, spirals and brakes exactly at %d Hz', (hz) => {
    const world = create();
    const circle = world.spawn(Position(), Polar({ speed: 100, angle: 0, turnRate: 2 }));
    const spiral = world.spawn(Position(), Polar({ speed: 0, angle: 0, acceleration: 10, turnRate: 1 }));
    const brake = world.spawn(Position(), Velocity({ dy: 90 }), Polar({ acceleration: -70 }));
    const falling = world.spawn(
      Position(),
      Polar({ speed: 100, angle: 0, turnRate: 2 }),
      Acceleration({ ay: 10 }),
    );
    run(world, 2, hz);
    expectAt(world, circle, 50 * Math.sin(4), 50 * (1 - Math.cos(4)));
    expectAt(world, spiral, 10 * (Math.cos(2) + 2 * Math.sin(2) - 1), 10 * (Math.sin(2) - 2 * Math.cos(2)));
    expectAt(world, brake, 0, (90 * 90) / 140);
    expectAt(world, falling, 50 * Math.sin(4), 50 * (1 - Math.cos(4)) + 20);
    expect(world.get(circle, Velocity).dx).toBeCloseTo(100 * Math.cos(4), 3);
  });

  it('re-aims polar motion when the velocity or the angle is set', () => {
    const world = create();
    const e = world.spawn(Position(), Polar({ speed: 10, angle: 0 }));
    world.set(e, Velocity, { dx: 0, dy: 20 });
    world.step(1);
    world.set(e, Polar, { angle: Math.PI });
    world.step(1);
    expectAt(world, e, -20, 20);
  });

  it('gives no NaN for a huge step or a limit of zero, and refuses bad values', () => {
    const world = create();
    const entities = [[], [Drag({ rate: 1 })], [Acceleration({ ax: 1 }), SpeedLimit({ speed: 0 })]].map(
      (more) => world.spawn(Position(), Velocity(), ...more),
    );
    world.step(1e300);
    for (const e of entities) expectAt(world, e, 0, 0, 0);
    expectError('INVALID_VALUE', () => Drag({ rate: -1 }), /Drag\.rate/);
    expectError('INVALID_VALUE', () => Polar({ minSpeed: 2, maxSpeed: 1 }));
  });
});

it('knows how far a decaying speed carries, even where the formula cancels', () => {
  const random = createRandom(1);
  let worst = 0;
  for (let i = 0; i < 100_000; i++) {
    const rate = random.range(-1, 1) ** 4;
    worst = Math.max(worst, Math.abs(decayedTime(rate, 2) / (-Math.expm1(-2 * rate) / rate) - 1));
  }
  expect(worst).toBeLessThan(1e-14);
});
