import { cached, f64, type Entity, type Field, type World } from '@kinema/ecs-core';
import { Facing, Position, Velocity, worldAngleOf, wrapAngle, type Point } from '@kinema/movement-core';

/** Where an emitter is and which way it faces and moves, at one moment. */
export interface Pose {
  x: number;
  y: number;
  dx: number;
  dy: number;
  angle: number;
}

type StartName = 'startX' | 'startY' | 'startDx' | 'startDy' | 'startAngle';
export type StartColumns = Record<StartName, Float64Array>;

/** The pose when the tick began. An infinite `startX` means that the emitter was added since. */
export const startFields: Record<StartName, Field<number, Float64Array, 'cached'>> = {
  startX: cached(f64(Infinity)),
  startY: cached(f64()),
  startDx: cached(f64()),
  startDy: cached(f64()),
  startAngle: cached(f64()),
};

export function poseOf(world: World, entity: Entity): Pose {
  const [positions, velocities, facings] = [
    world.storage(Position),
    world.storage(Velocity),
    world.storage(Facing),
  ];
  const [at, moves, faces] = [positions.rowOf(entity), velocities.rowOf(entity), facings.rowOf(entity)];
  return {
    x: at < 0 ? 0 : positions.columns.x[at],
    y: at < 0 ? 0 : positions.columns.y[at],
    dx: moves < 0 ? 0 : velocities.columns.dx[moves],
    dy: moves < 0 ? 0 : velocities.columns.dy[moves],
    angle: faces < 0 ? worldAngleOf(world, entity) : facings.columns.angle[faces],
  };
}

/**
 * The pose at `share` of a tick of `dt` seconds in which the emitter has jumped. When it did is not known, so the nearer end
 * of the tick stands for it. `carried` is the velocity in the world of one that has a parent.
 */
export function poseBesideJump(
  start: StartColumns,
  row: number,
  end: Pose,
  share: number,
  dt: number,
  carried: Point | undefined,
): Pose {
  const { startX, startY, startDx, startDy, startAngle } = start;
  const first = {
    x: startX[row],
    y: startY[row],
    dx: startDx[row],
    dy: startDy[row],
    angle: startAngle[row],
  };
  const [from, seconds] = share < 0.5 ? [first, share * dt] : [end, (share - 1) * dt];
  return {
    ...from,
    x: from.x + (carried?.x ?? from.dx) * seconds,
    y: from.y + (carried?.y ?? from.dy) * seconds,
  };
}

/**
 * The pose at `share` of a tick of `dt` seconds. The straight line between its ends is bent by what the two velocities
 * show: a steady acceleration, or one corner. That is exact for lines, falls and scripted moves, and close on curves.
 */
export function poseDuring(start: StartColumns, row: number, end: Pose, share: number, dt: number): Pose {
  const [wayX, wayY] = [end.x - start.startX[row], end.y - start.startY[row]];
  const [lostX, lostY] = [start.startDx[row] - end.dx, start.startDy[row] - end.dy];
  const [extraX, extraY] = [wayX / dt - end.dx, wayY / dt - end.dy];
  const lost = lostX * lostX + lostY * lostY;
  // The share of the tick that was flown at the first velocity, if the way is explained by the two at all.
  const first = (extraX * lostX + extraY * lostY) / lost;
  const explained = first >= 0 && first <= 1 && Math.abs(extraX * lostY - extraY * lostX) < 0.1 * lost;
  const steady = Math.abs(first - 0.5) < 0.02;
  const bend = !explained ? 0 : steady ? (share * (1 - share)) / 2 : Math.min(share, first) - share * first;
  const kept = explained && !steady ? Number(share < first) : 1 - share;
  return {
    x: start.startX[row] + wayX * share + lostX * bend * dt,
    y: start.startY[row] + wayY * share + lostY * bend * dt,
    dx: end.dx + lostX * kept,
    dy: end.dy + lostY * kept,
    angle: start.startAngle[row] + wrapAngle(end.angle - start.startAngle[row]) * share,
  };
}
