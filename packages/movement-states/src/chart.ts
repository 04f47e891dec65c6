// A machine as a tree of states. It is shared, and holds no entity's progress.
import type { ComponentType, ComponentValue } from '@kinema/ecs-core';
import type { Guard } from '@kinema/movement-core';

export type Condition =
  { guard: Guard } | { in: State } | { not: Condition } | { and: Condition[] } | { or: Condition[] };

export interface Transition {
  readonly source: State;
  /** None for one that only keeps an event from the states above. */
  readonly targets: readonly State[];
  readonly condition: Condition | undefined;
  readonly reenter: boolean;
  /** Where it is in the data. */
  readonly at: string;
}

export interface Timer {
  /** Its place among the machine's `after` keys, in the order of the data. */
  readonly index: number;
  readonly state: State;
  readonly seconds: number;
  readonly transitions: readonly Transition[];
}

/** A component that a state gives the entity or, with no value, takes away. */
export interface Hold {
  readonly state: State;
  readonly type: ComponentType;
  readonly value: ComponentValue | undefined;
  /** Whether the one that the entity had comes back afterwards. */
  readonly covers: boolean;
}

export interface State {
  readonly key: string;
  /** Its keys from the root, joined by dots. Empty for the root. */
  readonly path: string;
  /** Its place in the data, parents first. */
  readonly order: number;
  readonly at: string;
  readonly parent: State | undefined;
  readonly children: State[];
  parallel: boolean;
  initial: State | undefined;
  readonly on: Map<string, readonly Transition[]>;
  always: readonly Transition[];
  readonly timers: Timer[];
  /** By name: its say on components while it is active. */
  readonly holds: Map<string, Hold>;
}

export interface Chart {
  readonly states: readonly State[];
  readonly byPath: ReadonlyMap<string, State>;
  readonly timers: readonly Timer[];
  /** The names of the events that it knows. */
  readonly events: ReadonlySet<string>;
}

/** Whether `state` is strictly inside `outer`. Everything is inside `undefined`. */
export function isInside(state: State, outer: State | undefined): boolean {
  let above = state.parent;
  while (above && above !== outer) above = above.parent;
  return above === outer;
}

export const ancestorsOf = (state: State): State[] =>
  state.parent ? [state.parent, ...ancestorsOf(state.parent)] : [];

export const transitionsOf = (state: State): Transition[] => [
  ...[...state.on.values()].flat(),
  ...state.always,
  ...state.timers.flatMap((timer) => timer.transitions),
];

export function guardsIn(condition: Condition | undefined): Guard[] {
  if (!condition || 'in' in condition) return [];
  if ('guard' in condition) return [condition.guard];
  return ('not' in condition ? [condition.not] : 'and' in condition ? condition.and : condition.or).flatMap(
    guardsIn,
  );
}
