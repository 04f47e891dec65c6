import { expect, it } from 'vitest';
import { faultPaths } from '../../../test/support/errors';
import { defineMachine } from '../src';

const machine = (root = {}, state = {}, transition = {}) =>
  defineMachine({
    id: 'door',
    initial: 'shut',
    ...root,
    states: { shut: { ...state, on: { OPEN: { target: 'open', ...transition } } }, open: {} },
  });

it("passes over what XState's tools write beside a machine", () => {
  const exported = machine(
    { types: { events: {} }, context: {} },
    { tags: ['idle'], meta: { colour: 'red' }, entry: [], exit: [] },
    { actions: [], meta: {} },
  );
  expect(exported.source).toEqual(machine().source);
});

it('refuses actions and a context, which it would not run', () => {
  expect(faultPaths(() => machine({ context: { n: 1 } }, { entry: ['creak'] }, { actions: 'log' }))).toEqual([
    'context',
    'states.shut.entry',
    'states.shut.on.OPEN.actions',
  ]);
});
