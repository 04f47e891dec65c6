// Whether an entity travelled, was pushed or jumped, as each thing that asks sees it.
import { definePlugin, definePrefab } from '@kinema/ecs-core';
import { Shootable, Shot } from '@kinema/emitter';
import { BezierPath, linePath } from '@kinema/movement-bezier';
import {
  Bounds,
  bounds,
  createLoop,
  Parent,
  Position,
  push,
  Stage,
  teleport,
  Velocity,
  worldPositionOf,
} from '@kinema/movement-core';
import { Contacts } from '@kinema/movement-envelope';
import { defineScript, MovementScript } from '@kinema/movement-script';
import { Orbit, Trail } from '@kinema/movement-steering';
import { defineRoute, Patrol, waypointMovement } from '@kinema/movement-waypoint';
import { describe, expect, it } from 'vitest';
import { expectRefused } from '../support/errors';
import { backends, expectAt, expectNear, run, worldWith } from '../support/worlds';
import { plugins } from './motions';

const rail = linePath([
  { x: 100, y: 0 },
  { x: 160, y: 0 },
]);
const scripted = (...commands) => MovementScript({ script: defineScript({ commands }) });
const system = (stage, run) =>
  definePlugin({ name: `at ${stage}`, systems: [{ name: `at ${stage}`, stage, run }] });

describe.each(backends)('on %s', (backend) => {
  const start = (...more) => worldWith([...plugins, bounds(), ...more], { backend });
  const xOf = (world, e) => world.get(e, Position).x;

  describe('a loop', () => {
    /** Where an entity is drawn half-way through each of some ticks. */
    function drawn(world, e, ticks) {
      const loop = createLoop(world);
      loop.advance(0.5 / 60);
      return Array.from({ length: ticks }, () => (loop.advance(1 / 60), loop.positionOf(e).x));
    }

    it('draws a set between frames where it was set', () => {
      const world = start();
      const [e, loop] = [world.spawn(Position(), Velocity()), createLoop(world)];
      loop.advance(1.5 / 60);
      world.set(e, Position, { x: 120 });
      expect(loop.positionOf(e).x).toBe(120);
    });

    it('draws nothing along a wrap', () => {
      const world = start();
      const e = world.spawn(
        Position({ x: 159 }),
        Velocity({ dx: 120 }),
        Bounds({ left: 0, right: 160, mode: 'wrap' }),
      );
      expect(drawn(world, e, 2).map(Math.round)).toEqual([1, 2]);
    });

    it("draws nothing along a path's first placing or its next lap", () => {
      const world = start();
      const xs = drawn(
        world,
        world.spawn(Position(), BezierPath({ path: rail, speed: 630, end: 'loop' })),
        6,
      );
      expect(xs.map((x) => Math.round(x * 100) / 100)).toEqual([110.5, 115.75, 126.25, 136.75, 147.25, 103]);
    });

    it('draws a fast motion as travel, and a short teleport as none', () => {
      const world = start(system(Stage.resolve, () => world.tick === 1 && teleport(world, e, { x: 603 })));
      const e = world.spawn(Position(), Velocity({ dx: 18_000 }));
      expect(drawn(world, e, 2).map(Math.round)).toEqual([150, 603]);
    });

    it('draws on through a restore that changes nothing', () => {
      const world = start();
      const [e, loop] = [world.spawn(Position(), Velocity({ dx: 600 })), createLoop(world)];
      loop.advance(1.5 / 60);
      world.restore(world.snapshot());
      expect(loop.positionOf(e).x).toBeCloseTo(5);
    });
  });

  describe('a trail', () => {
    function snake(...more) {
      const world = start();
      const leader = world.spawn(Position(), Velocity({ dx: 200 }), ...more);
      const link = world.spawn(Position({ x: -40 }), Trail({ leader, spacing: 40 }));
      run(world, 1);
      return { world, leader, link };
    }

    it('leaves a link where it was set with its leader', () => {
      const { world, leader, link } = snake();
      world.set(leader, Position, { x: 5000 });
      world.set(link, Position, { x: 4960 });
      run(world, 1, 60, (t) => expectAt(world, link, 4960 + 200 * t, 0, 0.05));
    });

    it('goes along with a teleport that takes followers, and otherwise jumps at the same place', () => {
      for (const followers of [true, false]) {
        const { world, leader, link } = snake();
        teleport(world, leader, { x: 5000, y: 70 }, { followers });
        run(world, 0.1);
        expectAt(world, link, ...(followers ? [4980, 70] : [180, 0]));
        run(world, 0.4);
        expectAt(world, link, 5060, 70, 0.05);
      }
    });

    it('takes no velocity from a wrap, even if the head dies then', () => {
      const { world, leader, link } = snake(Bounds({ left: -400, right: 400, mode: 'wrap' }));
      while (xOf(world, link) > 0) {
        world.step(1 / 60);
        expect(world.get(link, Velocity).dx).toBeCloseTo(200, 0);
      }
      world.destroy(leader);
      run(world, 0.5);
      expect(world.get(link, Velocity).dx).toBeCloseTo(200, 0);
    });
  });

  describe('a gun on a child', () => {
    const gun = Shootable({ prefab: definePrefab('mine', Velocity()), interval: 0.007 });
    const portal = system(Stage.resolve, (world) => world.tick === 3 && world.set(1, Position, { x: 800 }));
    const hop = scripted({ type: 'wait', duration: 0.055 }, { type: 'moveTo', x: 800, y: 0, duration: 0 });

    it.each([
      ['a move of no time', [], [hop]],
      ['a portal', [portal], []],
    ])('fires nothing along %s', (_, more, values) => {
      const world = start(...more);
      world.spawn(Parent({ entity: world.spawn(Position(), ...values), x: 0, y: 0 }), gun);
      run(world, 0.1);
      expect([...new Set([...world.view(Shot)].map((shot) => xOf(world, shot)))].sort()).toEqual([0, 800]);
    });
  });

  it.each([
    ['an absolute path', BezierPath({ path: rail, duration: 2 }), { x: 5145, y: 0 }],
    ['a moveTo', scripted({ type: 'moveTo', x: 100, y: 0, speed: 50 }), { x: 5075, y: 0 }],
    ['an orbit with no centre', Orbit({ radius: 30, angle: 0, turnRate: Math.PI }), { x: 5000, y: -30 }],
  ])('lets a released child with %s carry on where it is', (_, motion, expected) => {
    const world = start();
    const entity = world.spawn(Position({ x: 5000 }));
    const child = world.spawn(Parent({ entity, x: 0, y: 0, onParentDeath: 'release' }), motion);
    run(world, 0.5);
    world.destroy(entity);
    run(world, 1);
    expectNear(world.get(child, Position), expected);
  });

  it('shows a later system the child of a parent that a wall has put back', () => {
    const seen = [];
    const wall = system(Stage.resolve, () => {
      world.set(parent, Position, { x: 100 });
      seen.push(worldPositionOf(world, child).x);
    });
    const world = start(
      wall,
      system(Stage.resolve + 1, () => seen.push(xOf(world, child))),
    );
    const parent = world.spawn(Position({ x: 100 }), Velocity({ dx: 480 }));
    const child = world.spawn(Parent({ entity: parent, x: 0, y: 0 }));
    world.step(1 / 60);
    expect(seen).toEqual([100, 100]);
  });

  describe('teleport', () => {
    it('takes children and orbiters along at once, and gives them no velocity', () => {
      const world = start();
      const hub = world.spawn(Position());
      const child = world.spawn(Parent({ entity: hub, x: 9, y: 0 }));
      const moon = world.spawn(Orbit({ center: hub, radius: 20, angle: 0, turnRate: 0 }));
      run(world, 0.1);
      teleport(world, hub, { y: 700 });
      expectAt(world, child, 9, 700);
      expectAt(world, moon, 20, 700);
      world.step(1 / 60);
      expectAt(world, moon, 20, 700);
      expect(world.get(moon, Velocity)).toEqual({ dx: 0, dy: 0 });
    });

    it.each(Object.keys(Stage))('works from Stage.%s', (stage) => {
      const world = start(system(Stage[stage], () => world.tick === 0 && teleport(world, e, { y: 900 })));
      const e = world.spawn(
        Parent({ entity: world.spawn(Position({ y: 50 })), x: 0, y: 0 }),
        Velocity({ dx: 60 }),
      );
      run(world, 1);
      expectAt(world, e, 60, 900);
    });

    it('names what is wrong with a call, and changes nothing', () => {
      const world = start();
      const [e, bare] = [world.spawn(Position()), world.spawn()];
      expectRefused(world, 'INVALID_VALUE', () => teleport(world, e, { x: NaN }), /teleport's x/);
      expectRefused(world, 'INVALID_VALUE', () => teleport(world, e, 5), /takes a place/);
      expectRefused(
        world,
        'UNKNOWN_FIELD',
        () => teleport(world, e, { x: 1 }, { folowers: true }),
        /followers/,
      );
      expectRefused(world, 'MISSING_COMPONENT', () => push(world, bare, 1, 1), /no Position/);
      expectRefused(world, 'DEAD_ENTITY', () => push(world, 77, 1, 1));
    });
  });

  it.each([
    ['push', (world, e) => push(world, e, 100, 0), 100],
    ['teleport', (world, e) => teleport(world, e, { x: 10 }), 0],
    ['teleport with followers', (world, e) => teleport(world, e, { x: 10 }, { followers: true }), 10],
  ])("moves a rider as its platform's %s says, in any stage", (_, shift, expected) => {
    for (const stage of [undefined, Stage.control, Stage.drive, Stage.resolve - 1, Stage.settle + 1]) {
      const stand = system(Stage.resolve, () => world.set(rider, Contacts, { ground: true, platform }));
      const moves = stage ? [system(stage, () => world.tick === 2 && shift(world, platform))] : [];
      const world = start(stand, ...moves);
      const [platform, rider] = [world.spawn(Position()), world.spawn(Position(), Contacts())];
      run(world, 0.1);
      if (!stage) shift(world, platform);
      run(world, 0.1);
      expect([stage, xOf(world, rider)]).toEqual([stage, expected]);
    }
  });

  it('lets a patrol keep its way through a push', () => {
    let searches = 0;
    const world = worldWith([waypointMovement({ findWay: () => (searches++, []) })], { backend });
    const route = defineRoute({ mode: 'once', points: [{ x: 300, y: 0 }] });
    const guard = world.spawn(Position(), Patrol({ route, speed: 100 }));
    run(world, 1, 60, () => push(world, guard, 0, 0.2));
    expect(searches).toBe(1);
    expect(world.get(guard, Position).y).toBeGreaterThan(5);
    run(world, 3);
    expectAt(world, guard, 300, 0);
  });

  it('eases an entity back from a push onto its absolute path', () => {
    const world = start();
    const e = world.spawn(BezierPath({ path: rail, duration: 2 }));
    run(world, 0.5);
    push(world, e, 0, 20);
    world.step(1 / 60);
    expect(world.get(e, Position).y).toBeGreaterThan(19);
    run(world, 0.5);
    expect(world.get(e, Position).y).toBe(0);
  });
});
