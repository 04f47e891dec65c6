import { defineComponent, definePlugin, f64 } from '@kinema/ecs-core';
import { linearMovement } from '@kinema/movement-linear';
import { describe, expect, it } from 'vitest';
import { expectError } from '../../../test/support/errors';
import { backends, expectAt, rates, run, worldWith } from '../../../test/support/worlds';
import {
  advanceEntity,
  driverFields,
  Frozen,
  Parent,
  Position,
  provideDriver,
  Stage,
  Velocity,
} from '../src';

/** A stranger's driver: it goes at one velocity for a time. */
function glider(name, priority, log = []) {
  const component = defineComponent(name, { dx: f64(), dy: f64(), left: f64(), ...driverFields() });
  function advance(world, body) {
    const { dx, dy, left } = world.storage(component).columns;
    const used = Math.min(left[body.row], body.dt);
    if (body.turn !== 'continue') log.push(`${name} ${body.turn}${body.interrupts ? '!' : ''}`);
    body.x += (body.dx = dx[body.row]) * used;
    body.y += (body.dy = dy[body.row]) * used;
    body.dt -= used;
    return (left[body.row] -= used) <= 1e-9;
  }
  return [component, definePlugin({ name, provides: [provideDriver({ component, priority, advance })] })];
}

describe.each(backends)('drivers on %s', (backend) => {
  it.each([...rates, 0.5])(
    'hands the rest of a tick down by priority, and at last to linear movement, at %d Hz',
    (hz) => {
      const log = [];
      const [[Low, low], [High, high]] = [glider('Low', 1, log), glider('High', 2, log)];
      const world = worldWith([high, linearMovement(), low], { backend });
      const e = world.spawn(Low({ dx: 100, left: 1.01 }));
      run(world, 0.5, hz);
      world.add(e, High({ dy: 10, left: 0.333 }));
      run(world, 2, hz);
      expectAt(world, e, 216.7, 3.33);
      expect(log).toEqual(['Low start', 'High start!', 'Low resume']);
      expect([world.has(e, Low), world.get(e, Velocity)]).toEqual([false, { dx: 100, dy: 0 }]);
    },
  );

  it('keeps 64 bits far from the origin, and holds a frozen entity', () => {
    const [Glide, plugin] = glider('Glide', 1);
    const world = worldWith([linearMovement(), plugin], { backend });
    const e = world.spawn(Position({ x: 20_000 }), Glide({ dx: 0.01, left: 999 }), Frozen({ duration: 10 }));
    run(world, 110);
    expectAt(world, e, 20_001, 0, 0.001);
    world.remove(e, Velocity);
    world.step(1);
    expect(world.get(e, Velocity).dx).toBeCloseTo(0.01);
  });

  it('starts a driver that is added after the motions began with the next tick', () => {
    const [Glide, plugin] = glider('Glide', 1);
    const late = definePlugin({
      name: 'late',
      systems: [
        {
          name: 'late',
          stage: Stage.modify,
          run: (w) => w.tick === 0 && w.add(e, Glide({ dy: 1, left: 9 })),
        },
      ],
    });
    const world = worldWith([linearMovement(), plugin, late], { backend });
    const e = world.spawn(Position(), Velocity({ dx: 5 }));
    run(world, 2, 1);
    expectAt(world, e, 5, 1, 0);
  });

  it('advances one entity while the rest stand still', () => {
    const [Glide, plugin] = glider('Glide', 1);
    const world = worldWith([linearMovement(), plugin], { backend });
    const parent = world.spawn(Position({ x: 100 }), Velocity({ dx: 1 }));
    const e = world.spawn(Parent({ entity: parent, x: 0, y: 0 }), Glide({ dy: 10, left: 1 }));
    advanceEntity(world, e, 1.5);
    expectAt(world, e, 100, 15, 0);
    world.step(1);
    expectAt(world, e, 101, 25, 0);
    expectError('INVALID_VALUE', () => advanceEntity(world, e, -1));
    expectError('DEAD_ENTITY', () => advanceEntity(world, 0, 1));
    world.use(
      definePlugin({
        name: 'early',
        systems: [{ name: 'early', stage: Stage.base, run: (w) => advanceEntity(w, e, 1) }],
      }),
    );
    expectError('INSIDE_STEP', () => world.step(1));
  });
});
