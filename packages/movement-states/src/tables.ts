// The transition tables. A machine with concurrent states has too many configurations to list, so each row is worked
// out when it is first needed. After that an event costs one look-up, and a call for each guard that matters.
import type { Entity, World } from '@kinema/ecs-core';
import type { Guard } from '@kinema/movement-core';
import { guardsIn, type Chart, type Hold, type State, type Timer, type Transition } from './chart';
import { complete, select, take, type Trigger } from './semantics';

/** A set of active states. */
export class Configuration {
  readonly active: ReadonlySet<State>;
  /** Whether any of them has an `always`. */
  readonly watching: boolean;
  /** The names of the components that the guards of those are about. */
  readonly subjects: readonly string[];
  /**
   * For each component that they mention, the say of the last in the data: so an inner state overrides an outer one. From
   * the first state on that wants the component back afterwards, the say is in `covers`, and `holds` has the one before.
   */
  readonly holds = new Map<string, Hold>();
  readonly covers = new Map<string, Hold>();
  readonly choices = new Map<Trigger, Choice>();
  /** The choice for no trigger at all, which is asked for in every tick. */
  always: Choice | undefined = undefined;

  /** `leaves` are in the order in which they were entered, which XState uses to settle conflicts. */
  constructor(
    readonly key: string,
    readonly leaves: readonly State[],
    readonly tables: Tables,
  ) {
    const root = tables.chart.states[0];
    const states = [...complete(root, new Set(leaves))].sort((a, b) => a.order - b.order);
    this.active = new Set(states);
    this.watching = states.some((state) => state.always.length > 0);
    this.subjects = states.flatMap(({ always }) =>
      always.flatMap(({ condition }) => guardsIn(condition).flatMap(({ about }) => about?.name ?? [])),
    );
    for (const state of states)
      for (const [name, hold] of state.holds)
        (hold.covers || this.covers.has(name) ? this.covers : this.holds).set(name, hold);
  }
}

/** What one trigger does to one configuration. */
export interface Step {
  readonly guard: undefined;
  readonly transitions: readonly Transition[];
  readonly next: Configuration;
  readonly exits: readonly State[];
  readonly entries: readonly State[];
  readonly started: readonly Timer[];
  /** Whether it leaves a state that has timers, and whether it touches one that holds components. */
  readonly stopsTimers: boolean;
  readonly changesComponents: boolean;
}

/** A decision tree over guards, grown as its branches are met. */
type Choice = Step | { readonly guard: Guard; readonly branches: (Choice | undefined)[] };

/** A table that has grown past this many configurations is started afresh, to bound its memory. */
const MOST_CONFIGURATIONS = 20_000;

export class Tables {
  private readonly configurations = new Map<string, Configuration>();
  private readonly root: State;

  constructor(readonly chart: Chart) {
    this.root = chart.states[0];
  }

  /** The configuration of a key, which is its leaves' paths, one to a line. */
  of(key: string): Configuration {
    return this.configurations.get(key) ?? this.add(key);
  }

  private add(key: string): Configuration {
    if (this.configurations.size >= MOST_CONFIGURATIONS) this.configurations.clear();
    const leaves = key.split('\n').flatMap((path) => this.chart.byPath.get(path) ?? []);
    return this.configurations.set(key, new Configuration(key, leaves, this)).get(key)!;
  }

  /** The step into the configuration that has these states, and otherwise initial ones. */
  entering(...states: State[]): Step {
    return this.stepTo(
      [],
      [],
      [],
      [...complete(this.root, new Set(states))].sort((a, b) => a.order - b.order),
    );
  }

  step(world: World, entity: Entity, from: Configuration, trigger: Trigger): Step {
    let choice = trigger === undefined ? from.always : from.choices.get(trigger);
    while (choice?.guard) choice = choice.branches[choice.guard.test(world, entity) ? 1 : 0];
    return choice ?? this.learnFrom(world, entity, from, trigger);
  }

  /** Apart from `step`, because a function that holds a closure allocates on every call. */
  private learnFrom(world: World, entity: Entity, from: Configuration, trigger: Trigger): Step {
    return this.learn(from, trigger, (guard) => Boolean(guard.test(world, entity)));
  }

  learn(from: Configuration, trigger: Trigger, answer: (guard: Guard) => boolean): Step {
    const asked = new Map<Guard, boolean>();
    const once = (guard: Guard): boolean => asked.get(guard) ?? asked.set(guard, answer(guard)).get(guard)!;
    const transitions = select(this.root, from.leaves, from.active, trigger, once);
    const { exits, entries } = take(this.root, from.active, transitions);
    const step = this.stepTo(from.leaves, transitions, exits, entries);

    const graft = (choice: Choice | undefined, answers: [Guard, boolean][]): Choice => {
      if (answers.length === 0) return step;
      const [[guard, yes], ...rest] = answers;
      const node = choice?.guard ? choice : { guard, branches: [] };
      node.branches[Number(yes)] = graft(node.branches[Number(yes)], rest);
      return node;
    };
    from.choices.set(trigger, graft(from.choices.get(trigger), [...asked]));
    from.always = from.choices.get(undefined);
    return step;
  }

  private stepTo(
    before: readonly State[],
    transitions: Transition[],
    exits: State[],
    entries: State[],
  ): Step {
    const after = [
      ...before.filter((leaf) => !exits.includes(leaf)),
      ...entries.filter((state) => state.children.length === 0),
    ];
    const same = after.length === before.length && after.every((leaf) => before.includes(leaf));
    return {
      guard: undefined,
      transitions,
      next: this.of((same ? before : after).map(({ path }) => path).join('\n')),
      exits,
      entries,
      started: entries.flatMap((state) => state.timers),
      stopsTimers: exits.some((state) => state.timers.length > 0),
      changesComponents: [...exits, ...entries].some((state) => state.holds.size > 0),
    };
  }
}
