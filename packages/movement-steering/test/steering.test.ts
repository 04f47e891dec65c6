import { Bounds, bounds, Facing, Frozen, Parent, Position, Velocity } from '@kinema/movement-core';
import { defineScript, MovementScript, scriptedMovement } from '@kinema/movement-script';
import { sineMovement, Wave } from '@kinema/movement-sine';
import { Seek } from '@kinema/movement-steering';
import { describe, expect, it } from 'vitest';
import { expectError, expectRefused } from '../../../test/support/errors';
import { expectAt, gap, longestMove, rates, record, run, worldWith } from '../../../test/support/worlds';
import { Homing, Orbit, steeringMovement, TargetLost, Trail } from '../src';

const create = () => worldWith([steeringMovement(), scriptedMovement(), sineMovement(), bounds()]);
const headingOf = (world, e) => Math.atan2(world.get(e, Velocity).dy, world.get(e, Velocity).dx);
const moves = (...points) =>
  MovementScript({
    script: defineScript({ commands: points.map(([x, y]) => ({ type: 'moveTo', x, y, speed: 100 })) }),
  });

describe('Homing', () => {
  it.each(rates)('arms, turns at its rate the short way round, and expires, at %d Hz', (hz) => {
    const world = create();
    const target = world.spawn(Position({ x: 0, y: -1e6 }));
    const e = world.spawn(
      Position(),
      Velocity({ dx: 100 * Math.cos(2.5), dy: 100 * Math.sin(2.5) }),
      Homing({ target, turnRate: 1, delay: 0.33, duration: 1.11 }),
    );
    run(world, 1, hz);
    expect(headingOf(world, e)).toBeCloseTo(2.5 + 0.67 - 2 * Math.PI, 4);
    run(world, 1, hz);
    expect(headingOf(world, e)).toBeCloseTo(2.5 + 1.11 - 2 * Math.PI, 4);
    expect(Math.hypot(...Object.values(world.get(e, Velocity)))).toBeCloseTo(100, 2);
    expect(world.has(e, Homing)).toBe(false);
  });

  it('locks on without overshoot, in a turned frame too, and flies straight when the target is gone', () => {
    const world = create();
    const lost = record(world, TargetLost);
    const target = world.spawn(Position({ x: 1000, y: 1000 }));
    const frame = world.spawn(Position(), Facing({ angle: 2 }));
    const [e, child] = [[], [Parent({ entity: frame, rotate: true })]].map((more) =>
      world.spawn(Position(), Velocity({ dx: 100 }), Homing({ target, turnRate: 1000 }), ...more),
    );
    run(world, 1);
    world.destroy(target);
    world.spawn(Position({ x: -500 }));
    run(world, 1);
    for (const each of [e, child]) expectAt(world, each, 100 * Math.SQRT2, 100 * Math.SQRT2);
    expect(lost.map((event) => event.target)).toEqual([target, target]);
  });
});

describe('Orbit', () => {
  it.each([...rates, 0.5])(
    'is on its circle with no lag, about a scripted, waving centre and about another orbiter, at %d Hz',
    (hz) => {
      const world = create();
      const moon = world.spawn();
      const center = world.spawn(
        Position(),
        moves([73, 0], [73, 500]),
        Wave({ amplitude: 10, frequency: 3, angle: 0 }),
      );
      const planet = world.spawn();
      world.add(moon, Orbit({ center: planet, radius: 5, angle: 0, turnRate: -7 }));
      world.add(planet, Orbit({ center, radius: 50, angle: 1, turnRate: 2 }));
      const rider = world.spawn(Parent({ entity: moon, x: 1, y: 0 }));
      run(world, 2, hz, (t) => {
        const x = Math.min(100 * t, 73) + 50 * Math.cos(1 + 2 * t);
        const y = Math.max(100 * t - 73, 0) + 10 * Math.sin(3 * t) + 50 * Math.sin(1 + 2 * t);
        expectAt(world, planet, x, y);
        expectAt(world, rider, x + 5 * Math.cos(7 * t) + 1, y - 5 * Math.sin(7 * t));
      });
    },
  );

  it('eases in from where it stands, and again after a change, a teleport or a freeze', () => {
    const world = create();
    const center = world.spawn(Position(), Velocity({ dx: 30 }));
    const e = world.spawn(Position({ x: 0, y: 150 }), Orbit({ center, radius: 50, turnRate: 1 }));
    const radius = () => gap(world.get(e, Position), world.get(center, Position));
    const changes = [
      () => {},
      () => world.set(e, Orbit, { radius: 50, angle: 2 }),
      () => world.set(e, Position, { y: -140 }),
      () => world.add(e, Frozen({ duration: 0.4 })),
    ];
    for (const change of changes) {
      change();
      expect(longestMove(world, e, 1, 1000)).toBeLessThan(0.4);
      expect(radius()).toBeCloseTo(50, 3);
    }
  });

  it('keeps its distance from a turning turret, and from a centre that a bound holds back', () => {
    const world = create();
    const turret = world.spawn(
      Parent({ entity: world.spawn(Position(), Facing({ spin: 2 })), x: 100, y: 0, rotate: true }),
    );
    const held = world.spawn(
      Position({ x: 100 }),
      Velocity({ dx: 600 }),
      Bounds({ right: 100, mode: 'clamp' }),
    );
    const [a, b] = [turret, held].map((center) =>
      world.spawn(Orbit({ center, radius: 40, angle: 0, turnRate: 0 })),
    );
    run(world, 1, 20, (t) => {
      expectAt(world, a, 100 * Math.cos(2 * t) + 40, 100 * Math.sin(2 * t));
      expectAt(world, b, 140, 0);
    });
    world.set(a, Orbit, { turnRate: 5 });
    world.step(Number.MAX_VALUE);
    expect(world.get(a, Position).x).not.toBeNaN();
  });

  it('flies off along the tangent when its centre dies', () => {
    const world = create();
    const center = world.spawn(Position());
    const e = world.spawn(Position({ x: 50 }), Orbit({ center, turnRate: Math.PI / 2 }));
    run(world, 1);
    world.destroy(center);
    run(world, 1);
    expectAt(world, e, -25 * Math.PI, 50);
    expectRefused(world, 'PARENT_CYCLE', () => world.add(e, Orbit({ center: e })), /center/);
    expectError('INVALID_VALUE', () => Orbit({ radius: -1 }), /radius/);
  });
});

describe('Trail', () => {
  it.each(rates)(
    'follows round a corner by distance, closes a gap at its speed, and survives its head, at %d Hz',
    (hz) => {
      const world = create();
      const leader = world.spawn(Position(), moves([100, 0], [100, 9999]));
      const links = [];
      for (let i = 1; i <= 3; i++)
        links.push(
          world.spawn(
            Position({ x: -30 * i }),
            Trail({ leader: links.at(-1) ?? leader, spacing: 30, catchUpSpeed: 20 }),
          ),
        );
      run(world, 0.5, hz);
      links.forEach((link, i) => expectAt(world, link, 20 - 30 * i, 0));
      run(world, 1, hz);
      [
        [100, 20],
        [90, 0],
        [60, 0],
      ].forEach(([x, y], i) => expectAt(world, links[i], x, y));
      world.destroy(links[1]);
      run(world, 1, hz);
      expectAt(world, links[2], 100, 80);
      run(world, 1, hz);
      expectAt(world, links[2], 100, 190);
      world.destroy(leader);
      run(world, 1, hz);
      expectAt(world, links[2], 100, 290, 0.1);
      expect(world.view(Trail).size).toBe(0);
    },
  );

  it('waits with a slow or stopped head, and keeps few footprints', () => {
    const world = create();
    const leader = world.spawn(Position(), Velocity({ dx: 2 }));
    const link = world.spawn(Trail({ leader, spacing: 10 }));
    run(world, 4);
    expectAt(world, link, 0, 0, 0);
    run(world, 96);
    const size = world.snapshot().length;
    run(world, 200);
    world.set(leader, Velocity, { dx: 0 });
    run(world, 1);
    expectAt(world, link, world.get(leader, Position).x - 10, 0);
    expect(world.snapshot().length).toBeLessThan(size + 1000);
  });

  it('jumps where its head wrapped, and rides the camera that its head rides', () => {
    const world = create();
    const wrapping = world.spawn(
      Position(),
      Velocity({ dx: 100 }),
      Bounds({ left: 0, right: 250, mode: 'wrap' }),
    );
    const riding = world.spawn(
      Parent({ entity: world.spawn(Position(), Velocity({ dx: 500 })) }),
      Velocity({ dy: 100 }),
    );
    const [a, b] = [wrapping, riding].map((leader) => world.spawn(Trail({ leader, spacing: 40 })));
    run(world, 2.8);
    expectAt(world, a, 240, 0);
    run(world, 0.2);
    expectAt(world, a, 10, 0);
    expectAt(world, b, 1500, 260, 0.05);
    expectError('INVALID_VALUE', () => world.spawn(Trail({ leader: 0 })), /leader/);
  });
});

it('refuses entities that would orbit, trail or ride on one another in a loop', () => {
  const world = worldWith([steeringMovement()]);
  const a = world.spawn(Position());
  const b = world.spawn(Orbit({ center: a }));
  const c = world.spawn(Parent({ entity: b }));
  const d = world.spawn(Trail({ leader: c }));
  for (const value of [
    Orbit({ center: d }),
    Trail({ leader: b }),
    Parent({ entity: d }),
    Orbit({ center: a }),
  ])
    expectRefused(world, 'PARENT_CYCLE', () => world.add(a, value), /ride on or follow itself/);
  expectRefused(world, 'PARENT_CYCLE', () => world.set(b, Orbit, { center: c }), /Orbit.center/);
});

it('lets a seeker fly on until it first has a target', () => {
  const world = worldWith([steeringMovement()]);
  const coin = world.spawn(Position(), Velocity({ dy: 60 }), Seek({ speed: 100 }));
  run(world, 1);
  expect(world.get(coin, Position).y).toBeCloseTo(60, 3);
  world.set(coin, Seek, { target: world.spawn(Position({ x: 30, y: 60 })) });
  run(world, 1);
  expect(world.get(coin, Position)).toEqual({ x: expect.closeTo(30, 2), y: expect.closeTo(60, 2) });
});
