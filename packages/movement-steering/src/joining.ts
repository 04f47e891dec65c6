// What orbits and trails have in common: both ease an entity in from where it stands.
import { cached, f64, hidden, i32, scratch, type Columns, type Storage } from '@kinema/ecs-core';
import {
  driverFields,
  referenceFields,
  type Velocity,
  type Body,
  type Point,
  type Position,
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
