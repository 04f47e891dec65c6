import {
  checkArgument,
  checkField,
  checkOptions,
  describeValue,
  f64,
  KinemaError,
  type Component,
  type ComponentType,
  type Entity,
  type Fields,
  type World,
} from '@kinema/ecs-core';
import { parentOf, Position } from '@kinema/movement-core';
import {
  faultIn,
  springFields,
  tweenFields,
  type Numbers,
  type Settings,
  type SpringOptions,
  type TweenOptions,
} from './options';
import { checkValues, give, lastId, nextId, type Plan } from './ordering';
import { plugin } from './plugin-name';
import { Channels } from './tracks/channels';
import { IMPULSE } from './tracks/orders';

export type Kind = 'tween' | 'spring' | 'impulse';
export type Options = TweenOptions<object> | SpringOptions<object>;

const anAmount = f64(0, { min: 0 });

function settingsFor(kind: Kind, options: Options): Settings {
  const fields: Fields = kind === 'tween' ? tweenFields : springFields;
  const names = Object.keys(fields);
  const settings: Record<string, unknown> = {};
  checkOptions(
    kind,
    options,
    [...names, 'after', 'stagger', 'from'],
    kind === 'tween' ? '{ duration: 1 }' : '{ frequency: 15 }',
  );
  for (const name of names) {
    const given = (options as Record<string, unknown>)[name];
    const value = name === 'repeat' && given === Infinity ? -1 : given;
    const problem = checkField(fields[name], value);
    if (problem) throw new KinemaError('INVALID_VALUE', `The ${kind}'s ${name} ${problem}.`);
    settings[name] = value ?? fields[name].initial;
  }
  const fault = faultIn(settings as Settings);
  if (fault) throw new KinemaError('INVALID_VALUE', `The ${kind}'s ${fault.path} ${fault.message}.`);
  return settings as Settings;
}

export function planOf(kind: Kind, component: ComponentType, to: object, options: Options): Plan {
  if (component?.kind !== 'component')
    throw new KinemaError(
      'INVALID_VALUE',
      `${kind} takes a component that has fields, not called, as in ${kind}(world, e, Position, { x: 9 }, …) (got ${describeValue(component)}).`,
    );
  const settings = settingsFor(kind, options);
  const { from } = options;
  checkValues(component, to, settings.relative || kind === 'impulse');
  if (from !== undefined) checkValues(component, from, false);
  const stray = Object.keys(from ?? {}).find((name) => !(name in to));
  if (stray)
    throw new KinemaError(
      'INVALID_VALUE',
      `The ${kind} has "${stray}" in from, but no value for it to go to.`,
    );
  return { component, to, from, settings } as Plan;
}

function checkId(world: World, id: number, who: string): number {
  if (Number.isInteger(id) && id <= 0 && -id <= lastId(world)) return 0 - id;
  throw new KinemaError(
    'INVALID_VALUE',
    `${who} the id that a call of tween has returned (got ${describeValue(id)}).`,
  );
}

function checkSubject(world: World, entity: Entity, { component, to, from }: Plan): void {
  if (typeof entity !== 'number')
    throw new KinemaError(
      'INVALID_VALUE',
      `Expected an entity (got ${describeValue(entity)}). For a sprite, use tweenObject.`,
    );
  if (!world.isAlive(entity))
    throw new KinemaError(
      'DEAD_ENTITY',
      `Cannot tween entity ${describeValue(entity)}: it is not alive. Ask isAlive first.`,
    );
  const storage = world.storage(component);
  const row = storage.rowOf(entity);
  if (row < 0)
    throw new KinemaError(
      'MISSING_COMPONENT',
      `Entity ${entity} has no ${component.name} to tween. Add one.`,
    );
  for (const name in to) {
    if (from?.[name] === undefined && !Number.isFinite((storage.columns[name] as Float64Array)[row]))
      throw new KinemaError(
        'INVALID_VALUE',
        `${component.name}.${name} of entity ${entity} has no finite value to go on from. Set one, or give from.`,
      );
  }
}

/** Starts plans together as one tween, on each of some entities. Nothing starts unless all can. */
export function start(
  world: World,
  entities: readonly Entity[],
  kind: Kind,
  plans: readonly Plan[],
  options: Options,
): number {
  const { stagger = 0 } = options;
  if (!world.plugins.some(({ name }) => name === plugin))
    throw new KinemaError(
      'MISSING_PLUGIN',
      `${kind} needs the plugin "${plugin}". Install it with world.use(tweens()) first.`,
    );
  const after = options.after === undefined ? 0 : checkId(world, options.after, 'after takes');
  checkArgument('stagger', anAmount, stagger);
  for (const entity of entities) for (const plan of plans) checkSubject(world, entity, plan);
  const left = (after && world.cache(Channels).secondsLeft(after, entities[0] ?? 0)) ?? 0;
  if (!(left < Infinity))
    throw new KinemaError(
      'INVALID_VALUE',
      'after takes a tween that ends at a known time, and no spring or endless tween. For a spring, wait for TweenEnded.',
    );
  let id = 0;
  entities.forEach((entity, i) => {
    id = nextId(world);
    // Those that wait their turn in a stagger must not be seen as they were.
    for (const { component, from } of stagger > 0 && after === 0 ? plans : [])
      if (from && (component.name !== Position.name || !parentOf(world, entity)))
        world.set(entity, component as Component, from);
    for (const plan of plans)
      give(
        world,
        entity,
        plan,
        id,
        after,
        left + plan.settings.delay + i * stagger,
        kind === 'impulse' ? IMPULSE : 0,
      );
  });
  return 0 - id;
}

const listOf = (entities: Entity | Iterable<Entity>): Entity[] =>
  typeof entities === 'object' && entities !== null && Symbol.iterator in entities
    ? [...entities]
    : [entities];

/**
 * Takes number fields of an entity's component to some values, along an easing. It begins with the next step, and returns the
 * tween's id. Given a list or a view, it starts one tween for each entity, and returns the id of the last.
 */
export const tween = <F extends Fields>(
  world: World,
  entity: Entity | Iterable<Entity>,
  component: Component<F>,
  values: NoInfer<Numbers<F>>,
  options: TweenOptions<NoInfer<Numbers<F>>>,
): number =>
  start(world, listOf(entity), 'tween', [planOf('tween', component, values, options ?? {})], options);

/** Like `tween`, but a spring pulls the fields. It keeps the speed of any tween or spring that it takes over from. */
export const spring = <F extends Fields>(
  world: World,
  entity: Entity | Iterable<Entity>,
  component: Component<F>,
  values: NoInfer<Numbers<F>>,
  options: SpringOptions<NoInfer<Numbers<F>>> = {},
): number => start(world, listOf(entity), 'spring', [planOf('spring', component, values, options)], options);

/** Adds to the speed of the springs on some fields, in their units a second. A field that has none gets one, which brings it back. */
export const impulse = <F extends Fields>(
  world: World,
  entity: Entity | Iterable<Entity>,
  component: Component<F>,
  speeds: NoInfer<Numbers<F>>,
  options: Omit<SpringOptions, 'relative' | 'from'> = {},
): number =>
  start(world, listOf(entity), 'impulse', [planOf('impulse', component, speeds, options)], options);

function keyOf(
  world: World,
  entity: Entity,
  which: number | ComponentType | undefined,
): number | string | undefined {
  if (!(typeof entity === 'number' && entity >= 0))
    throw new KinemaError(
      'INVALID_VALUE',
      `Expected one entity, and then any tween's id (got ${describeValue(entity)}).`,
    );
  return which === undefined || (which as ComponentType)?.fields
    ? (which as ComponentType | undefined)?.name
    : checkId(world, which as number, 'Expected a component, or');
}

/**
 * Stops an entity's tweens and springs where they are, with no event: the one of an id, those of a component, or all. Those of the
 * entity that were to come `after` them never begin. It returns false if there were none.
 */
export const cancelTween = (world: World, entity: Entity, which?: number | ComponentType): boolean =>
  world.cache(Channels).cancel(entity, keyOf(world, entity, which));

/** Whether an entity has a tween or a spring that runs or waits: the one of an id, one of a component, or any. */
export const isTweening = (world: World, entity: Entity, which?: number | ComponentType): boolean =>
  world.cache(Channels).has(entity, keyOf(world, entity, which));
