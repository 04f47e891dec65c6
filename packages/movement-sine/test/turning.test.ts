import { Position, Velocity } from '@kinema/movement-core';
import { defineScript, MovementScript, scriptedMovement } from '@kinema/movement-script';
import { defineRoute, Patrol, waypointMovement } from '@kinema/movement-waypoint';
import { describe, expect, it } from 'vitest';
import { backends, expectAt, longestMove, run, worldWith } from '../../../test/support/worlds';
import { sineMovement, SineWave, Wave } from '../src';

const square = [0, 1, 3, 2].map((corner) => ({ x: 100 * (corner & 1), y: 50 * (corner & 2) }));

describe.each(backends)('on %s', (backend) => {
  const start = () => worldWith([sineMovement(), scriptedMovement(), waypointMovement()], { backend });

  it.each([
    ['turns back', { mode: 'pingPong', points: square.slice(0, 2) }],
    ['turns a corner', { points: square }],
  ])('swings a wave round when its patrol %s', (_, data) => {
    for (const frequency of [1, 1.3, 2, 4]) {
      const world = start();
      const wave = Wave({ amplitude: 30, frequency });
      const e = world.spawn(Position(), Patrol({ route: defineRoute(data), speed: 80 }), wave);
      expect(longestMove(world, e, 20)).toBeLessThan(6);
    }
  });

  it('eases an entity back onto its SineWave when a script has ended', () => {
    const world = start();
    const script = defineScript({ commands: [{ type: 'moveBy', y: 300, duration: 1 }] });
    const e = world.spawn(
      Position(),
      Velocity(),
      SineWave({ amplitude: 40, frequency: 2 }),
      MovementScript({ script }),
    );
    run(world, 0.9);
    expect(longestMove(world, e, 1.1)).toBeLessThan(20);
    expectAt(world, e, 0, 40 * Math.sin(4));
  });
});
