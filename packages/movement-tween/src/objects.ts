// Tweens of a mover's objects. Each property is mirrored in a component of its own, which is tweened as any other is.
import {
  defineAttachment,
  defineComponent,
  describeValue,
  f64,
  KinemaError,
  type Component,
  type Entity,
  type World,
} from '@kinema/ecs-core';
import { Facing, Position, type Movable, type Movable3D, type Mover } from '@kinema/movement-core';
import { planOf, start, type Kind, type Options } from './calls';
import type { SpringOptions, TweenOptions } from './options';

type Thing = Movable | Movable3D;
type Bag = Record<string, unknown>;

type NumberKeys<T> = { [K in keyof T & string]: NonNullable<T[K]> extends number ? K : never }[keyof T &
  string];

/** Values for an object's number properties, and for those of its own properties, as in `{ alpha: 0, 'scale.x': 2 }`. */
export type Properties<T> = {
  readonly [
    Path in
      NumberKeys<T> | { [K in keyof T & string]: `${K}.${NumberKeys<NonNullable<T[K]>>}` }[keyof T & string]
  ]?: number;
};

const valueFields = { value: f64() };

interface Mirror {
  readonly component: Component<typeof valueFields>;
  readonly keys: readonly string[];
  /** What the object and the component last agreed on. */
  seen: number;
  shown: number;
}

export const Mirrored = defineAttachment<{ object: Thing; mirrors: Map<string, Mirror> }>('kinema/Mirrored');

const components = new Map<string, Mirror['component']>();

const ownerOf = (object: Thing, keys: readonly string[]): Bag | undefined =>
  keys
    .slice(0, -1)
    .reduce((owner, key) => owner?.[key] as Bag | undefined, object as unknown as Bag | undefined);

const valueAt = (object: Thing, keys: readonly string[]): unknown => ownerOf(object, keys)?.[keys.at(-1)!];

/** The component and field that stand for a property. The mover itself writes the place, and the rotation of what has a `Facing`. */
function subjectOf(world: World, entity: Entity, object: Thing, path: string): [Component, string] {
  if (/^(position\.)?[xy]$/.test(path)) return [Position as Component, path.at(-1)!];
  if (/^rotation(\.z)?$/.test(path) && world.has(entity, Facing)) return [Facing as Component, 'angle'];
  const name = `kinema/Property ${path}`;
  const component =
    components.get(path) ?? components.set(path, defineComponent(name, valueFields)).get(path)!;
  const keys = path.split('.');
  const value = valueAt(object, keys) as number;
  if (!world.has(entity, Mirrored)) world.add(entity, Mirrored({ object, mirrors: new Map() }));
  if (!world.has(entity, component)) {
    world.add(entity, component({ value }));
    world.get(entity, Mirrored)!.mirrors.set(path, { component, keys, seen: value, shown: value });
  }
  return [component as Component, 'value'];
}

function startOn(kind: Kind, mover: Mover<Thing>, object: Thing, values: object, options: Options): number {
  if (typeof mover?.move !== 'function')
    throw new KinemaError(
      'INVALID_VALUE',
      `${kind}Object takes a mover from createMover. For an entity in a world, use ${kind}.`,
    );
  const { world } = mover;
  const paths = Object.entries(values ?? {}).filter(([, value]) => value !== undefined);
  const from = options?.from as Bag | undefined;
  if (paths.length === 0)
    throw new KinemaError('INVALID_VALUE', `Expected properties to ${kind}, as in { alpha: 0 }.`);
  for (const path of [...paths.map(([path]) => path), ...Object.keys(from ?? {})]) {
    const value = valueAt(object, path.split('.'));
    if (!Number.isFinite(value))
      throw new KinemaError(
        'INVALID_VALUE',
        `The object's ${path} must be a number to ${kind} (got ${describeValue(value)}).`,
      );
  }
  const entity = mover.move(object);
  const plans = paths.map(([path, value]) => {
    const [component, field] = subjectOf(world, entity, object, path);
    const own = { ...options, from: from?.[path] === undefined ? undefined : { [field]: from[path] } };
    return planOf(kind, component, { [field]: value }, own);
  });
  return start(world, [entity], kind, plans, options);
}

/** `tween` for the number properties of a mover's object. The mover needs `tweens()`, and its `move(object)` gives the entity. */
export const tweenObject = <T extends Thing>(
  mover: Pick<Mover<NoInfer<T>>, 'world' | 'move'>,
  object: T,
  values: NoInfer<Properties<T>>,
  options: Omit<TweenOptions<NoInfer<Properties<T>>>, 'stagger'>,
): number => startOn('tween', mover as Mover<Thing>, object, values, options);

/** `spring` for the number properties of a mover's object. The mover needs `tweens()`. */
export const springObject = <T extends Thing>(
  mover: Pick<Mover<NoInfer<T>>, 'world' | 'move'>,
  object: T,
  values: NoInfer<Properties<T>>,
  options: Omit<SpringOptions<NoInfer<Properties<T>>>, 'stagger'> = {},
): number => startOn('spring', mover as Mover<Thing>, object, values, options);

function eachMirror(
  world: World,
  visit: (mirror: Mirror, owner: Bag, values: Float64Array, row: number) => void,
): void {
  world.view(Mirrored).each((entity, { object, mirrors }) => {
    for (const mirror of mirrors.values()) {
      const storage = world.storage(mirror.component);
      const owner = ownerOf(object, mirror.keys);
      if (owner && storage.rowOf(entity) >= 0)
        visit(mirror, owner, storage.columns.value, storage.rowOf(entity));
    }
  });
}

/** Takes up what the game has set since the last step. */
export const readObjects = (world: World): void =>
  eachMirror(world, (mirror, owner, values, row) => {
    const value = owner[mirror.keys.at(-1)!] as number;
    if (value !== mirror.seen && Number.isFinite(value)) values[row] = mirror.shown = mirror.seen = value;
  });

export const writeObjects = (world: World): void =>
  eachMirror(world, (mirror, owner, values, row) => {
    if (values[row] === mirror.shown) return;
    owner[mirror.keys.at(-1)!] = mirror.shown = values[row];
    // Read back, since an object may round what it is given.
    mirror.seen = owner[mirror.keys.at(-1)!] as number;
  });
