import { cancelTween, impulse, spring, tween } from '@kinema/movement-tween';
import { describe, expect, it } from 'vitest';
import { rates, run } from '../../../test/support/worlds';
import { Look, stage } from './stage';

/** The offset and the speed of x'' = -w²x - 2zw x' after some seconds, by small Runge–Kutta steps. */
function integrated([x, v], seconds, w, z) {
  const h = seconds / 20_000;
  const pull = (x, v) => -w * w * x - 2 * z * w * v;
  for (let i = 0; i < 20_000; i++) {
    const a1 = pull(x, v);
    const a2 = pull(x + (h / 2) * v, v + (h / 2) * a1);
    const a3 = pull(x + (h / 2) * (v + (h / 2) * a1), v + (h / 2) * a2);
    const a4 = pull(x + h * (v + (h / 2) * a2), v + h * a3);
    [x, v] = [x + h * v + ((h * h) / 6) * (a1 + a2 + a3), v + (h / 6) * (a1 + 2 * a2 + 2 * a3 + a4)];
  }
  return [x, v];
}

describe.each([0.2, 1 - 1e-9, 1, 1.00001, 3])('with a damping of %f', (damping) => {
  const options = { frequency: 9, damping };

  it.each([...rates, 2])('follows its equation through a new goal and an impulse, at %i Hz', (hz) => {
    const { world, e, look } = stage();
    spring(world, e, Look, { size: 100 }, options);
    spring(world, e, Look, { size: -20 }, { ...options, delay: 0.123 });
    impulse(world, e, Look, { size: 700 }, { delay: 0.301 });
    run(world, 0.5, hz);
    const [x, v] = integrated([-100, 0], 0.123, 9, damping);
    const [y, u] = integrated([x + 120, v], 0.178, 9, damping);
    expect(look().size).toBeCloseTo(integrated([y, u + 700], 0.199, 9, damping)[0] - 20, 7);
  });

  it('ends exactly on its goal, once', () => {
    const { world, e, look, ends } = stage();
    spring(world, e, Look, { size: 0.1, alpha: 0 }, options);
    run(world, 9, 60, () => expect(look().alpha).toBeGreaterThanOrEqual(0));
    expect([look().size, look().alpha, ends.length, cancelTween(world, e)]).toEqual([0.1, 0, 1, false]);
  });
});

it('an impulse alone swings out and back', () => {
  const { world, e, look } = stage();
  world.set(e, Look, { size: 5 });
  impulse(world, e, Look, { size: 100 }, { frequency: 10 });
  run(world, 0.1);
  expect(look().size).toBeCloseTo(5 + 10 / Math.E, 9);
  run(world, 2);
  expect(look().size).toBe(5);
});

it("takes on a tween's speed, and goes on from a value that is set", () => {
  const { world, e, look } = stage();
  tween(world, e, Look, { size: 100 }, { duration: 1 });
  run(world, 0.5);
  spring(world, e, Look, { size: 50 }, { frequency: 10 });
  run(world, 0.1);
  expect(look().size).toBeCloseTo(50 + 10 / Math.E, 9);
  world.set(e, Look, { size: 80 });
  run(world, 0.1);
  expect(look().size).toBeCloseTo(50 + 60 / Math.E, 9);
});

it('ends sooner with `tolerance`, and nothing can come after it', () => {
  const { world, e, ends } = stage();
  const after = spring(world, e, Look, { size: 100 }, { tolerance: 1 });
  expect(() => tween(world, e, Look, { size: 0 }, { duration: 1, after })).toThrow('wait for TweenEnded');
  run(world, 0.5);
  expect(ends).toHaveLength(1);
});
