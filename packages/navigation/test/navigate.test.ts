import { Collider, collisions, Targeting } from '@kinema/collision';
import { definePlugin } from '@kinema/ecs-core';
import {
  defineCommand,
  Facing,
  Frozen,
  Parent,
  Position,
  provideCommand,
  push,
  teleport,
  TimeScale,
  Velocity,
} from '@kinema/movement-core';
import { defineScript, MovementScript, scriptedMovement } from '@kinema/movement-script';
import { defineMachine, StateMachine, stateMachines, activeStatesOf } from '@kinema/movement-states';
import { defineRoute, Patrol, waypointMovement, WaypointReached } from '@kinema/movement-waypoint';
import { findPath, Navigate, navigation, Separation } from '@kinema/navigation';
import { gridOf, setTile, Solid } from '@kinema/terrain';
import { describe, expect, it, vi } from 'vitest';
import { backends, expectNear, gap, rates, record, run } from '../../../test/support/worlds';
import { Search } from '../src/search/search';
import { centre, clearanceOf, drawn, lengthOf, stage } from './stage';

/** Two rooms, with a door at the top and one at the bottom. */
const rooms = drawn`
  ............
  .....#......
  .....#......
  .....#......
  .....#......
  .....#......
  .....#......
  ............`;
const [west, east] = [centre(1, 2), centre(10, 2)];
const body = Solid({ width: 12, height: 12, topDown: true });
const shut = (world, level, ...rows) => rows.forEach((row) => setTile(world, level, 5, row, '#'));

function countSearches() {
  const spy = vi.spyOn(Search.prototype, 'run');
  spy.mockClear();
  return spy.mock.calls;
}

describe.each([1, 9])('with %i on one errand', (count) => {
  const send = (world, ...parts) =>
    Array.from({ length: count }, () => world.spawn(Position(west), ...parts))[0];

  it.each([Infinity, 90])(
    'is in the same place at any tick rate, with an acceleration of %d',
    (acceleration) => {
      const places = rates.map((hz) => {
        const { world, at, arrivals } = stage(rooms);
        const walker = send(world, Navigate({ ...east, speed: 60, acceleration }), body);
        const track = [west];
        run(world, 2, hz);
        const midway = at(walker);
        run(world, 3, hz, () => track.push(at(walker)));
        expect([at(walker), world.get(walker, Velocity), world.has(walker, Navigate)]).toEqual([
          east,
          { dx: 0, dy: 0 },
          false,
        ]);
        expect(Math.max(...track.map(({ x }) => x))).toBe(east.x);
        expect(arrivals).toHaveLength(count);
        return midway;
      });
      for (const place of places) expectNear(place, places[0], 0.01);
    },
  );

  it('takes the other door when one shuts, and gives up when both have', () => {
    const { world, level, at, failures } = stage(rooms);
    const walker = send(world, Navigate({ ...east, speed: 60 }));
    const track = [];
    run(world, 0.9);
    shut(world, level, 0);
    run(world, 6, 60, () => track.push(at(walker)));
    expect(clearanceOf(rooms.with(0, rooms[1]), track)).toBeGreaterThan(0);
    expect(at(walker)).toEqual(east);
    shut(world, level, 7);
    world.add(walker, Navigate({ ...west, speed: 60 }));
    run(world, 1);
    expect([failures.length, world.has(walker, Navigate), at(walker)]).toEqual([1, false, east]);
  });

  it('catches a target that runs, waits by it, and tells once of each catch and of its end', () => {
    const { world, at, arrivals, failures } = stage(rooms);
    const target = world.spawn(Position(east), Velocity({ dy: 20 }));
    const chaser = send(world, Navigate({ target, speed: 90, stopDistance: 10 }), body);
    run(world, 4);
    world.set(target, Velocity, { dy: 0 });
    run(world, 1);
    expect(gap(at(chaser), at(target))).toBeLessThan(10.01);
    expect(arrivals).toHaveLength(count);
    teleport(world, target, west);
    run(world, 4);
    expect(gap(at(chaser), west)).toBeCloseTo(10, 2);
    world.destroy(target);
    run(world, 0.3);
    expect([arrivals.length, failures.length, world.has(chaser, Navigate)]).toEqual([
      2 * count,
      count,
      false,
    ]);
  });

  it('waits as near as it can to a target behind shut doors, and goes on when one opens', () => {
    const { world, level, at, failures } = stage(rooms);
    shut(world, level, 0, 7);
    const chaser = send(
      world,
      Navigate({ target: world.spawn(Position(east)), speed: 90, nearest: true }),
      body,
    );
    run(world, 2);
    expect([at(chaser), failures.length]).toEqual([{ x: 74, y: east.y }, count]);
    setTile(world, level, 5, 7, '.');
    run(world, 4);
    expect(at(chaser)).toEqual(east);
  });
});

it('walks the length of its path on its own clock, on a map that is not at the origin', () => {
  const { world, level, arrivals } = stage(rooms, { origin: { x: 1000, y: -500 } });
  const placed = ({ x, y }) => ({ x: x + 1000, y: y - 500 });
  world.spawn(
    Position(placed(west)),
    Navigate({ ...placed(east), speed: 60 }),
    TimeScale({ factor: 0.5 }),
    Frozen({ duration: 1 }),
  );
  run(world, 8);
  expect(arrivals[0].time).toBeCloseTo(1 + lengthOf(findPath(gridOf(world, level), west, east)) / 30, 1);
});

it('goes straight in a world with no map, also as the child of a turned parent', () => {
  const { world, at } = stage();
  const parent = world.spawn(Position({ x: 40 }), Facing({ angle: 1 }));
  const child = world.spawn(
    Position({ x: 40 }),
    Parent({ entity: parent }),
    Navigate({ target: world.spawn(Position({ x: 40, y: 100 })), speed: 50 }),
  );
  const from = at(child);
  run(world, 1);
  expect(gap(at(child), from)).toBeCloseTo(50, 2);
  run(world, 3);
  expectNear(at(child), { x: 40, y: 100 });
});

it('catches a walking target, though it must speed up and brake', () => {
  const { world, arrivals } = stage();
  const target = world.spawn(Position({ x: 50 }), Velocity({ dx: 30 }));
  world.spawn(Navigate({ target, speed: 120, acceleration: 200, stopDistance: 12 }));
  run(world, 5);
  expect(arrivals).toHaveLength(1);
});

it('keeps its plan after a push, and makes another after a teleport', () => {
  const { world, at } = stage(rooms);
  const searches = countSearches();
  const walker = world.spawn(Position(west), Navigate({ ...east, speed: 60 }));
  run(world, 0.2);
  push(world, walker, -5, -5);
  run(world, 0.4);
  expect(searches).toHaveLength(1);
  teleport(world, walker, centre(1, 6));
  run(world, 5);
  expect([searches.length, at(walker)]).toEqual([2, east]);
});

it('shares out its searches, and spends none on a horde', () => {
  const { world, arrivals } = stage(rooms, { options: { searches: 3 } });
  const searches = countSearches();
  for (let i = 0; i < 20; i++)
    world.spawn(Position(west), Navigate({ x: east.x, y: east.y + i, speed: 200 }));
  for (let i = 0; i < 200; i++) world.spawn(Position(west), Navigate({ x: 150, y: 60, speed: 200 }));
  world.step(1 / 60);
  expect(searches).toHaveLength(3);
  run(world, 2);
  expect([searches.length, arrivals.length]).toEqual([20, 220]);
});

describe('a patrol', () => {
  const route = defineRoute({ points: [west, east] });
  const town = () => stage(rooms, { plugins: [waypointMovement()], options: { patrols: true } });

  it('goes round walls, and a hundred search for each leg once', () => {
    const { world, at } = town();
    const searches = countSearches();
    const [guard] = Array.from({ length: 100 }, () =>
      world.spawn(Position(west), Patrol({ route, speed: 200 })),
    );
    const [reached, track] = [record(world, WaypointReached), []];
    run(world, 10, 60, () => track.push(at(guard)));
    expect(clearanceOf(rooms, track)).toBeGreaterThan(0);
    expect([searches.length, reached.length > 1000]).toEqual([2, true]);
  });

  it('turns as near to a point by a wall as its Solid has room to', () => {
    const { world } = town();
    const reached = record(world, WaypointReached);
    world.spawn(
      Position(west),
      body,
      Patrol({ route: defineRoute({ points: [west, { x: 78, y: 50 }] }), speed: 100 }),
    );
    run(world, 3);
    expect(reached.length).toBeGreaterThan(4);
  });

  it('stands at doors that have shut before it, until one opens', () => {
    const { world, level, at } = town();
    const guard = world.spawn(Position(west), Patrol({ route, speed: 60 }));
    const reached = record(world, WaypointReached);
    run(world, 0.5);
    shut(world, level, 0, 7);
    const place = at(guard);
    run(world, 3);
    expectNear(at(guard), place);
    setTile(world, level, 5, 7, '.');
    run(world, 5);
    expect(reached.map(({ index }) => index)).toEqual([0, 1]);
  });

  it('goes on to the point that it was making for after a chase', () => {
    const { world, arrivals } = town();
    const guard = world.spawn(Position(west), Patrol({ route, speed: 60 }));
    const reached = record(world, WaypointReached);
    run(world, 0.5);
    world.add(guard, Navigate({ target: world.spawn(Position(centre(0, 7))), speed: 120, until: 'arrived' }));
    run(world, 5);
    expect([arrivals.length, reached.map(({ index }) => index)]).toEqual([1, [0, 1]]);
  });
});

describe('the command', () => {
  const commands = [
    { type: 'navigateTo', ...east, speed: 60 },
    { type: 'moveBy', y: 10, duration: 0.1 },
  ];

  it.each(rates)('goes round walls, and round a door that shuts, at %i Hz', (hz) => {
    const { world, level, at } = stage(rooms, { plugins: [scriptedMovement()] });
    const walker = world.spawn(
      Position(west),
      MovementScript({ script: defineScript({ commands }, { plugins: [navigation()] }) }),
    );
    const track = [];
    run(world, 0.5, hz);
    shut(world, level, 0);
    world.restore(world.snapshot());
    run(world, 7, hz, () => track.push(at(walker)));
    expect(clearanceOf(rooms.with(0, rooms[1]), track)).toBeGreaterThan(0);
    expectNear(at(walker), { x: east.x, y: east.y + 10 });
  });

  it("gives way to a game's own of that name", () => {
    const own = defineCommand({ type: 'navigateTo', fields: {}, start: ({ body }) => ((body.x = 3), 0) });
    const game = definePlugin({ name: 'game', provides: [provideCommand(own)] });
    const { world, at } = stage(rooms, { plugins: [scriptedMovement(), game] });
    const script = defineScript({ commands: [{ type: 'navigateTo' }] }, { plugins: [navigation(), game] });
    const walker = world.spawn(Position(west), MovementScript({ script }));
    run(world, 0.1);
    expect(at(walker).x).toBe(3);
  });
});

it('gives machines guards for sight and arrival', () => {
  const { world } = stage(rooms, { plugins: [stateMachines()] });
  const sees = { type: 'sees', params: { layer: 'thief', distance: 300 } };
  const states = {
    watch: { always: { guard: sees, target: 'run' } },
    run: { add: { Navigate: { ...east, speed: 100 } }, always: { guard: 'arrived', target: 'done' } },
    done: {},
  };
  const guard = world.spawn(
    Position(west),
    StateMachine({ machine: defineMachine({ initial: 'watch', states }, { plugins: [navigation()] }) }),
  );
  const thief = world.spawn(Position(east), Collider({ radius: 4, layer: 'thief' }));
  const seen = [0.5, 0.5, 2].map((seconds) => {
    run(world, seconds);
    teleport(world, thief, centre(3, 6));
    return activeStatesOf(world, guard)[0];
  });
  expect(seen).toEqual(['watch', 'run', 'done']);
});

describe('a navigator with no goal', () => {
  it.each([1, 9])(
    'waits for what Targeting picks, and again once that has gone, in a band of %i',
    (count) => {
      const { world, at, arrivals, failures } = stage(rooms, { plugins: [collisions()] });
      const parts = [Position(west), Targeting({ layer: 'prey' }), Navigate({ speed: 120 })];
      const [hunter] = Array.from({ length: count }, () => world.spawn(...parts));
      run(world, 1);
      expect(at(hunter)).toEqual(west);
      const prey = world.spawn(Position(east), Collider({ layer: 'prey' }));
      run(world, 0.5);
      world.destroy(prey);
      const left = at(hunter);
      expect(gap(left, west)).toBeGreaterThan(40);
      run(world, 1);
      expect([at(hunter), arrivals, failures]).toEqual([left, [], []]);
      world.spawn(Position(east), Collider({ layer: 'prey' }));
      run(world, 3);
      expectNear(at(hunter), east);
      expect(arrivals).toHaveLength(count);
    },
  );

  it('has the same bits on both backends when it is jostled', () => {
    const [first, second] = backends.map((backend) => {
      const { world } = stage(rooms, { backend });
      for (let i = 0; i < 12; i++)
        world.spawn(
          Position(west),
          Separation({ radius: 4 }),
          Navigate({ speed: 60, ...(i % 3 ? {} : east) }),
        );
      run(world, 2);
      return world.checksum();
    });
    expect(first).toBe(second);
  });

  it.each([{ x: 0, y: 0 }, { x: 30 }, { y: 30 }])('is not one that was given %j', (goal) => {
    const { world, at } = stage();
    const walker = world.spawn(Position(west), Navigate({ ...goal, speed: 120 }));
    run(world, 1);
    expectNear(at(walker), { x: 0, y: 0, ...goal });
  });
});
