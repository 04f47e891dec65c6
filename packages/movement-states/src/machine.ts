import {
  createAsset,
  defineAssetKind,
  optional,
  text,
  type Asset,
  type AssetKind,
  type ComponentType,
  type ReviveContext,
} from '@kinema/ecs-core';
import { DataReader, type DataContext } from '@kinema/movement-core';
import { findEndlessCycles, findUnreachable } from './analysis';
import type { Chart } from './chart';
import { plugin } from './plugin-name';
import { Invulnerable } from './invulnerable';
import { ChartReader } from './read-chart';

/** A registered guard's name, a state that must be active, or those combined. */
export type GuardData =
  | string
  | { type: string; params?: object }
  | { in: string }
  | { not: GuardData }
  | { and: readonly GuardData[] }
  | { or: readonly GuardData[] };

/** What XState's tools write beside a state or a transition. It is passed over, and the lists and the context must be empty. */
export type XStateNotes = {
  readonly [K in 'types' | 'tags' | 'meta' | 'actions' | 'entry' | 'exit' | 'invoke' | 'context']?: unknown;
};

/** A change of state. */
export interface TransitionData extends XStateNotes {
  /** `sibling`, `.child` or `#id`, each with any further `.child`; or a list of those in different regions. */
  readonly target?: string | readonly string[];
  readonly guard?: GuardData;
  /** Whether a transition to the state itself, or to one inside it, leaves and enters it again. */
  readonly reenter?: boolean;
  readonly description?: string;
}

/** Of several, the first whose guard holds is taken. */
export type TransitionsData = string | TransitionData | readonly (string | TransitionData)[];

/** One state, and the states inside it. */
export interface StateData extends XStateNotes {
  /** What `#id` targets call it. */
  readonly id?: string;
  /** `parallel` makes all its states active at once. */
  readonly type?: string;
  /** Which of its `states` is entered first. */
  readonly initial?: string;
  readonly states?: Readonly<Record<string, StateData>>;
  /** Transitions by event, or by `"*"` for any. */
  readonly on?: Readonly<Record<string, TransitionsData>>;
  /** Keys are times with a unit: `"0.5s"` or `"500ms"`. */
  readonly after?: Readonly<Record<string, TransitionsData>>;
  /** Transitions that need no event. */
  readonly always?: TransitionsData;
  /** Components that the entity has while the state is active, by name. Its own come back afterwards, with their progress. */
  readonly override?: Readonly<Record<string, object | true>>;
  /** Components that it lacks meanwhile, and has back afterwards, with their progress. */
  readonly suspend?: readonly string[];
  /** Like `override`, but its own are lost, and it has none afterwards. */
  readonly add?: Readonly<Record<string, object | true>>;
  /** Like `suspend`, but they do not come back. */
  readonly remove?: readonly string[];
  readonly description?: string;
}

/** A machine as plain data, for `defineMachine`. */
export interface MachineData extends StateData {
  readonly name?: string;
}

/** A checked state machine, which any number of entities and worlds can share. */
export interface Machine extends Asset {
  readonly kind: 'machine';
  /** The path of every state, such as `air.falling`. */
  readonly states: readonly string[];
  /** @internal */
  readonly chart: Chart;
}

/** Checks a machine. A bad one gets a single error that lists every fault with its path. */
export function defineMachine(data: MachineData, context?: DataContext): Machine {
  const label = [data?.name, data?.id].find((each) => typeof each === 'string' && each !== '');
  const reader = new DataReader(label ? `The machine "${label}"` : 'The machine', {
    ...context,
    components: [Invulnerable, ...(context?.components ?? [])],
  });
  reader.field(optional(text()), data?.name, 'name');
  const chartReader = new ChartReader(reader);
  const source = {};
  const chart = chartReader.read(data, source);
  // A misspelt target also strands the state that was meant, which would only be noise.
  if (!reader.faults.some(({ path, code }) => code === 'UNKNOWN_STATE' || path.endsWith('initial')))
    findUnreachable(chart, reader);
  if (reader.faults.every(({ code }) => code === 'UNREACHABLE_STATE')) findEndlessCycles(chart, reader);
  reader.finish();
  const content = {
    name: label,
    source,
    components: [...chartReader.components],
    plugins: [plugin, ...chartReader.plugins],
  };
  return createAsset(machineKind, content, {
    chart,
    states: Object.freeze(chart.states.slice(1).map(({ path }) => path)),
  });
}

type Source = Omit<StateData, 'states' | 'after'> & {
  states?: [string, Source][];
  after?: [string, TransitionsData][];
};

function fromSource(
  { states, after, add, override, ...rest }: Source,
  context: ReviveContext,
  components: ComponentType[],
): StateData {
  const named = [...Object.keys({ ...add, ...override }), ...(rest.remove ?? []), ...(rest.suspend ?? [])];
  const upgraded = (given: StateData['add']): StateData['add'] =>
    given &&
    Object.fromEntries(
      Object.entries(given).map(([name, values]) => [
        name,
        context.upgrade(name, values as Record<string, unknown>),
      ]),
    );
  components.push(...named.map(context.component));
  return {
    ...rest,
    states:
      states &&
      Object.fromEntries(states.map(([name, state]) => [name, fromSource(state, context, components)])),
    after: after && Object.fromEntries(after),
    add: upgraded(add),
    override: upgraded(override),
  };
}

/** For fields that hold a machine: `asset(machineKind)`. */
export const machineKind: AssetKind<Machine> = defineAssetKind({
  name: 'machine',
  revive(source, context) {
    const components: ComponentType[] = [];
    const data = fromSource(source as Source, context, components);
    return defineMachine(
      { ...data, states: data.states ?? {}, name: context.name },
      { plugins: context.plugins, components },
    );
  },
});
