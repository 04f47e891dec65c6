import { defineComponent, definePlugin, defineTag, f32 } from '@kinema/ecs-core';
import { Frozen, MotionStopped, Position, provideGuard, TimeScale, Velocity } from '@kinema/movement-core';
import { Acceleration } from '@kinema/movement-linear';
import { defineScript, scriptedMovement } from '@kinema/movement-script';
import { describe, expect, it } from 'vitest';
import { expectError, expectRefused, faultPaths } from '../../../test/support/errors';
import { expectAt, rates, record, run, worldWith } from '../../../test/support/worlds';
import {
  activeStatesOf,
  defineMachine,
  inState,
  send,
  StateEntered,
  StateExited,
  StateMachine,
  stateMachines,
} from '../src';

const Angry = defineTag('Angry');
const Glow = defineComponent('Glow', { level: f32() });
const game = definePlugin({
  name: 'game',
  provides: [provideGuard('angry', (world, e) => world.has(e, Angry))],
});
const plugins = [stateMachines(), scriptedMovement(), game];
const hop = defineScript({ name: 'hop', commands: [{ type: 'moveBy', x: 100, duration: 1 }] });
const define = (data) => defineMachine(data, { plugins, assets: [hop], components: [Glow] });

function start(data, ...more) {
  const world = worldWith(plugins);
  return [world, world.spawn(Position(), ...more, StateMachine({ machine: define(data) }))];
}

const blinker = {
  initial: 'on',
  states: { on: { after: { '0.31s': 'off' } }, off: { after: { '120ms': 'on' } } },
};

it.each([...rates, 0.1])("loses no time between timers, on the entity's clock, at %d Hz", (hz) => {
  const [world, e] = start(blinker, Frozen({ duration: 0.7 }), TimeScale({ factor: 2 }));
  const entered = record(world, StateEntered);
  run(world, 10, hz, (t) =>
    expect(inState(world, e, 'on')).toBe((Math.max(t - 0.7, 0) * 2 + 1e-9) % 0.43 < 0.31),
  );
  expect(entered).toHaveLength(1 + 2 * Math.floor(18.6 / 0.43));
});

it('reports leaving and entering in order', () => {
  const [world, e] = start({
    initial: 'ground',
    states: {
      ground: { initial: 'idle', states: { idle: {} }, on: { FALL: 'air' } },
      air: { initial: 'falling', states: { falling: {} } },
    },
  });
  const log = [];
  world.on(StateEntered, ({ state }) => log.push(`+${state}`));
  world.on(StateExited, ({ state }) => log.push(`-${state}`));
  expect([
    send(world, e, 'NOISE'),
    send(world, e, { type: 'FALL' }),
    inState(world, e, 'air.falling'),
    inState(world, e, 'air'),
  ]).toEqual([false, true, true, true]);
  expectRefused(world, 'INVALID_VALUE', () => inState(world, e, 'falling'), /"air\.falling"/);
  expectRefused(world, 'INVALID_VALUE', () => send(world, e, 5));
  world.remove(e, StateMachine);
  world.step(1);
  expect(log.join(' ')).toBe('+ground +ground.idle -ground.idle -ground +air +air.falling -air.falling -air');
  expect([inState(world, e, 'air'), activeStatesOf(world, e)]).toEqual([false, []]);
  expectError('MISSING_COMPONENT', () => send(world, e, 'FALL'));
  expectError('DEAD_ENTITY', () => send(world, 0, 'FALL'));
});

const holder = {
  initial: 'plain',
  add: { Acceleration: { ay: 10 }, Glow: { level: 1 } },
  states: {
    plain: { always: { guard: 'angry', target: 'raging' }, on: { HOP: 'hopping' } },
    raging: { add: { Glow: { level: 9 } }, on: { '*': { guard: { not: 'angry' }, target: 'plain' } } },
    hopping: {
      add: { MovementScript: { script: 'hop' } },
      remove: ['Acceleration'],
      after: { '0.5s': 'plain' },
    },
  },
};

it("holds components, lets an inner state override or hold off an outer one's, and gives them back", () => {
  const [world, e] = start(holder);
  world.add(e, Angry, Frozen({ duration: 1 }));
  run(world, 1);
  expect(world.get(e, Glow)).toEqual({ level: 1 });
  world.step(1e-6);
  expect(world.get(e, Glow)).toEqual({ level: 9 });
  world.remove(e, Angry);
  send(world, e, 'ANYTHING');
  send(world, e, 'HOP');
  expect([world.get(e, Glow), world.has(e, Acceleration)]).toEqual([{ level: 1 }, false]);
  run(world, 0.5);
  expectAt(world, e, 50, 0);
  expect(world.get(e, Acceleration)).toEqual({ ax: 0, ay: 10 });
  world.set(e, StateMachine, { machine: define(blinker) });
  expect([world.has(e, Glow), activeStatesOf(world, e)]).toEqual([false, ['on']]);
});

it('carries on in a new world, mid-timer, with the order of its regions', () => {
  const [world, e] = start({ type: 'parallel', states: { z: holder, a: blinker } }, Velocity());
  send(world, e, 'HOP');
  run(world, 0.2);
  const copy = worldWith(plugins, { backend: 'js' });
  copy.restore(world.snapshot());
  for (const each of [world, copy]) run(each, 1);
  expect([copy.checksum(), activeStatesOf(copy, e)]).toEqual([world.checksum(), ['z.plain', 'a.off']]);
});

it('takes an event that a hook sends while components are changing', () => {
  const [world, e] = start({
    initial: 'a',
    states: { a: { on: { GO: 'b' } }, b: { add: { Glow: {} }, on: { GO: 'c' } }, c: {} },
  });
  world.onAdd(Glow, () => send(world, e, 'GO'));
  send(world, e, 'GO');
  expect([activeStatesOf(world, e), world.has(e, Glow)]).toEqual([['c'], false]);
});

it.each([
  ['guards', { always: { guard: 'angry', target: 'b' }, add: { Glow: {} } }, { always: 'a' }],
  ['timers', { after: { '0s': 'b' } }, { after: { '0ms': 'a' } }],
])('stops a cycle that only %s make endless, and the world goes on', (_, a, b) => {
  const [world, e] = start({ initial: 'a', states: { a, b } });
  const stopped = record(world, MotionStopped);
  world.add(e, Angry);
  world.step(1 / 60);
  expect([stopped.length, world.has(e, StateMachine), world.has(e, Glow)]).toEqual([1, false, false]);
});

describe('a bad machine', () => {
  const faultsIn = (states, more) =>
    expectError('INVALID_DATA', () => define({ initial: 'a', states, ...more })).faults.map(
      ({ path, message }) => `${path} ${message}`,
    );

  it('is told of unknown targets, unreachable states and endless cycles', () => {
    expect(faultsIn({ a: { on: { GO: 'walkng' } }, walking: {} })).toEqual([
      expect.stringMatching(/^states\.a\.on\.GO names no state.*"walking"/),
    ]);
    expect(faultsIn({ a: {}, b: { on: { GO: 'c' } }, c: {} })).toEqual([
      expect.stringMatching(/^states\.b can never/),
      expect.stringMatching(/^states\.c can never/),
    ]);
    expect(
      faultsIn({
        a: { on: { GO: 'b' } },
        b: { always: 'c' },
        c: { initial: 'd', states: { d: {} }, always: 'b' },
      }),
    ).toEqual([expect.stringMatching(/^states\.b\.always is an endless cycle: b → c → b/)]);
    expect(faultsIn({ a: { always: 'a' } })).toEqual([expect.stringMatching(/endless cycle/)]);
  });

  it('is given a hint for a bare number of after', () => {
    expect(faultsIn({ a: { after: { 500: 'a', soon: 'a' } } })).toEqual([
      expect.stringMatching(/"500ms".*"500s"/),
      expect.stringMatching(/soon must be a time/),
    ]);
  });

  it('gets every other fault, with its path', () => {
    const a = {
      id: 'x',
      entry: 'act',
      type: 'final',
      on: {
        A: { guard: 'angyr' },
        B: { guard: { in: 'nowhere' } },
        C: { target: ['a', 'b'] },
        D: 5,
        'E.*': 'b',
        F: { guard: {} },
      },
      add: { Glwo: {}, Glow: { level: NaN }, StateMachine: {}, Velocity: {} },
      remove: ['Velocity'],
    };
    expect(
      faultPaths(() => define({ initial: 'a', states: { a, b: { id: 'x', states: { 'c.d': {} } } } }))
        .map((path) => path.replace('states.', ''))
        .sort(),
    ).toEqual([
      'a.add.Glow.level',
      'a.add.Glwo',
      'a.add.StateMachine',
      'a.entry',
      'a.on.A.guard',
      'a.on.B.guard.in',
      'a.on.C.target',
      'a.on.D',
      'a.on.F.guard',
      'a.on["E.*"]',
      'a.remove[0]',
      'a.type',
      'b.id',
      'b.initial',
      'b.states["c.d"]',
    ]);
    expect(faultPaths(() => define(null))).toContain('');
  });

  it('is refused past 64 levels', () => {
    const nest = (depth) => (depth === 0 ? {} : { initial: 'a', states: { a: nest(depth - 1) } });
    expect(define(nest(64)).states).toHaveLength(64);
    expectError('LIMIT_EXCEEDED', () => define(nest(65)), /64/);
  });
});
