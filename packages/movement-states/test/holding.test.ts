import { resume, suspend } from '@kinema/ecs-core';
import { Position, Velocity } from '@kinema/movement-core';
import { Envelope, envelopeMovement } from '@kinema/movement-envelope';
import { Homing, steeringMovement } from '@kinema/movement-steering';
import { defineRoute, Patrol, waypointMovement } from '@kinema/movement-waypoint';
import { expect, it } from 'vitest';
import { faultPaths } from '../../../test/support/errors';
import { expectAt, run, worldWith } from '../../../test/support/worlds';
import { defineMachine, send, StateMachine, stateMachines } from '../src';

const plugins = [stateMachines(), envelopeMovement(), steeringMovement(), waypointMovement()];
const toggle = (name, state) => ({
  initial: 'off',
  states: { off: { on: { [name]: 'on' } }, on: { ...state, on: { [name]: 'off' } } },
});
const machineOf = (data) => StateMachine({ machine: defineMachine(data, { plugins }) });
const grip = (attackRate) => ({ attackRate, attackPeak: 90, releaseRate: 50 });

it("gives back the entity's own component after overrides, in whichever order they end", () => {
  const world = worldWith(plugins);
  const states = {
    ice: toggle('ICE', { override: { Envelope: grip(1) } }),
    mud: toggle('MUD', { override: { Envelope: grip(2) } }),
  };
  const hero = world.spawn(Position(), Envelope(grip(900)), machineOf({ type: 'parallel', states }));
  const rates = ['ICE', 'MUD', 'ICE', 'MUD', 'MUD', 'ICE', 'MUD', 'ICE'].map((event) => {
    send(world, hero, event);
    return world.get(hero, Envelope).attackRate;
  });
  expect(rates).toEqual([1, 2, 2, 900, 2, 2, 1, 900]);
});

it('removes an override from an entity that had no such component', () => {
  const world = worldWith(plugins);
  const e = world.spawn(Position(), machineOf(toggle('ICE', { override: { Envelope: grip(1) } })));
  expect([1, 2].map(() => (send(world, e, 'ICE'), world.has(e, Envelope)))).toEqual([true, false]);
});

it('brings Homing back after a stun, with the time that it had left', () => {
  const world = worldWith(plugins);
  const homing = Homing({ target: world.spawn(Position({ y: 900 })), turnRate: 0.1, duration: 3 });
  const e = world.spawn(
    Position(),
    Velocity({ dx: 9 }),
    homing,
    machineOf(toggle('STUN', { suspend: ['Homing'] })),
  );
  for (const seconds of [1, 5]) {
    run(world, seconds);
    send(world, e, 'STUN');
  }
  run(world, 5);
  const { dx, dy } = world.get(e, Velocity);
  expect(Math.atan2(dy, dx)).toBeCloseTo(0.3, 3);
});

it('sends a guard on from where its patrol was, after a chase and a restore', () => {
  const world = worldWith(plugins);
  const points = [100, 200, 300].map((x) => ({ x, y: 0 }));
  const chase = toggle('SEE', { suspend: ['Patrol'], add: { Velocity: { dx: 0 } } });
  const guard = world.spawn(
    Position(),
    Patrol({ route: defineRoute({ points }), speed: 100 }),
    machineOf(chase),
  );
  run(world, 2.5);
  send(world, guard, 'SEE');
  run(world, 1);
  const copy = worldWith(plugins);
  copy.restore(world.snapshot());
  send(copy, guard, 'SEE');
  run(copy, 0.25);
  expectAt(copy, guard, 275, 0);
});

it('gives components back when the machine is removed', () => {
  const world = worldWith(plugins);
  const hero = world.spawn(
    Position(),
    Envelope(grip(900)),
    machineOf(toggle('STUN', { suspend: ['Envelope'] })),
  );
  send(world, hero, 'STUN');
  world.remove(hero, StateMachine);
  expect(world.get(hero, Envelope).attackRate).toBe(900);
});

it('refuses a state that says two things of one component', () => {
  const both = toggle('X', { override: { Envelope: grip(1) }, suspend: ['Envelope'] });
  expect(faultPaths(() => machineOf(both))).toEqual(['states.on.suspend[0]']);
});

it.each([
  ['stun', 'pause', 'wake', 'play'],
  ['stun', 'pause', 'play', 'wake'],
  ['pause', 'stun', 'wake', 'play'],
  ['pause', 'stun', 'play', 'wake'],
])('shares a suspension with the game: %s, %s, %s, %s', (...order) => {
  const world = worldWith(plugins);
  const e = world.spawn(
    Position(),
    Envelope(grip(900)),
    machineOf(toggle('STUN', { suspend: ['Envelope'] })),
  );
  const stun = () => send(world, e, 'STUN');
  const acts = {
    stun,
    wake: stun,
    pause: () => suspend(world, e, Envelope),
    play: () => resume(world, e, Envelope),
  };
  const rates = order.map((act) => (acts[act](), world.get(e, Envelope)?.attackRate));
  expect(rates).toEqual([undefined, undefined, undefined, 900]);
});
