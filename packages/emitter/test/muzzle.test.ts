import { definePrefab } from '@kinema/ecs-core';
import { bezierMovement, BezierPath, linePath } from '@kinema/movement-bezier';
import { Bounds, bounds, Parent, Position, Velocity } from '@kinema/movement-core';
import { defineScript, MovementScript, scriptedMovement } from '@kinema/movement-script';
import { describe, expect, it } from 'vitest';
import { rates, run, worldWith } from '../../../test/support/worlds';
import { emitters, Shootable, Shot } from '../src';

const gun = Shootable({ prefab: definePrefab('shot', Velocity({ dy: 100 })), interval: 0.13 });

describe.each(rates)('at %i Hz', (hz) => {
  function shotsOf(spawn) {
    const world = worldWith([emitters(), bounds(), scriptedMovement(), bezierMovement()]);
    spawn(world);
    run(world, 0.5, hz);
    return [...world.view(Shot)].map((shot) => world.get(shot, Position).x);
  }
  const expectShots = (spawn, expected) =>
    expect(shotsOf(spawn)).toEqual(expected.map((x) => expect.closeTo(x, 2)));

  it('fires from the wall that a ship is pressed against, as do its turrets', () => {
    const push = defineScript({ commands: [{ type: 'moveBy', x: 600, duration: 1 }] });
    const ship = [
      Position({ x: 100 }),
      MovementScript({ script: push }),
      Bounds({ right: 100, mode: 'clamp' }),
    ];
    expectShots((world) => world.spawn(...ship, gun), [100, 100, 100, 100]);
    expectShots(
      (world) => world.spawn(Parent({ entity: world.spawn(...ship), x: 5, y: 0 }), gun),
      [105, 105, 105, 105],
    );
  });

  it('fires from the way back after a bounce', () => {
    const ball = [Position(), Velocity({ dx: 400 }), Bounds({ right: 102, mode: 'bounce' })];
    expectShots((world) => world.spawn(...ball, gun), [0, 52, 100, 48]);
  });

  // The last shot is due 5 ms after the jump, and so in its tick.
  it('fires from one side of a jump or the other, never from between', () => {
    const commands = [
      { type: 'wait', duration: 0.385 },
      { type: 'moveTo', x: 500, y: 0, duration: 0 },
    ];
    const script = MovementScript({ script: defineScript({ commands }) });
    expect(shotsOf((world) => world.spawn(Position(), script, gun))[3]).toBeOneOf([0, 500]);
    const path = linePath([0, 385].map((x) => ({ x, y: 0 })));
    const looping = BezierPath({ path, speed: 1000, end: 'loop' });
    expect(Math.round(shotsOf((world) => world.spawn(looping, gun))[3])).toBeOneOf([390, 5]);
  });
});
