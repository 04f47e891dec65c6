import {
  bool,
  describeValue,
  enumOf,
  optional,
  suggest,
  text,
  type ComponentType,
  type Field,
} from '@kinema/ecs-core';
import { pathTo, type DataReader } from '@kinema/movement-core';
import { ancestorsOf, type Chart, type State, type Timer, type Transition } from './chart';
import { notes, readObject, unsupported, withoutNotes, type Data } from './notes';
import { GuardReader } from './read-guard';

const stateKeys = [
  'id',
  'type',
  'initial',
  'states',
  'on',
  'after',
  'always',
  'add',
  'remove',
  'override',
  'suspend',
  'description',
];
const stateTypes = enumOf(['atomic', 'compound', 'parallel']);
const DELAY = /^(\d+(?:\.\d*)?|\.\d+) ?(s|ms)$/;

const transitionKeys = ['target', 'guard', 'reenter', 'description'];

/** What a machine's data is checked against, for schemas and editors. */
export const machineGrammar: Readonly<{
  stateKeys: readonly string[];
  stateTypes: Field<string>;
  transitionKeys: readonly string[];
  delay: RegExp;
  /** XState's keys that are passed over, and those that are only if they are empty. */
  notes: readonly string[];
  unsupported: readonly string[];
}> = { stateKeys, stateTypes, transitionKeys, delay: DELAY, notes, unsupported };

/** Checks a machine's data and builds its chart. Beside it, it writes the source, with lists where order matters. */
export class ChartReader {
  readonly components = new Set<ComponentType>();
  readonly plugins = new Set<string>();
  private readonly states: State[] = [];
  private readonly data = new Map<State, { data: Data; source: Data }>();
  private readonly ids = new Map<string, State>();
  private readonly timers: Timer[] = [];
  private readonly guards: GuardReader;

  constructor(private readonly reader: DataReader) {
    this.guards = new GuardReader(reader, this.plugins);
  }

  read(data: unknown, source: Data): Chart {
    this.state(data, '', '', undefined, source, 0);
    const byPath = new Map(this.states.map((state) => [state.path, state]));
    // Targets can point anywhere, so they wait until every state is known.
    for (const state of this.states) this.behaviour(state, byPath);
    return {
      states: this.states,
      byPath,
      timers: this.timers,
      events: new Set(this.states.flatMap((state) => [...state.on.keys()])),
    };
  }

  private entries(value: unknown, at: string): [string, unknown][] {
    return value === undefined ? [] : Object.entries(this.reader.object(value, at) ?? {});
  }

  private state(
    given: unknown,
    key: string,
    at: string,
    parent: State | undefined,
    source: Data,
    depth: number,
  ): State {
    const { reader } = this;
    reader.checkDepth(depth, at);
    const data = readObject(reader, given, at, parent ? stateKeys : ['name', ...stateKeys]) ?? {};
    const path = parent?.path ? `${parent.path}.${key}` : key;
    const state: State = {
      key,
      path,
      at,
      parent,
      order: this.states.length,
      children: [],
      parallel: false,
      initial: undefined,
      on: new Map(),
      always: [],
      timers: [],
      holds: new Map(),
    };
    this.states.push(state);
    this.data.set(state, { data, source });
    if (parent && !/^[^#.\n][^.\n]*$/.test(key))
      reader.fault(at, 'needs a name with no dot in it, and no "#" in front');
    const id = reader.field(optional(text()), data.id, pathTo(at, 'id'));
    if (id !== undefined && this.ids.has(id))
      reader.fault(pathTo(at, 'id'), `is already the id of "${this.ids.get(id)!.path}"`);
    if (id !== undefined) this.ids.set(id, state);
    state.parallel = reader.field(stateTypes, data.type, pathTo(at, 'type')) === 'parallel';

    const children = this.entries(data.states, pathTo(at, 'states')).map(([name, child]): [string, Data] => {
      const inner = {};
      state.children.push(
        this.state(child, name, pathTo(pathTo(at, 'states'), name), state, inner, depth + 1),
      );
      return [name, inner];
    });
    Object.assign(source, {
      id,
      type: data.type,
      initial: data.initial,
      states: children.length > 0 ? children : undefined,
    });
    const names = children.map(([name]) => name);
    state.initial = state.parallel ? undefined : state.children[names.indexOf(data.initial as string)];
    if (data.initial !== undefined && state.parallel) {
      reader.fault(
        pathTo(at, 'initial'),
        'has no meaning in a parallel state, where all its states are active',
      );
    } else if (!state.parallel && !state.initial && (names.length > 0 || data.initial !== undefined)) {
      const problem =
        data.initial === undefined
          ? 'is required'
          : `names none of its states (got ${describeValue(data.initial)})`;
      reader.fault(pathTo(at, 'initial'), `${problem}. ${suggest(String(data.initial ?? ''), names)}`);
    }
    if (!parent && names.length === 0 && data.states === undefined) reader.fault('states', 'is required');
    return state;
  }

  private behaviour(state: State, byPath: ReadonlyMap<string, State>): void {
    const { reader } = this;
    const { data, source } = this.data.get(state)!;
    const under = (key: string, name: string | number): string => pathTo(pathTo(state.at, key), name);
    const read = (value: unknown, at: string): Transition[] =>
      Array.isArray(value)
        ? Array.from(value).flatMap((item, i) => this.transition(item, pathTo(at, i), state, byPath))
        : this.transition(value, at, state, byPath);

    const on = this.entries(data.on, pathTo(state.at, 'on'));
    for (const [event, value] of on) {
      if (event === '' || (event !== '*' && event.includes('*')))
        reader.fault(under('on', event), 'must be the name of an event, or "*" for any');
      state.on.set(event, read(value, under('on', event)));
    }
    if (data.always !== undefined) state.always = read(data.always, pathTo(state.at, 'always'));
    const after = this.entries(data.after, pathTo(state.at, 'after'));
    for (const [delay, value] of after) {
      const match = DELAY.exec(delay);
      const path = under('after', delay);
      if (!match && Number.isNaN(Number(delay)))
        reader.fault(path, 'must be a time, such as "0.5s" or "500ms"');
      else if (!match)
        reader.report({
          path,
          message: `needs a unit: write "${delay}ms" as XState means it, or "${delay}s"`,
          code: 'MISSING_UNIT',
        });
      const seconds = Number(match?.[1]) / (match?.[2] === 'ms' ? 1000 : 1);
      state.timers.push(
        (this.timers[this.timers.length] = {
          index: this.timers.length,
          state,
          seconds,
          transitions: read(value, under('after', delay)),
        }),
      );
    }

    const saved = (entries: [string, unknown][]): [string, unknown][] =>
      entries.map(([key, value]) => [key, this.savedForm(value)]);
    Object.assign(source, {
      on: data.on && Object.fromEntries(saved(on)),
      always: this.savedForm(data.always),
      after: data.after && saved(after),
    });
    for (const key of ['add', 'override', 'remove', 'suspend']) this.holds(state, key);
  }

  /** Transitions as a snapshot holds them. A note may be anything, even a function. */
  private savedForm(value: unknown): unknown {
    const saved = (each: Data | null): unknown =>
      typeof each === 'object' && each
        ? { ...withoutNotes(each), guard: this.guards.savedForm(each.guard) }
        : each;
    return Array.isArray(value) ? value.map(saved) : saved(value as Data);
  }

  private holds(state: State, key: string): void {
    const { reader } = this;
    const { data, source } = this.data.get(state)!;
    if (data[key] === undefined) return;
    const [gives, covers] = [key === 'add' || key === 'override', key === 'override' || key === 'suspend'];
    const at = pathTo(state.at, key);
    const given = gives ? this.entries(data[key], at) : reader.list(data[key], at).map((name) => [name]);
    const [fields, names]: [Data, string[]] = [{}, []];
    given.forEach(([name, values], i) => {
      const path = pathTo(at, gives ? (name as string) : i);
      const type = this.component(name, path);
      const made = type && gives ? reader.component(type, values, path) : undefined;
      if (!type || (gives && !made)) return;
      const earlier = state.holds.get(type.name);
      const verb = earlier?.covers ? 'overrides' : earlier?.value ? 'adds' : 'removes';
      if (earlier && (earlier.value || earlier.covers !== covers))
        reader.fault(path, `names a component that this state also ${verb}`);
      else state.holds.set(type.name, { state, type, value: made?.value, covers });
      fields[type.name] = made?.fields;
      names.push(type.name);
    });
    source[key] = gives ? fields : names;
  }

  private component(name: unknown, at: string): ComponentType | undefined {
    if (name === 'StateMachine')
      return this.reader.fault(at, 'cannot be the machine itself. Nest states instead.');
    const type = this.reader.componentType(name, at);
    if (type) this.components.add(type);
    return type;
  }

  private transition(
    given: unknown,
    at: string,
    source: State,
    byPath: ReadonlyMap<string, State>,
  ): Transition[] {
    const { reader } = this;
    const data =
      typeof given === 'string' ? { target: given } : readObject(reader, given, at, transitionKeys);
    if (!data) return [];
    const targetAt = typeof given === 'string' ? at : pathTo(at, 'target');
    const names = data.target === undefined ? [] : [data.target].flat();
    const targets = names.flatMap((name) => this.target(name, targetAt, source, byPath) ?? []);
    const clash = (a: State, b: State): boolean => {
      const common = [a, ...ancestorsOf(a)].find((above) => [b, ...ancestorsOf(b)].includes(above))!;
      return common !== a && common !== b && !common.parallel;
    };
    if (targets.some((a) => targets.some((b) => clash(a, b))))
      reader.fault(targetAt, 'names states that cannot be active together');
    const condition =
      data.guard === undefined
        ? undefined
        : this.guards.condition(data.guard, pathTo(at, 'guard'), (name, path) =>
            this.target(name, path, undefined, byPath)!,
          );
    return [
      { source, targets, condition, at, reenter: reader.field(bool(), data.reenter, pathTo(at, 'reenter')) },
    ];
  }

  /** `sibling`, `sibling.child`, `.child`, `#id` or `#id.child`. Without a `source`, a path from the root. */
  private target(
    name: unknown,
    at: string,
    source: State | undefined,
    byPath: ReadonlyMap<string, State>,
  ): State | undefined {
    if (typeof name !== 'string')
      return this.reader.report({
        path: at,
        message: `must be the name of a state (got ${describeValue(name)})`,
        code: 'UNKNOWN_STATE',
      });
    const [head, ...rest] = name.split('.');
    const base =
      !source && !name.startsWith('#')
        ? this.states[0]
        : head === ''
          ? source
          : name.startsWith('#')
            ? this.ids.get(head.slice(1))
            : source!.parent;
    const keys = head === '' || name.startsWith('#') ? rest : [head, ...rest];
    const found =
      name !== '' &&
      !keys.includes('') &&
      base &&
      byPath.get([...(base.path ? [base.path] : []), ...keys].join('.'));
    if (found) return found;
    const choices = source
      ? [
          ...(source.parent?.children ?? []).map(({ key }) => key),
          ...source.children.map(({ key }) => `.${key}`),
          ...[...this.ids.keys()].map((id) => `#${id}`),
        ]
      : [...byPath.keys()].slice(1);
    return this.reader.report({
      path: at,
      message: `names no state (got ${describeValue(name)}). ${suggest(name, choices)}`,
      code: 'UNKNOWN_STATE',
    });
  }
}
