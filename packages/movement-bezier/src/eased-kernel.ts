import { defineKernel, type Columns } from '@kinema/ecs-core';
import {
  DriverStatus,
  ease,
  easeSlope,
  TIME_EPSILON,
  type Position,
  type Velocity,
} from '@kinema/movement-core';
import type { BezierPath } from './bezier-path';
import { columns, wasm } from './generated/eased';
import { trackOf } from './placing';
import type { Sample } from './table';

// Working space, filled before each use.
const point: Sample = { x: 0.5, y: 0.5, dx: 0.5, dy: 0.5 };

/**
 * Gives their turns to the listed rows that have an easing and are well on their way, with no marker near, up to the
 * first that is not. Returns that one's index. `marked` is false if no path in `tables` has a marker.
 */
function followEased(
  from: number,
  to: number,
  dt: number,
  scaled: boolean,
  _marked: boolean,
  grouped: number,
  _tables: Float64Array,
  own: Columns<typeof BezierPath.fields>,
  { x, y }: Columns<typeof Position.fields>,
  { dx, dy }: Columns<typeof Velocity.fields>,
): number {
  const {
    ease: easings,
    relative,
    anchored,
    returning,
    progress,
    pace,
    limit,
    xx,
    xy,
    yx,
    yy,
    originX,
    originY,
  } = own;
  const { status, exactX, exactY, exactDx, exactDy, startX, startY, rate, positionRow, todo } = own;
  for (let k = from; k < to; k++) {
    const i = todo[k];
    const row = positionRow[i];
    const seconds = scaled ? dt * rate[i] : dt;
    const next = progress[i] + pace[i] * seconds;
    const remaining = returning[i] ? progress[i] : 1 - progress[i];
    if (status[i] !== DriverStatus.running || row < 0 || row >= grouped || seconds === 0 || easings[i] === 0)
      return k;
    if (!(remaining > Math.abs(pace[i]) * (seconds + 2 * TIME_EPSILON) * 1.000001)) return k;
    if (
      anchored[i] ? Math.fround(exactX[i]) !== startX[i] || Math.fround(exactY[i]) !== startY[i] : relative[i]
    )
      return k;
    const track = trackOf(own.path[i], own.constantSpeed[i] === 1);
    if (track.markers.length > 0) {
      const before = ease(easings[i], progress[i] + pace[i] * TIME_EPSILON);
      const after = ease(easings[i], next + pace[i] * TIME_EPSILON);
      for (const at of track.markers)
        if (at >= Math.min(before, after) && at <= Math.max(before, after)) return k;
    }
    track.sample(ease(easings[i], next), point);
    const speed = pace[i] * easeSlope(easings[i], next);
    progress[i] = limit[i] = next;
    x[row] = exactX[i] = xx[i] * point.x + yx[i] * point.y + originX[i];
    y[row] = exactY[i] = xy[i] * point.x + yy[i] * point.y + originY[i];
    dx[row] = (exactDx[i] = (xx[i] * point.dx + yx[i] * point.dy) * speed) + 0;
    dy[row] = (exactDy[i] = (xy[i] * point.dx + yy[i] * point.dy) * speed) + 0;
  }
  return to;
}

export const easedKernel = defineKernel({ wasm, columns, twin: { followEased } });
