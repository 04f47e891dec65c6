// Puts a tween's or a spring's orders in the queues of an entity's tracks.
import {
  checkField,
  defineTable,
  f64,
  KinemaError,
  required,
  suggest,
  type ComponentType,
  type Entity,
  type Field,
  type World,
} from '@kinema/ecs-core';
import { easingNames } from '@kinema/movement-core';
import { repeatOf, type Settings } from './options';
import { Channels } from './tracks/channels';
import { IMPULSE } from './tracks/orders';
import { NOW, ON_WORLD, RELATIVE, SHORTEST, SPRING, Tweening, YOYO } from './tracks/track';

/** A checked tween or spring. */
export interface Plan {
  readonly component: ComponentType;
  readonly to: Readonly<Record<string, number | undefined>>;
  readonly from: Readonly<Record<string, number | undefined>> | undefined;
  readonly settings: Settings;
}

const isNumber = ({ type, access }: Field): boolean =>
  (access === 'public' || access === 'required') && /^[fiu]\d/.test(type);

export const numberFieldsOf = ({ fields }: ComponentType): string[] =>
  Object.keys(fields).filter((name) => isNumber(fields[name]));

/** What a value for a field must be: finite, and unless it is an amount, within the field's limits. */
export const ruleFor = (field: Field, isAmount: boolean): Field<number> =>
  isAmount ? required(f64(0, { angle: field.angle })) : (required(field) as Field<number>);

export function checkValues(component: ComponentType, values: unknown, isAmount: boolean): void {
  const { name, fields } = component;
  if (
    typeof values !== 'object' ||
    values === null ||
    Object.values(values).every((value) => value === undefined)
  )
    throw new KinemaError(
      'INVALID_VALUE',
      `A tween of ${name} needs a value for some of its number fields, as in { ${numberFieldsOf(component)[0] ?? 'x'}: 1 }.`,
    );
  for (const [key, value] of Object.entries(values)) {
    if (!Object.hasOwn(fields, key) || !isNumber(fields[key]))
      throw new KinemaError(
        'UNKNOWN_FIELD',
        `${name} has no number field "${key}". ${suggest(key, numberFieldsOf(component))}`,
      );
    const problem = value !== undefined && checkField(ruleFor(fields[key], isAmount), value);
    if (problem) throw new KinemaError('INVALID_VALUE', `A tween's ${name}.${key} ${problem}.`);
  }
}

/** The least and the most that a field can be given. */
function limitsOf({ type, min, max, above }: Field): [number, number] {
  const most =
    type === 'f32' ? 3.4e38 : type === 'f64' ? Number.MAX_VALUE : type === 'i32' ? 0x7fffffff : 0xffffffff;
  const least = min ?? (type === 'u32' ? 0 : type === 'i32' ? -0x80000000 : -most);
  if (above === undefined) return [least, max ?? most];
  const next = type[0] === 'f' ? above + Math.max(Math.abs(above) * 2.4e-7, 1e-9) : Math.floor(above) + 1;
  return [Math.max(least, next), max ?? most];
}

const Ids = defineTable('kinema/tween-ids');

/** Ids count up from 1. A game sees them negated, so that none can pass for an entity or a delay. */
export const lastId = (world: World): number =>
  world.table(Ids).length > 0 ? world.table(Ids).values[0] : 0;

export function nextId(world: World): number {
  const id = lastId(world) + 1;
  world.table(Ids).resize(1);
  return (world.table(Ids).values[0] = id);
}

/** `wait` is in seconds, and `more` holds further bits of the orders' flags. */
export function give(
  world: World,
  entity: Entity,
  plan: Plan,
  id: number,
  after: number,
  wait: number,
  more: number,
): void {
  const { component, to, from, settings } = plan;
  const common = more | (settings.clock === 'world' ? ON_WORLD : 0) | (settings.relative ? RELATIVE : 0);
  if (!world.has(entity, Tweening)) world.add(entity, Tweening);
  for (const name in to) {
    const goal = to[name];
    if (goal === undefined) continue;
    const { track, tracks, isPosition } = world.cache(Channels).of(component.name, name);
    const field = component.fields[name];
    const [min, max] = limitsOf(field);
    const isDirection =
      field.angle && field.wraps !== false && (field.min ?? field.max ?? field.above) === undefined;
    const isShortest = settings.shortest ?? (isDirection && from?.[name] === undefined);
    const flags = common | (isShortest ? SHORTEST : 0) | (isPosition && more & IMPULSE ? RELATIVE : 0);
    if (tracks.rowOf(entity) < 0) world.add(entity, track());
    const row = tracks.rowOf(entity);
    const { queue, until, age, mark } = tracks.columns;
    const ends = [
      from?.[name] ?? Infinity,
      goal,
      settings.relative || more & IMPULSE ? min : Math.min(min, goal),
      max,
    ];
    // The track's next turn takes off every wait the seconds that the kernel has counted.
    queue[row].push(id, after, wait + (age[row] - mark[row]));
    if ('duration' in settings) {
      const ease = easingNames.indexOf(settings.ease);
      queue[row].push(
        ease,
        flags | (settings.yoyo ? YOYO : 0),
        ...ends,
        settings.duration,
        repeatOf(settings),
        0,
      );
    } else
      queue[row].push(SPRING, flags, ...ends, settings.frequency, settings.damping, settings.tolerance ?? 0);
    until[row] = NOW;
  }
}
