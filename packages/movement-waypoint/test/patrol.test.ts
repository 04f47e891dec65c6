import { Facing, Frozen, MotionStopped, Parent, Position, TimeScale, Velocity } from '@kinema/movement-core';
import { defineScript, MovementScript, scriptedMovement } from '@kinema/movement-script';
import PF from 'pathfinding';
import { describe, expect, it } from 'vitest';
import { expectError, expectRefused, faultPaths } from '../../../test/support/errors';
import {
  expectAt,
  expectNear,
  longestMove,
  rates,
  record,
  run,
  worldWith,
} from '../../../test/support/worlds';
import {
  advanceZone,
  defineRoute,
  Elevation,
  GroupMember,
  membersOf,
  Patrol,
  PatrolFinished,
  PatrolGroup,
  predictPatrol,
  setZoneInterval,
  unloadZone,
  WaypointLeft,
  waypointMovement,
  WaypointReached,
} from '../src';

const p = (x, y, more) => ({ x, y, ...more });
const square = [p(0, 0), p(100, 0), p(100, 100), p(0, 100)];
const onSquare = (d) =>
  [
    [d % 100, 0],
    [100, d % 100],
    [100 - (d % 100), 100],
    [0, 100 - (d % 100)],
  ][Math.floor(d / 100) % 4];
const chase = MovementScript({
  script: defineScript({ commands: [{ type: 'moveTo', x: 100, y: -300, duration: 0.77 }] }),
});

function start(data, values = {}, { options, seed, at } = {}) {
  const world = worldWith([waypointMovement(options), scriptedMovement()], { seed });
  const route = defineRoute({ name: 'r', zone: 'town', ...(Array.isArray(data) ? { points: data } : data) });
  return [world, world.spawn(Position(at), Patrol({ route, speed: 100, ...values })), route];
}

describe.each([...rates, 0.1])('at %d Hz', (hz) => {
  it('walks from where it stands to the first point, and then loops', () => {
    const [world, e] = start(square, { speed: 130 }, { at: p(-30, -40) });
    run(world, 10, hz, (t) =>
      expectAt(world, e, ...(130 * t < 50 ? [-30 + 78 * t, -40 + 104 * t] : onSquare(130 * t - 50))),
    );
    expect([world.get(e, Patrol).lastStep, world.get(e, Velocity)]).toEqual([0, { dx: 130, dy: 0 }]);
  });

  it('walks in 3D, with pauses, speeds, headings and times of departure, and tells of each', () => {
    const points = [
      p(30, 0, { z: 40, pause: 1.21, heading: '90deg' }),
      p(30, 10, { z: 40, speed: 5 }),
      p(30, 60, { z: 160, time: 9.35 }),
    ];
    const [world, e] = start({ points, mode: 'once' });
    const log = [];
    world.add(e, Facing());
    for (const [sign, type] of [
      ['+', WaypointReached],
      ['-', WaypointLeft],
      ['.', PatrolFinished],
    ])
      world.on(type, ({ index = '' }) => log.push(sign + index));
    run(world, 10, hz, (t) => {
      if (t > 1.71 && t < 3.71) expectAt(world, e, 30, 5 * (t - 1.71));
    });
    expectAt(world, e, 30, 35);
    expect([world.get(e, Elevation).z, world.get(e, Facing).angle]).toEqual([
      expect.closeTo(100, 3),
      Math.PI / 2,
    ]);
    run(world, 10, hz);
    expect([log.join(' '), world.get(e, Position), world.get(e, Velocity), world.has(e, Patrol)]).toEqual([
      '+0 -0 +1 -1 +2 .',
      p(30, 60),
      { dx: 0, dy: 0 },
      false,
    ]);
  });

  it('goes back and forth, through many points in one tick', () => {
    const [world, e] = start(
      { points: Array.from({ length: 1001 }, (_, i) => p(i * 0.5, 0)), mode: 'pingPong' },
      { speed: 130 },
    );
    const reached = record(world, WaypointReached);
    run(world, 10, hz);
    expectAt(world, e, 300, 0);
    expect(reached.map(({ index }) => index)).toEqual(
      Array.from({ length: 2601 }, (_, i) => 1000 - Math.abs(1000 - (i % 2000))),
    );
  });

  it('goes back to its route after a chase', () => {
    const [world, e] = start(square);
    run(world, 0.5, hz);
    world.add(e, chase);
    run(world, 4.27, hz);
    expectAt(world, e, 100, 50);
  });
});

it('wanders a random route by the seed, the same at any rate, and never to the point that it is on', () => {
  const steps = (seed, hz) => {
    const [world] = start({ points: square, mode: 'random' }, {}, { seed });
    const reached = record(world, WaypointReached);
    run(world, 200, hz);
    return reached.map(({ index }) => index).join('');
  };
  expect(steps(1, 60)).toBe(steps(1, 0.1));
  expect(steps(1, 1)).not.toBe(steps(2, 1));
  expect(steps(1, 1)).not.toMatch(/(.)\1/);
  expect(new Set(steps(1, 1).match(/../g)).size).toBe(12);
});

it.each(['loop', 'pingPong', 'random', 'once'])(
  'takes one point, repeated points and a huge step (%s)',
  (mode) => {
    for (const points of [[p(5, 5)], [p(5, 5), p(5, 5)], [p(5, 5, { pause: 1 })]]) {
      const [world, e] = start({ points, mode });
      world.step(1);
      world.step(mode === 'random' ? 1e3 : 1e12);
      expectAt(world, e, 5, 5, 0);
    }
  },
);

it('can be paused, retuned, teleported and told its last step', () => {
  const [world, e] = start(square);
  const changes = [
    [() => {}, 50, 0],
    [() => world.set(e, Patrol, { paused: true }), 50, 0],
    [() => world.set(e, Patrol, { paused: false, speed: 20 }), 60, 0],
    [() => world.set(e, Patrol, { speed: 40 }), 80, 0],
    [() => world.set(e, Position, p(100, -80)), 100, -60],
    [() => world.set(e, Patrol, { lastStep: 1 }), 100, -40],
    [() => world.set(e, Elevation, { z: 105 }), 100, -24],
  ];
  for (const [change, x, y] of changes) {
    change();
    run(world, 0.5);
    expectAt(world, e, x, y);
  }
  expectRefused(world, 'INVALID_VALUE', () => world.set(e, Patrol, { lastStep: 4 }), /lastStep/);
  expect(faultPaths(() => defineRoute({ points: [p(0, NaN), { y: 1, puase: 1 }], mode: 'circle' }))).toEqual([
    'mode',
    'points[0].y',
    'points[1].puase',
    'points[1].x',
  ]);
  expect(faultPaths(() => defineRoute({ points: [] }))).toEqual(['points']);
});

it('takes its way from a real pathfinder, after a chase too', () => {
  const grid = new PF.Grid(20, 20);
  for (let y = 0; y < 15; y++) grid.setWalkableAt(10, y, false);
  const findWay = (from, to) =>
    new PF.AStarFinder()
      .findPath(...[from.x, from.y, to.x, to.y].map(Math.round), grid.clone())
      .map(([x, y]) => p(x, y));
  const [world, e] = start([p(2, 2), p(18, 2)], { speed: 10 }, { options: { findWay }, at: p(2, 2) });
  const reached = record(world, WaypointReached);
  const onFloor = () =>
    expect(grid.isWalkableAt(...Object.values(world.get(e, Position)).map(Math.round))).toBe(true);
  run(world, 5, 60, onFloor);
  expect(reached[1].time).toBeCloseTo((16 + 2 * 13) / 10, 6);
  world.set(e, Position, p(12, 0));
  run(world, 3.8, 60, onFloor);
  expectAt(world, e, 2, 2);

  const [broken] = start(square, {}, { options: { findWay: () => [[1, 2]] } });
  const stopped = record(broken, MotionStopped);
  broken.step(1);
  expect(stopped).toMatchObject([{ code: 'INVALID_VALUE' }]);
});

describe('zones', () => {
  const points = [p(0, 0, { pause: 0.3 }), p(70, 0, { z: 20 }), p(70, 33, { time: 2 }), p(5, 90)];

  it.each(['loop', 'pingPong', 'random'])(
    'give the same positions every 2 s as at every tick, and predict them (%s)',
    (mode) => {
      const [[fast, a], [slow, b]] = [0, 1].map(() => start({ points, mode }));
      const ahead = Array.from({ length: 10 }, (_, i) => predictPatrol(fast, a, 2 * (i + 1) * 0.5 - 0.15));
      setZoneInterval(slow, 'town', 2);
      for (const [world, e] of [
        [fast, a],
        [slow, b],
      ])
        world.add(e, TimeScale({ factor: 0.5 }), Frozen({ duration: 0.3 }));
      for (let i = 0; i < 10; i++) {
        for (const world of [fast, slow]) run(world, 1.5);
        const [stale, checksum] = [slow.get(b, Position), slow.checksum()];
        expectNear(predictPatrol(slow, b, 0), fast.get(a, Position), 1e-3);
        expect(slow.checksum()).toBe(checksum);
        run(slow, 0.4);
        expect(slow.get(b, Position)).toEqual(stale);
        run(slow, 0.1);
        run(fast, 0.5);
        for (const [world, e] of [
          [fast, a],
          [slow, b],
        ]) {
          expectNear(world.get(e, Position), ahead[i], 1e-3);
          expect(world.get(e, Elevation).z).toBeCloseTo(ahead[i].z, 3);
        }
      }
    },
  );

  it('stop when off, can be asked about and made up for, and carry on in a new world', () => {
    const [world, e] = start(square);
    run(world, 0.5);
    setZoneInterval(world, 'town', -1);
    run(world, 5);
    expectAt(world, e, 50, 0);
    expectNear(predictPatrol(world, e, 4e9 + 1), p(100, 50));
    const copy = worldWith([waypointMovement(), scriptedMovement()]);
    copy.restore(world.snapshot());
    run(copy, 1);
    advanceZone(copy, 'town', 4e6 + 1);
    setZoneInterval(copy, 'town', 0);
    run(copy, 1);
    expectAt(copy, e, 50, 100);
    expectRefused(world, 'INVALID_VALUE', () => setZoneInterval(world, 'town', -2), /-1 for off/);
    expectError('MISSING_COMPONENT', () => predictPatrol(world, 0, 1));
  });

  it('free their routes when unloaded', () => {
    const [world, e] = start(square);
    const other = world.spawn(Patrol({ route: defineRoute({ points: square, zone: 'farm' }), speed: 100 }));
    run(world, 0.5);
    unloadZone(world, 'town');
    run(world, 1);
    expectAt(world, e, 50, 0);
    expectAt(world, other, 100, 50);
    expect(world.assets().map(({ zone }) => zone)).toEqual(['farm']);
  });
});

describe('a group', () => {
  function startGroup(spacing, offsets) {
    const [world, group] = start(square);
    world.add(group, PatrolGroup({ spacing }));
    return [
      world,
      offsets.map(([offsetX, offsetY]) =>
        world.spawn(Position(p(offsetX, offsetY)), GroupMember({ group, offsetX, offsetY })),
      ),
      group,
    ];
  }

  it.each([
    [20, 0],
    [144, 0],
    [60, 2],
  ])(
    'keeps its spacing round corners, and survives its leader, at %d Hz and an interval of %d',
    (hz, interval) => {
      const [world, members, group] = startGroup(30, [
        [0, 0],
        [0, 0],
        [0, 0],
        [0, 0],
      ]);
      setZoneInterval(world, 'town', interval);
      run(world, 6, hz);
      members.forEach((member, i) => expectAt(world, member, ...onSquare(600 - 30 * i)));
      world.destroy(members.shift());
      run(world, 2, hz);
      expect(membersOf(world, group)).toEqual(members);
      members.forEach((member, i) => expectAt(world, member, ...onSquare(800 - 30 * i)));
    },
  );

  it('keeps its formation, and takes back a member after a chase or a freeze with no jump', () => {
    const offsets = [
      [0, 0],
      [-10, 10],
      [10, 10],
    ];
    const [world, members, group] = startGroup(0, offsets);
    run(world, 0.5);
    world.add(members[1], chase);
    world.add(members[2], Frozen({ duration: 1 }));
    run(world, 0.8);
    expect(longestMove(world, members[2], 0.5)).toBeLessThan(200.1 / 60);
    expect(longestMove(world, members[1], 4.7)).toBeLessThan(200.1 / 60);
    offsets.forEach(([x, y], i) => expectAt(world, members[i], 50 + x, 100 + y));
    expect(world.get(members[1], Velocity).dx).toBeCloseTo(-100, 2);
    world.destroy(group);
    run(world, 1);
    expect([world.view(GroupMember).size, world.get(members[0], Velocity).dx]).toEqual([0, 0]);
    expectRefused(world, 'INVALID_VALUE', () => world.spawn(GroupMember({ group })), /PatrolGroup/);
  });
});

it('keeps a member in its place although it moves in another frame than its group', () => {
  const world = worldWith([waypointMovement()]);
  const group = world.spawn(Patrol({ route: defineRoute({ points: square }), speed: 50 }), PatrolGroup());
  const member = world.spawn(
    Position({ y: 9 }),
    GroupMember({ group, offsetY: 9 }),
    Parent({ entity: world.spawn(Position({ x: 700 })) }),
  );
  run(world, 1);
  expectAt(world, member, 50, 9);
});

it('ranks a newcomer last in a group that was added again, after a restore too', () => {
  const world = worldWith([waypointMovement()]);
  const group = world.spawn(PatrolGroup());
  const members = [0, 1].map(() => world.spawn(GroupMember({ group })));
  world.add(group, PatrolGroup({ spacing: 3 }));
  members.push(world.spawn(GroupMember({ group })));
  world.restore(world.snapshot());
  expect(membersOf(world, group)).toEqual(members);
});
