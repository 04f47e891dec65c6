import { Position, Velocity } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { describe, expect, it } from 'vitest';
import { backends, expectAt, run, worldWith } from '../../../test/support/worlds';
import { sineMovement, sinePresets, SineWave } from '../src';

describe.each(backends)('SineWave on %s', (backend) => {
  const create = () => worldWith([linearMovement(), sineMovement()], { backend });

  it('sets y by its formula and leaves x to linear movement', () => {
    const world = create();
    const waves = [
      { frequency: 2, phase: 0, time: 0 },
      { frequency: -3, phase: 1, time: 0 },
      { frequency: 0, phase: 1, time: 0 },
      { frequency: 5, phase: -20, time: 100 },
    ];
    const entities = waves.map((wave) =>
      world.spawn(
        Position({ x: 800 }),
        Velocity({ dx: -120, dy: 50 }),
        SineWave({ centerY: 300, amplitude: 40, ...wave }),
      ),
    );
    world.spawn(SineWave({ amplitude: 9 }));
    run(world, 5, 60, (t) =>
      waves.forEach(({ frequency, phase, time }, i) =>
        expectAt(world, entities[i], 800 - 120 * t, 300 + 40 * Math.sin(frequency * (time + t) + phase)),
      ),
    );
    expect(Object.keys(world.get(entities[0], SineWave))).toEqual([
      'centerY',
      'frequency',
      'amplitude',
      'phase',
      'time',
    ]);
  });

  it.each([20, 30, 60, 144])(
    'keeps the presets within 2 per cent of their amplitude after an hour at %d Hz',
    (hz) => {
      const world = create();
      const presets = Object.values(sinePresets);
      const entities = presets.map((preset) => world.spawn(Position(), SineWave(preset)));
      run(world, 3600, hz);
      run(world, 7, hz, (t) =>
        presets.forEach(({ frequency, amplitude }, i) => {
          expectAt(world, entities[i], 0, amplitude * Math.sin(frequency * (3600 + t)), 0.02 * amplitude);
          expect(Math.abs(world.get(entities[i], SineWave).time)).toBeLessThanOrEqual(
            Math.PI / frequency + 1e-6,
          );
        }),
      );
    },
  );

  it('stays within its amplitude after any step', () => {
    const world = create();
    const entities = [0, 1e-30, 2, 1e6].map((frequency) =>
      world.spawn(Position(), SineWave({ frequency, amplitude: 10, phase: 3 })),
    );
    for (const dt of [1e3, 1e6, 1e9, 1e300]) {
      world.step(dt);
      for (const e of entities) expect(Math.abs(world.get(e, Position).y)).toBeLessThanOrEqual(10.001);
    }
  });
});
