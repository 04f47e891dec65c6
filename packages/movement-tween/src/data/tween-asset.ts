import {
  bool,
  createAsset,
  defineAssetKind,
  optional,
  text,
  type Asset,
  type AssetKind,
  type ComponentType,
  type Fields,
} from '@kinema/ecs-core';
import { type DataContext, DataReader, movementCore, pathTo } from '@kinema/movement-core';
import {
  faultIn,
  lengthOf,
  springFields,
  tweenFields,
  type Settings,
  type SpringOptions,
  type TweenOptions,
} from '../options';
import { numberFieldsOf, ruleFor, type Plan } from '../ordering';
import { plugin } from '../plugin-name';

type Given = Readonly<Record<string, number | string>>;

/** One tween or spring, as plain data. An angle may be written as `"90deg"`. */
export type TweenStepData = {
  /** The name of the component. */
  readonly component: string;
  /** The values to go to. */
  readonly to: Given;
  /** Whether it begins with the step before, instead of after all before. Default false. */
  readonly together?: boolean;
} & (
  | Omit<TweenOptions<Given>, 'after' | 'stagger'>
  | (Omit<SpringOptions<Given>, 'after' | 'stagger'> & { readonly spring: true })
);

/** For `defineTween`: one step, or `steps` that follow one another. */
export type TweenData = { readonly name?: string } & (
  TweenStepData | { readonly steps: readonly TweenStepData[] }
);

/** Checked tweens and springs, for scenes, prefabs and scripts. */
export interface TweenAsset extends Asset {
  readonly kind: 'kinema/tween';
  /** Seconds from its beginning to the end of its last tween. A spring counts as none. */
  readonly duration: number;
  /** @internal Each with the seconds at which it begins. */
  readonly steps: readonly { readonly plan: Plan; readonly at: number }[];
}

const stepFields = { component: text(), together: bool(), spring: bool() };

/** The keys of a step, apart from `to` and `from`, for schemas and editors. */
export const tweenGrammar: Readonly<Record<'tween' | 'spring', Fields>> = {
  tween: { ...stepFields, ...tweenFields },
  spring: { ...stepFields, ...springFields },
};

function readValues(
  reader: DataReader,
  type: ComponentType,
  data: unknown,
  path: string,
  isAmount: boolean,
): Record<string, number> {
  const names = numberFieldsOf(type);
  const given = reader.object(data, path, names);
  if (given && Object.keys(given).length === 0) reader.fault(path, `must have a field of ${type.name}`);
  return Object.fromEntries(
    names
      .filter((name) => given?.[name] !== undefined)
      .map((name) => [
        name,
        reader.field(ruleFor(type.fields[name], isAmount), given![name], pathTo(path, name)),
      ]),
  );
}

function readStep(
  reader: DataReader,
  data: unknown,
  path: string,
  otherKeys: string[],
): (Plan & { together: boolean })[] {
  const given = reader.object(data, path);
  if (!given) return [];
  const fields = tweenGrammar[given.spring === true ? 'spring' : 'tween'];
  const before = reader.faults.length;
  const endless = given.repeat === Infinity ? { ...given, repeat: -1 } : given;
  const read = reader.fields(fields, endless, path, ['to', 'from', ...otherKeys]) as Settings & {
    together: boolean;
  };
  const fault = reader.faults.length === before && faultIn(read);
  if (fault) reader.fault(pathTo(path, fault.path), fault.message);
  const at = pathTo(path, 'component');
  const component =
    given.component === undefined
      ? reader.fault(at, 'is required')
      : reader.componentType(given.component, at);
  if (!component) return [];
  const to = readValues(reader, component, given.to, pathTo(path, 'to'), read.relative);
  const from =
    given.from === undefined
      ? undefined
      : readValues(reader, component, given.from, pathTo(path, 'from'), false);
  for (const name in from)
    if (!(name in to)) reader.fault(pathTo(pathTo(path, 'from'), name), 'is not in to');
  return [{ component, to, from, settings: read, together: read.together }];
}

function build(name: string | undefined, plans: readonly (Plan & { together: boolean })[]): TweenAsset {
  let [begins, duration] = [0, 0];
  const steps = plans.map((plan) => {
    if (!plan.together) begins = duration;
    duration = Math.max(duration, begins + plan.settings.delay + lengthOf(plan.settings));
    return { plan, at: begins + plan.settings.delay };
  });
  const source = plans.map(({ component, to, from, settings }) => ({
    ...settings,
    component: component.name,
    to,
    from,
  }));
  const components = plans.map(({ component }) => component);
  return createAsset(tweenKind, { name, source, components, plugins: [plugin] }, { duration, steps });
}

/** Checks tweens that are given as data. The context lists the `plugins` or `components` that they name, beyond those of `movement-core`. */
export function defineTween(data: TweenData, context: DataContext = {}): TweenAsset {
  const reader = new DataReader(typeof data?.name === 'string' ? `The tween "${data.name}"` : 'The tween', {
    ...context,
    plugins: [movementCore(), ...(context.plugins ?? [])],
  });
  const given = reader.object(data, '') ?? { steps: [] };
  const name = reader.field(optional(text()), given.name, 'name') || undefined;
  const list = 'steps' in given && reader.list(reader.object(given, '', ['name', 'steps'])!.steps, 'steps');
  const plans = list
    ? list.flatMap((step, i) => readStep(reader, step, pathTo('steps', i), []))
    : readStep(reader, given, '', ['name']);
  reader.finish();
  const asset = build(name, plans);
  const never = asset.steps.findIndex(({ at }) => at === Infinity);
  if (never >= 0)
    reader.fault(
      pathTo('steps', never),
      'would never begin, since a step before it repeats for ever. Give it "together": true',
    );
  reader.finish();
  return asset;
}

type Stored = Settings & Pick<Plan, 'to' | 'from'> & { component: string; together: boolean };

/** For fields that hold a tween: `asset(tweenKind)`. */
export const tweenKind: AssetKind<TweenAsset> = defineAssetKind({
  name: 'kinema/tween',
  revive: (source, context) =>
    build(
      context.name,
      (source as Stored[]).map(({ component, to, from, ...settings }) => ({
        component: context.component(component),
        to,
        from,
        settings,
        together: settings.together,
      })),
    ),
});
