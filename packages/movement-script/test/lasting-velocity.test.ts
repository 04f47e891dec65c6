import { Position, Velocity } from '@kinema/movement-core';
import { describe, expect, it } from 'vitest';
import { expectAt, rates, run, worldWith } from '../../../test/support/worlds';
import { defineScript, MovementScript, scriptedMovement, signal } from '../src';
import { bezierMovement, BezierPath, linePath } from '@kinema/movement-bezier';

function start(commands, ...values) {
  const world = worldWith([scriptedMovement()]);
  const script = defineScript({ commands });
  return { world, ship: world.spawn(Position(), ...values, MovementScript({ script })) };
}

describe.each([
  ['in order', (commands) => [{ type: 'parallel', commands }]],
  ['in reverse', (commands) => [{ type: 'parallel', commands: commands.toReversed() }]],
])('branches %s', (_, beside) => {
  it.each(rates)('add an acceleration to a loop of moves, at %i Hz', (hz) => {
    const bob = [10, -10].map((y) => ({ type: 'moveBy', y, duration: 0.5 }));
    const { world, ship } = start(
      beside([
        { type: 'accelerate', ax: 100, ay: 0, duration: 2 },
        { type: 'loop', count: 2, commands: bob },
      ]),
    );
    run(world, 2, hz);
    expectAt(world, ship, 200, 0);
    expect(world.get(ship, Velocity).dx).toBeCloseTo(200, 3);
  });

  it('add a velocity to a move', () => {
    const { world, ship } = start(
      beside([
        { type: 'setVelocity', dx: 100, dy: 0 },
        { type: 'moveBy', y: 50, duration: 1 },
      ]),
    );
    run(world, 1);
    expectAt(world, ship, 100, 50);
  });

  it('start from rest if none of them sets a velocity', () => {
    const commands = beside([
      { type: 'moveTo', x: 0, y: 50, duration: 1 },
      { type: 'wait', duration: 1 },
    ]);
    const { world, ship } = start(commands, Velocity({ dx: 100 }));
    run(world, 2);
    expectAt(world, ship, 0, 50);
  });

  it.each([{ duration: 1 }, { speed: 100 }])("keep each other's moves through a teleport, by %o", (pace) => {
    const { world, ship } = start(
      beside([
        { type: 'moveTo', x: 100, y: 0, ...pace },
        { type: 'moveBy', y: 50, duration: 1 },
      ]),
    );
    run(world, 0.5);
    world.set(ship, Position, { x: 70 });
    run(world, 1);
    expectAt(world, ship, 100, 50);
  });

  it('add moves that take no time', () => {
    const { world, ship } = start(
      beside([
        { type: 'moveBy', x: 10, duration: 0 },
        { type: 'moveBy', y: 20, duration: 0 },
      ]),
    );
    run(world, 0.1);
    expectAt(world, ship, 10, 20);
  });
});

it.each([
  [
    'a brake',
    [
      { type: 'setVelocity', dx: 0, dy: -100 },
      { type: 'changeSpeed', speed: 0, duration: 0.2 },
    ],
    0,
    -60,
  ],
  ['a move', [{ type: 'moveBy', x: -30, y: 40, duration: 0.2 }], -60, 80],
  [
    'an aim',
    [
      { type: 'aim', angle: '90deg' },
      { type: 'wait', duration: 0.2 },
    ],
    0,
    50,
  ],
])('speeds up from rest along the heading of %s', (_, before, x, y) => {
  const { world, ship } = start([...before, { type: 'changeSpeed', speed: 100, duration: 1 }]);
  run(world, 1.2);
  expectAt(world, ship, x, y);
});

it('refuses a signal to a dead entity', () => {
  const { world, ship } = start([{ type: 'waitUntil', signal: 'go' }]);
  world.destroy(ship);
  expect(() => signal(world, ship, 'go')).toThrow(/not alive/);
});

it.each(rates)('keeps its heading through a brake that rounding leaves a trace of, at %i Hz', (hz) => {
  for (const [speed, duration] of [
    [100, 1],
    [70, 0.7],
    [33, 0.3],
    [250, 1.25],
  ]) {
    const { world, ship } = start([
      { type: 'setVelocity', dx: speed, dy: 0 },
      { type: 'accelerate', ax: -speed / duration, ay: 0, duration },
      { type: 'changeSpeed', speed: 100, duration: 0 },
    ]);
    run(world, duration + 1, hz);
    expectAt(world, ship, (speed * duration) / 2 + 100, 0);
  }
});

it('changes speed evenly while something else turns it', () => {
  const { world, ship } = start([{ type: 'changeSpeed', speed: 300, duration: 2 }], Velocity({ dx: 100 }));
  run(world, 2, 60, (time) => {
    const { dx, dy } = world.get(ship, Velocity);
    expect(Math.hypot(dx, dy)).toBeCloseTo(100 + 100 * time, 2);
    world.set(ship, Velocity, { dx: -dy, dy: dx });
  });
});

it.each([
  [true, -100],
  [undefined, 0],
])('keeps its lasting velocity through a dodge if keepVelocity is %s', (keepVelocity, dx) => {
  const world = worldWith([scriptedMovement(), bezierMovement()]);
  const commands = [
    { type: 'setVelocity', dx: -100, dy: 0 },
    { type: 'wait', duration: 9 },
  ];
  const e = world.spawn(MovementScript({ script: defineScript({ commands }), keepVelocity }));
  run(world, 1);
  const path = linePath([0, 40].map((y) => ({ x: 0, y })));
  world.add(e, BezierPath({ path, duration: 0.5, relative: true }));
  run(world, 1.5);
  expectAt(world, e, -100 + dx, 40);
});
