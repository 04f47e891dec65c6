// A driver's `exact…` and `start…` columns tell a teleport from the driver's own work. A turn keeps them true, and so must
// a kernel that stands in for turns. Any other code that moves a driven entity says so by these calls.
import type { Columns } from '@kinema/ecs-core';
import type { Point } from '../rows/position';
import type { DriverFields } from './driver';

/** Says where a driver has put a row's entity outside its turn, and at what velocity, so that the next turn sees no teleport. */
export function noteDriven(
  columns: Columns<DriverFields>,
  row: number,
  place: Point,
  velocity?: Point,
): void {
  columns.exactX[row] = place.x;
  columns.exactY[row] = place.y;
  if (!velocity) return;
  columns.exactDx[row] = velocity.x;
  columns.exactDy[row] = velocity.y;
}

/** Says where a row began this tick, and at what velocity, if that was not recorded because of `awake` or `relative`. */
export function noteStart(columns: Columns<DriverFields>, row: number, place: Point, velocity?: Point): void {
  columns.startX[row] = place.x;
  columns.startY[row] = place.y;
  if (!velocity) return;
  columns.startDx[row] = velocity.x;
  columns.startDy[row] = velocity.y;
}

/** Tells a row that a push has taken its entity between two positions beneath, so that its next turn sees no shift. */
export function notePushed(
  { exactX, exactY }: Columns<DriverFields>,
  row: number,
  from: Readonly<Point>,
  to: Readonly<Point>,
): void {
  if (Math.fround(exactX[row]) === from.x) exactX[row] = to.x;
  if (Math.fround(exactY[row]) === from.y) exactY[row] = to.y;
}
