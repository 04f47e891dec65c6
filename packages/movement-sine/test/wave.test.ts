import { Position, Velocity } from '@kinema/movement-core';
import { linearMovement, Polar } from '@kinema/movement-linear';
import { describe, expect, it } from 'vitest';
import { expectError } from '../../../test/support/errors';
import { backends, expectAt, longestMove, rates, run, worldWith } from '../../../test/support/worlds';
import { sineMovement, SineWave, Wave, waveHeight, waveSum } from '../src';

const shapes = {
  sine: Math.sin,
  triangle: (a) => (2 / Math.PI) * Math.asin(Math.sin(a)),
  sawtooth: (a) => (2 / Math.PI) * Math.atan(Math.tan(a / 2)),
  square: (a) => Math.sign(Math.sin(a)),
};

describe.each(backends)('Wave on %s', (backend) => {
  const create = () => worldWith([linearMovement(), sineMovement()], { backend });

  it.each(rates)('is at origin + S·t·T + w(t)·N for every shape at %d Hz', (hz) => {
    const world = create();
    const [c, s] = [Math.cos(2), Math.sin(2)];
    const cases = Object.keys(shapes).flatMap((shape) =>
      [2, undefined].map((angle) => ({ shape, angle, amplitude: 30, frequency: 5, phase: 0.4 })),
    );
    const entities = cases.map((wave) =>
      world.spawn(Position({ x: 10, y: 20 }), Velocity({ dx: 100 * c, dy: 100 * s }), Wave(wave)),
    );
    run(world, 3, hz, (t) =>
      cases.forEach((wave, i) => {
        const w = 30 * shapes[wave.shape](5 * t + 0.4);
        expectAt(world, entities[i], 10 + 100 * t * c - w * s, 20 + 100 * t * s + w * c);
        expect(waveHeight(wave, t)).toBeCloseTo(w, 6);
      }),
    );
  });

  it('winds round a curve, and keeps its last direction at rest', () => {
    const world = create();
    const e = world.spawn(
      Position({ y: -100 }),
      Polar({ speed: 100, angle: 0, turnRate: 1 }),
      Wave({ amplitude: 10, frequency: 7 }),
    );
    const at = (angle, t) => [
      (100 - 10 * Math.sin(7 * t)) * Math.sin(angle),
      -(100 - 10 * Math.sin(7 * t)) * Math.cos(angle),
    ];
    run(world, 2, 60, (t) => expectAt(world, e, ...at(t, t)));
    world.set(e, Polar, { speed: 0 });
    run(world, 1, 60, (t) => expectAt(world, e, ...at(2, 2 + t)));
  });

  it('sums four terms and fades in, beside a plain wave', () => {
    const world = create();
    const terms = Object.keys(shapes).map((shape, i) => ({
      shape,
      amplitude: 10 + i,
      frequency: 1.1 + i,
      phase: 0.3,
    }));
    const plain = world.spawn(Position(), Wave({ amplitude: 5, frequency: 1 }));
    const e = world.spawn(Position(), Wave({ ...waveSum(...terms), fadeIn: 2 }));
    run(world, 3, 60, (t) => {
      expectAt(
        world,
        e,
        0,
        Math.min(t / 2, 1) *
          terms.reduce((sum, term) => sum + term.amplitude * shapes[term.shape](term.frequency * t + 0.3), 0),
      );
      expectAt(world, plain, 0, 5 * Math.sin(t));
    });
    expectError('LIMIT_EXCEEDED', () => waveSum(...terms, terms[0]));
  });

  it('holds its phase for ten hours', () => {
    const world = create();
    const e = world.spawn(Position(), Wave({ amplitude: 100, frequency: 6.1 }));
    run(world, 36_000, 7);
    expectAt(world, e, 0, 100 * Math.sin(6.1 * 36_000), 0.001);
  });

  it.each([
    { frequency: 3 },
    { amplitude: 60 },
    { phase: 2 },
    { shape: 'triangle' },
    { angle: 1 },
    { amplitude2: 20, phase2: 1 },
  ])('is retuned with %o without a jump', (change) => {
    const world = create();
    const e = world.spawn(Position(), Wave({ amplitude: 20, frequency: 2, angle: 0 }));
    run(world, 0.5);
    world.set(e, Wave, change);
    expect(longestMove(world, e, 1e-3, 1000)).toBeLessThan(0.1);
    expect(longestMove(world, e, 0.999, 1000)).toBeLessThan(0.3);
    const { amplitude, frequency, phase, shape, angle, amplitude2, phase2 } = world.get(e, Wave);
    const w = amplitude * shapes[shape](1 + frequency + phase) + amplitude2 * Math.sin(phase2);
    expectAt(world, e, -w * Math.sin(angle), w * Math.cos(angle));
  });

  it('leaves no jump when it is removed or replaced', () => {
    const world = create();
    const wave = Wave({ amplitude: 40, frequency: Math.PI / 2, angle: 0 });
    const [straight, replaced] = [0, 1].map(() => world.spawn(Position(), Velocity({ dx: 60 }), wave));
    const anchored = world.spawn(Position(), SineWave({ centerY: 100 }), wave);
    run(world, 1);
    world.remove(straight, Wave);
    world.remove(anchored, Wave);
    world.add(replaced, wave);
    expect(longestMove(world, anchored, 1 / 60)).toBeLessThan(0.2);
    run(world, 59 / 60);
    expectAt(world, straight, 120, 40);
    expectAt(world, replaced, 120, 80);
    expectAt(world, anchored, 0, 100, 0);
  });
});
