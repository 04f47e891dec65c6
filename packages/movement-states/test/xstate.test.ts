import { createRandom, defineResource, definePlugin } from '@kinema/ecs-core';
import { MotionStopped, provideGuard } from '@kinema/movement-core';
import { expect, it } from 'vitest';
import { and, createActor, createMachine, not, or, stateIn } from 'xstate';
import { thorough } from '../../../test/support/sizes';
import { record, worldWith } from '../../../test/support/worlds';
import { activeStatesOf, defineMachine, send, StateEntered, StateMachine, stateMachines } from '../src';

const Flags = defineResource('Flags', { p: false, q: false });
const flagging = definePlugin({
  name: 'flags',
  provides: ['p', 'q'].map((name) => provideGuard(name, (world) => world.resource(Flags)[name])),
});
const events = ['A', 'B', 'C', 'D'];

function randomMachine(random) {
  const pick = (list) => list[random.integer(0, list.length - 1)];
  const chance = (p) => random.next() < p;
  const all = [];
  function grow(depth, parent) {
    const state = { id: `s${all.length}` };
    const entry = { state, parent, keys: [] };
    all.push(entry);
    if (depth === 0 || (depth < 3 && chance(0.45))) {
      entry.keys = ['z', 'b', 'm'].slice(0, random.integer(2, 3));
      Object.assign(state, chance(0.35) ? { type: 'parallel' } : { initial: pick(entry.keys) });
      state.states = Object.fromEntries(entry.keys.map((key) => [key, grow(depth + 1, entry)]));
    }
    return state;
  }
  const root = grow(0);
  const anywhere = () => `#${pick(all.slice(1)).state.id}`;
  const guard = (depth = 0) =>
    pick([
      () => 'p',
      () => 'q',
      () => ({ in: anywhere() }),
      ...(depth < 2
        ? [
            () => ({ not: guard(depth + 1) }),
            () => ({ [pick(['and', 'or'])]: [guard(depth + 1), guard(depth + 1)] }),
          ]
        : []),
    ])();
  for (const { state, parent, keys } of all) {
    const target = () =>
      pick([
        anywhere(),
        ...(parent ? [pick(parent.keys), pick(parent.keys)] : []),
        ...(keys.length ? [`.${pick(keys)}`] : []),
      ]);
    const transition = () => ({
      ...(chance(0.93) && { target: target() }),
      ...(chance(0.3) && { guard: guard() }),
      ...(chance(0.2) && { reenter: true }),
    });
    state.on = Object.fromEntries(
      events
        .filter(() => chance(0.4))
        .map((event) => [event, chance(0.3) ? [transition(), transition()] : transition()]),
    );
    if (parent && chance(0.3)) state.after = { [`${random.integer(5, 40) * 10}ms`]: transition() };
    if (parent && chance(0.12)) state.always = { target: target(), ...(chance(0.8) && { guard: guard() }) };
  }
  return root;
}

const toXGuard = (guard) =>
  typeof guard === 'string'
    ? guard
    : guard.in
      ? stateIn(guard.in)
      : guard.not
        ? not(toXGuard(guard.not))
        : guard.and
          ? and(guard.and.map(toXGuard))
          : or(guard.or.map(toXGuard));

function toXState(data) {
  if (Array.isArray(data)) return data.map(toXState);
  if (typeof data !== 'object') return data;
  return Object.fromEntries(
    Object.entries(data).map(([key, value]) => [
      key.replace(/^(\d+)ms$/, '$1'),
      key === 'guard' ? toXGuard(value) : toXState(value),
    ]),
  );
}

/** Fires each timeout at its own time. XState's simulated clock jumps to the end first, which loses time in a chain. */
function exactClock() {
  let [now, serial, timeouts] = [0, 0, []];
  return {
    setTimeout: (run, delay) => (timeouts.push({ id: ++serial, run, due: now + delay }), serial),
    clearTimeout: (id) => (timeouts = timeouts.filter((each) => each.id !== id)),
    pass(ms) {
      const end = now + ms;
      for (
        let next;
        (next = timeouts.filter(({ due }) => due <= end).sort((a, b) => a.due - b.due)[0]);
        next.run()
      ) {
        now = next.due;
        this.clearTimeout(next.id);
      }
      now = end;
    },
  };
}

const leavesOf = (value, path = '') =>
  typeof value === 'string'
    ? [path + value]
    : Object.entries(value).flatMap(([key, inner]) =>
        typeof inner === 'object' && Object.keys(inner).length === 0
          ? [path + key]
          : leavesOf(inner, `${path}${key}.`),
      );

it.runIf(thorough)(
  'reaches the same states as XState, for seeded random machines, events, guards and times',
  () => {
    let [machines, comparisons, changes] = [0, 0, 0];
    for (let seed = 0; machines < 400; seed++) {
      const random = createRandom(seed);
      const data = randomMachine(random);
      let machine;
      try {
        machine = defineMachine(data, { plugins: [flagging] });
      } catch (error) {
        expect(
          error.faults.every(({ message }) => /never be reached|endless cycle/.test(message)),
          error.message,
        ).toBe(true);
        continue;
      }
      machines++;
      const world = worldWith([stateMachines(), flagging], { backend: 'js' });
      const [stopped, entered] = [record(world, MotionStopped), record(world, StateEntered)];
      const e = world.spawn(StateMachine({ machine }));
      const flags = world.resource(Flags);
      const clock = exactClock();
      const oracle = createMachine(
        { ...toXState(data), options: { maxIterations: 1000 } },
        { guards: { p: () => flags.p, q: () => flags.q } },
      );
      const actor = createActor(oracle, { clock });
      actor.subscribe({ error() {} });
      actor.start();
      for (let i = 0; i < 60; i++) {
        // A cycle that only guards keep going is endless in both.
        if (!world.has(e, StateMachine) || actor.getSnapshot().status === 'error') {
          world.step(1e-6);
          expect([stopped.length, actor.getSnapshot().status], `seed ${seed}`).toEqual([1, 'error']);
          break;
        }
        expect(activeStatesOf(world, e).sort(), `seed ${seed}, move ${i}`).toEqual(
          leavesOf(actor.getSnapshot().value).sort(),
        );
        comparisons++;
        if (random.next() < 0.3) {
          const ms = random.integer(1, 60) * 10;
          world.step(ms / 1000);
          clock.pass(ms);
        } else {
          const type = events[random.integer(0, 3)];
          flags[random.next() < 0.5 ? 'p' : 'q'] = random.next() < 0.4;
          send(world, e, type);
          actor.send({ type });
        }
      }
      changes += entered.length;
    }
    expect(comparisons).toBeGreaterThan(20_000);
    expect(changes).toBeGreaterThan(20_000);
  },
);
