// What orbits and trails have in common: both ease an entity in from where it stands, and both are placed late, once
// the entity that they follow has its final position.
import {
  cached,
  f64,
  hidden,
  i32,
  scratch,
  type Columns,
  type Entity,
  type Storage,
  type World,
} from '@kinema/ecs-core';
import {
  driverFields,
  placeFollower,
  referenceFields,
  Velocity,
  type Body,
  type Point,
  fromFrameOf,
  hypot,
  Position,
  worldOffsetOf,
} from '@kinema/movement-core';

export const joiningFields = {
  ...driverFields(),
  /** How far it was from its place when it began to ease in, and the seconds since. */
  missX: hidden(f64()),
  missY: hidden(f64()),
  joined: hidden(f64()),
  /** The seconds that the driver was given in this tick, or -1 if it was not its turn. */
  turnTime: cached(f64(-1)),
  rate: scratch(f64(1)),
  /** Its row in `Position`, or -2 if it needs more than that to be placed. */
  plainRow: scratch(i32()),
  ...referenceFields(),
};

export type Places = Columns<typeof Position.fields>;
export type Speeds = Columns<typeof Velocity.fields>;

/** Pixels. Less than this is only the difference between two ways of finding the same place. */
export const ROUNDING = 0.01;

export type Joining = Storage<typeof joiningFields>['columns'] & { joinTime: Float64Array };

export const isDisturbed = ({ turn, shiftX, shiftY }: Body): boolean =>
  turn !== 'continue' || shiftX !== 0 || shiftY !== 0;

/** Puts an entity whose clock stands still back where the tick found it. */
export function putBack(own: Joining, i: number, { x, y }: Places, { dx, dy }: Speeds): void {
  const row = own.positionRow[i];
  x[row] = own.startX[i];
  y[row] = own.startY[i];
  dx[row] = own.startDx[i] + 0;
  dy[row] = own.startDy[i] + 0;
}

export function beginJoining(columns: Joining, row: number, from: Point, place: Point): void {
  columns.missX[row] = from.x - place.x;
  columns.missY[row] = from.y - place.y;
  columns.joined[row] = 0;
}

/** Adds what is left of the miss to a point, and how fast that shrinks to a velocity. */
export function addMiss(own: Joining, row: number, point: Point, velocity?: Point): void {
  if (own.joined[row] < own.joinTime[row]) addMissLeft(own, row, point, velocity);
}

function addMissLeft(
  { missX, missY, joined, joinTime }: Joining,
  row: number,
  point: Point,
  velocity?: Point,
): void {
  const t = joined[row] / joinTime[row];
  point.x += missX[row] * (1 - t * t * (3 - 2 * t));
  point.y += missY[row] * (1 - t * t * (3 - 2 * t));
  if (!velocity) return;
  velocity.x -= (missX[row] * 6 * t * (1 - t)) / joinTime[row];
  velocity.y -= (missY[row] * 6 * t * (1 - t)) / joinTime[row];
}

/** Writes the late result, and tells the driver's own fields, so that the next tick sees no teleport. */
export function settle(
  world: World,
  entity: Entity,
  columns: Joining,
  row: number,
  point: Point,
  velocity: Point,
): void {
  const velocities = world.storage(Velocity);
  const own = velocities.rowOf(entity);
  placeFollower(world, entity, point);
  columns.exactX[row] = point.x;
  columns.exactY[row] = point.y;
  if (own < 0) return;
  velocities.columns.dx[own] = columns.exactDx[row] = velocity.x + 0;
  velocities.columns.dy[own] = columns.exactDy[row] = velocity.y + 0;
}

/**
 * Once positions are final: moves a follower to another point in its frame, since what it follows was held back. The part
 * of its velocity that it has not made good goes too.
 */
export function correct(world: World, entity: Entity, columns: Joining, row: number, point: Point): void {
  const { exactX, exactY, exactDx, exactDy, turnTime } = columns;
  const positions = world.storage(Position);
  const own = positions.rowOf(entity);
  if (own < 0) return;
  const dx = exactDx[row] + (point.x - exactX[row]) / turnTime[row];
  const dy = exactDy[row] + (point.y - exactY[row]) / turnTime[row];
  // A correction that would speed it up is a teleport.
  if (own < positions.grouped && hypot(dx, dy) < hypot(exactDx[row], exactDy[row])) {
    world.storage(Velocity).columns.dx[own] = exactDx[row] = dx;
    world.storage(Velocity).columns.dy[own] = exactDy[row] = dy;
  }
  exactX[row] = point.x;
  exactY[row] = point.y;
  const at = fromFrameOf(world, entity, point);
  const offset = worldOffsetOf(world, entity);
  positions.columns.x[own] = at.x + offset.x;
  positions.columns.y[own] = at.y + offset.y;
}
