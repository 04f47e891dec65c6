import {
  KinemaError,
  type ComponentValue,
  type Entity,
  type Prefab,
  type Random,
  type World,
} from '@kinema/ecs-core';
import {
  advanceEntity,
  atan2,
  cos,
  Dice,
  Facing,
  findDirection,
  frameAngleOf,
  hypot,
  Parent,
  parentOf,
  Position,
  scratchPoint,
  sin,
  turnMotions,
  Velocity,
  worldPositionOf,
  worldVelocityOf,
  type Point,
} from '@kinema/movement-core';
import { Chained, Shot, type Volley } from './components';
import type { Pose } from './muzzle';
import { deflection } from './volley';

/** One volley or member that is due, as it was planned while its emitter was sure to be alive. */
export interface Order {
  readonly emitter: Entity;
  /** The emitters before this one, if it is itself a shot. */
  readonly lineage: readonly number[] | undefined;
  readonly prefab: Prefab;
  /** None for a member of a formation. */
  readonly volley: Volley | undefined;
  readonly target: Entity;
  /** The entity in whose frame it is to move, or 0. */
  readonly parent: Entity;
  /** Where the emitter and its muzzle were at the moment that it was due. */
  readonly origin: Point;
  readonly muzzle: Point;
  /** The direction in the world. Without one, it is that of the prefab's velocity. `turn` is added to either. */
  readonly angle: number | undefined;
  readonly turn: number;
  /** The world's seconds from the moment that it is due to the end of the tick. */
  readonly early: number;
  /** For what is random in the volley. */
  readonly seed: number;
  /** The direction that it was aimed in, if any. */
  readonly aim: number | undefined;
}

/** Where an entity was `early` seconds before the end of the tick, going by its velocity. */
function positionBefore(world: World, entity: Entity, early: number): Point {
  const [at, velocity] = [worldPositionOf(world, entity), worldVelocityOf(world, entity)];
  return { x: at.x - velocity.x * early, y: at.y - velocity.y * early };
}

export function lineageOf(world: World, emitter: Entity): number[] | undefined {
  const [shots, chained] = [world.storage(Shot), world.storage(Chained)];
  const row = shots.rowOf(emitter);
  return row < 0
    ? undefined
    : [shots.columns.emitter[row], ...(chained.columns.lineage[chained.rowOf(emitter)] ?? [])];
}

export const parentFor = (world: World, emitter: Entity, frame: Volley['frame']): Entity =>
  frame === 'world' ? 0 : frame === 'parent' ? parentOf(world, emitter) : emitter;

/** Plans a volley from a pose. `lastAim` serves if the target has gone. */
export function orderVolley(
  world: World,
  emitter: Entity,
  volley: Volley,
  target: Entity,
  pose: Pose,
  early: number,
  seed: number,
  turn = 0,
  lastAim?: number,
): Order {
  const [c, s] = [cos(pose.angle), sin(pose.angle)];
  const muzzle = {
    x: pose.x + volley.muzzleX * c - volley.muzzleY * s,
    y: pose.y + volley.muzzleX * s + volley.muzzleY * c,
  };
  let aim: number | undefined;
  if (volley.aim === 'facing') aim = pose.angle;
  else if (volley.aim === 'velocity') aim = atan2(pose.dy, pose.dx) + frameAngleOf(world, emitter);
  else if (volley.aim === 'target' && target) {
    const goal = world.has(target, Position) ? positionBefore(world, target, early) : undefined;
    aim = goal ? atan2(goal.y - muzzle.y, goal.x - muzzle.x) : lastAim;
  }
  const angle = aim === undefined ? volley.angle : aim + (volley.angle ?? 0);
  const { prefab, frame } = volley;
  return {
    emitter,
    lineage: lineageOf(world, emitter),
    prefab,
    volley,
    target,
    parent: parentFor(world, emitter, frame),
    origin: pose,
    muzzle,
    angle,
    turn,
    early,
    seed,
    aim,
  };
}

// Working space, filled before each use.
const way = scratchPoint();

/** Turns a new shot, and returns its direction. Its velocity is left alone if nothing asks for a change. */
function direct(
  world: World,
  shot: Entity,
  { angle, turn }: Order,
  volley: Volley,
  index: number,
  random: Random,
): number {
  const velocities = world.storage(Velocity);
  const row = velocities.rowOf(shot);
  const dx = row < 0 ? 0 : velocities.columns.dx[row];
  const dy = row < 0 ? 0 : velocities.columns.dy[row];
  const bend = turn + deflection(volley, index, random);
  const heading = (angle ?? atan2(dy, dx)) + bend;
  if (volley.turnMotions) turnMotions(world, shot, heading - atan2(dy, dx));
  if (angle === undefined && bend === 0 && volley.speed === undefined && volley.speedSpread === 0)
    return heading;
  const speed =
    (volley.speed ?? hypot(dx, dy)) +
    (volley.speedSpread && random.range(-volley.speedSpread, volley.speedSpread));
  way.angle = heading;
  findDirection(way);
  const velocity = { dx: speed * way.x + 0, dy: speed * way.y + 0 };
  if (row < 0) world.add(shot, Velocity(velocity));
  else world.set(shot, Velocity, velocity);
  if (world.has(shot, Facing)) world.set(shot, Facing, { angle: heading });
  return heading;
}

/** The prefab's values that have an empty `target`, with the emitter's put in. */
function withTarget({ values, source }: Prefab, target: Entity): ComponentValue[] {
  return values.flatMap(({ component }) => {
    const fields = (source as Record<string, { target?: unknown }>)[component.name];
    const wants = component.fields.target?.type === 'entity' && !fields.target;
    return wants ? (component as unknown as (values: object) => ComponentValue)({ ...fields, target }) : [];
  });
}

/** Spawns an order's entities where they would be now, had they been spawned when they were due. */
export function launch(world: World, order: Order): Entity[] {
  const { emitter, lineage, prefab, volley, early } = order;
  const parent = world.isAlive(order.parent) ? order.parent : 0;
  // Something that moves in a frame is carried by that frame for the rest of the tick too.
  const now = worldPositionOf(world, parent);
  const then = parent === emitter ? order.origin : positionBefore(world, parent, early);
  const at = { x: order.muzzle.x + (now.x - then.x), y: order.muzzle.y + (now.y - then.y) };
  const values = order.target === 0 ? [Position(at)] : [Position(at), ...withTarget(prefab, order.target)];
  if (volley || lineage) values.push(Shot({ emitter }));
  if (lineage) values.push(Chained());
  if (parent)
    values.push(Parent({ entity: parent, onParentDeath: parent === emitter ? 'release' : 'destroy' }));
  const chained = world.storage(Chained);
  const shots: Entity[] = [];
  const dice = new Dice();
  dice.seed = order.seed;
  const send = (shot: Entity, index: number): void => {
    if (!world.isAlive(shot)) return;
    if (lineage) chained.columns.lineage[chained.rowOf(shot)].push(...lineage);
    const heading = volley ? direct(world, shot, order, volley, index, dice) : 0;
    if (volley?.radius)
      world.set(shot, Position, {
        x: at.x + volley.radius * cos(heading),
        y: at.y + volley.radius * sin(heading),
      });
    shots.push(shot);
    try {
      advanceEntity(world, shot, early);
    } catch (error) {
      // Kinema's own errors stop the gun. Any other is one shot's, and the rest still fly.
      if (error instanceof KinemaError) throw error;
      world.deferError(error);
    }
  };
  if (volley && volley.count > 1) world.spawnMany(prefab, volley.count, ...values, send);
  else send(world.spawn(prefab, ...values), 0);
  return shots;
}
