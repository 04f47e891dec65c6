// The faults that only the machine as a whole shows.
import type { DataReader } from '@kinema/movement-core';
import { transitionsOf, type Chart, type State } from './chart';
import { complete } from './semantics';
import { Tables, type Configuration } from './tables';

export function findUnreachable({ states }: Chart, reader: DataReader): void {
  const [root] = states;
  const reached = complete(root, new Set());
  const targeted = new Set<State>();
  for (const state of reached) {
    for (const target of transitionsOf(state).flatMap(({ targets }) => targets)) {
      if (!targeted.has(target)) for (const each of complete(root, new Set([target]))) reached.add(each);
      targeted.add(target);
    }
  }
  for (const state of states) {
    if (!reached.has(state) && reached.has(state.parent!))
      reader.report({
        path: state.at,
        message: 'can never be reached: it is not initial, and no reachable state targets it',
        code: 'UNREACHABLE_STATE',
      });
  }
}

/** Follows `always` from each state that has one, for as long as no guard has a say. */
export function findEndlessCycles(chart: Chart, reader: DataReader): void {
  const tables = new Tables(chart);
  const visited = new Set<Configuration>();
  for (const state of chart.states.filter(({ always }) => always.length > 0)) {
    const walk: { from: Configuration; at: string; name: string }[] = [];
    let from = tables.entering(state).next;
    let guarded = false;
    while (!visited.has(from)) {
      visited.add(from);
      const { transitions, next } = tables.learn(from, undefined, () => !(guarded = true));
      const moving = transitions.find(({ targets }) => targets.length > 0);
      // One that is conditional and changes nothing merely pins the machine where it is.
      if (guarded || !moving || (next === from && moving.condition)) break;
      walk.push({ from, at: moving.at, name: moving.source.path || '(root)' });
      const start = walk.findIndex((step) => step.from === next);
      const names = walk.slice(start).map(({ name }) => name);
      if (start >= 0)
        reader.fault(
          walk[start].at,
          `is an endless cycle: ${[...names, names[0]].join(' → ')}. Give one of them a guard.`,
        );
      from = next;
    }
  }
}
