import {
  checkField,
  checkOptions,
  describeValue,
  entity,
  f32,
  f64,
  KinemaError,
  required,
  slotOf,
  text,
  u32,
  type Entity,
  type Field,
  type World,
} from '@kinema/ecs-core';
import { atan2, cos, sin, type Point } from '@kinema/movement-core';
import { Collider, faultInNames, faultInSize } from '../collider';
import { Poses } from '../shapes/poses';
import { Shape } from '../shapes/shape';
import { askFrom, type Hit } from './asking';

/** Which colliders a query looks at. */
export interface QueryFilter {
  /** Their layers, parted by spaces. Left out, any. */
  layer?: string;
  /** One entity to pass over with its children, such as the one that asks. */
  except?: Entity;
}

/** A shape for a query, with the sizes of a `Collider`. With none of them, it is a point. */
export interface QueryShape {
  shape?: 'circle' | 'box' | 'capsule';
  /** Pixels. */
  radius?: number;
  /** Pixels. */
  width?: number;
  /** Pixels. */
  height?: number;
  /** Radians by which it is turned. */
  angle?: number;
}

/** The options of `nearest`. */
export interface NearestQuery extends Readonly<Point>, QueryFilter {
  /** The most pixels from the point to a collider's outline. Left out, any. */
  within?: number;
}

/** A collider as a rectangle with rounded corners, in pixels and radians. A circle's `radius` is half its `width`, and a box's is 0. */
export interface Outline extends Readonly<Point> {
  readonly angle: number;
  readonly width: number;
  readonly height: number;
  readonly radius: number;
}

type Form = readonly [names: readonly string[], fields: readonly Field[]];

const formOf = (fields: Record<string, Field>): Form => [Object.keys(fields), Object.values(fields)];

const point = { x: required(f32()), y: required(f32()) };
const filter = { layer: text(), except: entity() };
const { shape: kind, radius, width, height } = Collider.fields;
const shape = { shape: kind, radius, width, height, angle: f64() };
const within = f64(Infinity, { min: 0 });
const forms = {
  point: formOf(point),
  overlapping: formOf({ ...point, ...shape, ...filter }),
  nearest: formOf({ ...point, within, ...filter }),
  kNearest: formOf({ ...point, within, ...filter, count: required(u32()) }),
  raycast: formOf(filter),
  shapeCast: formOf({ ...shape, ...filter }),
};

function refuse(owner: string, path: string, problem: string): never {
  throw new KinemaError('INVALID_VALUE', `${owner}: ${path} ${problem}.`);
}

function checkValues(owner: string, given: object, [names, fields]: Form, prefix = ''): void {
  for (let i = 0; i < names.length; i++) {
    const value = (given as Record<string, unknown> | undefined)?.[names[i]];
    const problem = checkField(fields[i], value);
    if (problem) refuse(owner, prefix + names[i], problem);
  }
}

function check(owner: Exclude<keyof typeof forms, 'point'>, query: QueryFilter, surplus?: unknown): void {
  if (typeof query !== 'object' || !query)
    refuse(owner, 'its options', `must be an object (got ${describeValue(query)})`);
  if (surplus !== undefined)
    refuse(owner, 'the place and the options', 'go in one object, as in { x, y, layer }');
  if (owner === 'overlapping' && 'within' in query)
    refuse(owner, 'within', 'is an option of nearest. Give a radius');
  checkOptions(owner, query, forms[owner][0]);
  checkValues(owner, query, forms[owner]);
  const fault = query.layer && faultInNames('layer', query.layer);
  if (fault) refuse(owner, fault.path, fault.message);
}

function size(
  owner: string,
  out: Shape,
  { shape = 'circle', radius = 0, width = 0, height = 0, angle = 0 }: QueryShape,
): void {
  const fault =
    shape !== 'circle' || radius === 0 ? faultInSize({ shape, radius, width, height }) : undefined;
  if (fault) refuse(owner, fault.path, fault.message);
  out.radius = radius;
  out.halfX = width / 2;
  out.halfY = height / 2;
  out.become(kind.choices!.indexOf(shape));
  if (angle === 0) return;
  out.cos = cos(angle);
  out.sin = sin(angle);
}

/** The entities whose colliders touch a shape at a point, in order of their handles. */
export function overlapping(
  world: World,
  query: Readonly<Point> & QueryShape & QueryFilter,
  surplus?: never,
): Entity[] {
  check('overlapping', query, surplus);
  const asking = askFrom(world, query, query.layer, query.except ?? 0);
  size('overlapping', asking.way.end, query);
  return asking.overlapping();
}

/** The entity whose collider's outline is nearest to a point, or 0. Of two as near, the one with the nearer centre wins, and then the lower handle. */
export function nearest(world: World, query: NearestQuery, surplus?: never): Entity {
  check('nearest', query, surplus);
  return askFrom(world, query, query.layer, query.except ?? 0).nearest(1, query.within ?? Infinity)[0] ?? 0;
}

/** Like `nearest`, for up to `count` entities, the nearest first. */
export function kNearest(world: World, query: NearestQuery & { count: number }, surplus?: never): Entity[] {
  check('kNearest', query, surplus);
  if (query.count === 0) return [];
  return askFrom(world, query, query.layer, query.except ?? 0).nearest(query.count, query.within ?? Infinity);
}

function cast(
  owner: 'raycast' | 'shapeCast',
  world: World,
  from: Point,
  to: Point,
  options: QueryShape & QueryFilter,
): Hit | undefined {
  for (const end of [from, to])
    if (typeof end !== 'object' || !end)
      refuse(owner, 'each end', `must be a point (got ${describeValue(end)})`);
  checkValues(owner, from, forms.point, 'from.');
  checkValues(owner, to, forms.point, 'to.');
  check(owner, options);
  const asking = askFrom(world, to, options.layer, options.except ?? 0);
  const { way } = asking;
  size(owner, way.end, options);
  way.stand();
  way.fromX = from.x;
  way.fromY = from.y;
  way.byX = to.x - from.x;
  way.byY = to.y - from.y;
  return asking.cast();
}

/** The first collider on the line from one point to another, if any. A ray that begins inside one meets it there. */
export const raycast = (
  world: World,
  from: Readonly<Point>,
  to: Readonly<Point>,
  options: QueryFilter = {},
): Hit | undefined => cast('raycast', world, from, to, options);

/** Like `raycast`, for a shape whose centre goes from one point to another. */
export const shapeCast = (
  world: World,
  from: Readonly<Point>,
  to: Readonly<Point>,
  options: QueryShape & QueryFilter = {},
): Hit | undefined => cast('shapeCast', world, from, to, options);

// Working space, filled before each use.
const drawn = new Shape();

/** Where an entity's collider is in the world, for drawing it. It is `undefined` for one that has none, or no `Position`. */
export function outlineOf(world: World, entity: Entity): Outline | undefined {
  if (!world.isAlive(entity) || !world.cache(Poses).shapeOf(slotOf(entity), drawn)) return undefined;
  const { x, y, halfX, halfY, radius } = drawn;
  return {
    x,
    y,
    angle: atan2(drawn.sin, drawn.cos),
    width: 2 * (halfX + radius),
    height: 2 * (halfY + radius),
    radius,
  };
}
