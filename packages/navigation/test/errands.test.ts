// Navigators and seekers whose errands a machine, `Targeting` or the game changes.
import { Collider, Targeting } from '@kinema/collision';
import { Parent, Position, push, teleport, Velocity } from '@kinema/movement-core';
import { activeStatesOf, defineMachine, send, StateMachine, stateMachines } from '@kinema/movement-states';
import { Seek, steeringMovement } from '@kinema/movement-steering';
import { Arrived, Flee, Navigate } from '@kinema/navigation';
import { setTile } from '@kinema/terrain';
import { describe, expect, it } from 'vitest';
import { expectNear, run } from '../../../test/support/worlds';
import { centre, stage } from './stage';

function open(rows) {
  const made = stage(rows, { plugins: [stateMachines(), steeringMovement()] });
  const { world } = made;
  const machine = (states) =>
    StateMachine({
      machine: defineMachine({ initial: Object.keys(states)[0], states }, { plugins: world.plugins }),
    });
  return {
    ...made,
    machine,
    prey: (x, y = 0) => world.spawn(Position({ x, y }), Collider({ layer: 'prey' })),
  };
}

it.each(['add', 'override'])('walks each leg that a state gives by %s', (key) => {
  const { world, at, arrivals, machine } = open();
  const leg = (x, target) => ({
    [key]: { Navigate: { x, y: 0, speed: 60 } },
    always: { target, guard: 'arrived' },
  });
  const walker = world.spawn(
    Position(),
    machine({ a: leg(60, 'b'), b: leg(120, 'c'), c: leg(60, 'done'), done: {} }),
  );
  run(world, 4);
  expect(arrivals.map(({ time }) => Math.round(time * 10) / 10)).toEqual([1, 2, 3]);
  expect([at(walker), activeStatesOf(world, walker)]).toEqual([{ x: 60, y: 0 }, ['done']]);
});

describe.each([{ suspend: ['Navigate'] }, { override: { Navigate: { speed: 0 } } }])(
  'after a state with %j',
  (hold) => {
    const pausing = (guard) => ({
      chase: { always: { target: 'pause', guard } },
      pause: { ...hold, after: { '0.5s': 'chase' } },
    });

    it('a chaser that had arrived goes after a target that has left', () => {
      const { world, at, machine, prey } = open();
      const target = prey(10);
      const chaser = world.spawn(Position(), Navigate({ speed: 60, target }), machine(pausing('arrived')));
      run(world, 0.3);
      teleport(world, target, { x: 200 });
      run(world, 5);
      expectNear(at(chaser), { x: 200, y: 0 });
    });

    it('a chaser that had no way goes through a door that has opened', () => {
      const { world, level, at, machine } = open(Array(3).fill('...#...'));
      const target = world.spawn(Position(centre(6, 0)));
      const chaser = world.spawn(
        Position(centre(0, 0)),
        Navigate({ speed: 60, target }),
        machine(pausing('unreachable')),
      );
      run(world, 1);
      setTile(world, level, 3, 2, '.');
      run(world, 6);
      expectNear(at(chaser), centre(6, 0));
    });
  },
);

it.each([['Navigate'], ['Targeting'], ['Navigate', 'Targeting']])(
  'a hunter whose prey dies while %s is suspended takes the next',
  (...suspend) => {
    const { world, at, machine, prey } = open();
    const first = prey(100);
    const stuns = machine({ hunt: { on: { HIT: 'stun' } }, stun: { suspend, after: { '0.5s': 'hunt' } } });
    const hunter = world.spawn(Position(), Navigate({ speed: 60 }), Targeting({ layer: 'prey' }), stuns);
    run(world, 0.5);
    send(world, hunter, 'HIT');
    world.destroy(first);
    run(world, 1);
    prey(-30);
    run(world, 2);
    expectNear(at(hunter), { x: -30, y: 0 });
  },
);

it("a chaser with until: 'removed' outlives its target, and says so once", () => {
  const { world, at, failures, prey } = open();
  const target = prey(100);
  const chaser = world.spawn(Position(), Navigate({ speed: 60, target, until: 'removed' }));
  run(world, 0.5);
  world.destroy(target);
  run(world, 0.2);
  const left = at(chaser);
  run(world, 1);
  expect(at(chaser)).toEqual(left);
  world.set(chaser, Navigate, { target: prey(60) });
  run(world, 1);
  expectNear(at(chaser), { x: 60, y: 0 });
  expect(failures).toHaveLength(1);
});

it('a chaser that has arrived walks back after a push, and against a parent that carries it off', () => {
  const { world, at, prey } = open();
  const target = prey(30);
  const pushed = world.spawn(Position(), Navigate({ speed: 60, target }));
  const ship = world.spawn(Position(), Velocity({ dy: 20 }));
  const carried = world.spawn(Position(), Parent({ entity: ship }), Navigate({ speed: 60, target }));
  run(world, 1);
  push(world, pushed, 0, 300);
  run(world, 6);
  expectNear(at(pushed), at(target));
  expectNear(at(carried), at(target), 2);
});

describe.each([
  ['Navigate', Navigate],
  ['Seek', Seek],
])('%s', (name, Chase) => {
  it('arrives at each of several targets that are in reach at once', () => {
    const { world, arrivals, prey } = open();
    const all = [20, 20, 20].map((x) => prey(x));
    world.spawn(Position(), Chase({ speed: 60, stopDistance: 5 }), Targeting({ layer: 'prey' }));
    world.on(Arrived, ({ target }) => world.destroy(target));
    run(world, 2);
    expect(arrivals.map(({ target }) => target).sort()).toEqual(all.sort());
  });

  it('stands still in a state that no longer has it', () => {
    const { world, at, machine, prey } = open();
    const target = prey(80, 60);
    const chaser = world.spawn(
      Position(),
      Targeting({ layer: 'prey' }),
      machine({
        idle: { always: { target: 'chase', guard: 'hasTarget' } },
        chase: {
          override: { [name]: { speed: 60 } },
          always: { target: 'idle', guard: { not: 'hasTarget' } },
        },
      }),
    );
    run(world, 0.5);
    world.destroy(target);
    const left = at(chaser);
    run(world, 2);
    expect(left.x).toBeGreaterThan(20);
    expectNear(at(chaser), left, 1.01);
  });

  it('leaves a velocity that the game has given with its removal', () => {
    const { world, prey } = open();
    const chaser = world.spawn(Position(), Chase({ speed: 60, target: prey(80, 60) }));
    run(world, 0.5);
    world.set(chaser, Velocity, { dx: 5, dy: -7 });
    world.remove(chaser, Chase);
    run(world, 0.5);
    expect(world.get(chaser, Velocity)).toEqual({ dx: 5, dy: -7 });
  });
});

it('an entity that changes from Seek to Flee keeps its momentum', () => {
  const { world, prey } = open();
  const steers = { target: prey(500), speed: 60, acceleration: 60 };
  const bird = world.spawn(Position(), Seek(steers));
  run(world, 2);
  world.remove(bird, Seek);
  world.add(bird, Flee({ ...steers, within: 1e6 }));
  run(world, 0.5, 600);
  expect(world.get(bird, Velocity).dx).toBeCloseTo(30, 0);
});
