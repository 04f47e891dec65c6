import { cached, f64, type Entity, type Field, type World } from '@kinema/ecs-core';
import { Facing, hypot, Position, Velocity, wrapAngle } from '@kinema/movement-core';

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
    angle: faces < 0 ? 0 : facings.columns.angle[faces],
  };
}

/** Pixels. An emitter that goes this much further in a tick than its velocity says has been teleported. */
const JUMP = 32;

/**
 * The pose at `share` of a tick of `dt` seconds. The straight line between its ends is bent by what the two velocities
 * show: a steady acceleration, or one corner. That is exact for lines, falls and scripted moves, and close on curves.
 * `alone` says that no parent or offset moves the emitter, so that its velocity must account for its way.
 */
export function poseDuring(
  start: StartColumns,
  row: number,
  end: Pose,
  share: number,
  dt: number,
  alone: boolean,
): Pose {
  const [wayX, wayY] = [end.x - start.startX[row], end.y - start.startY[row]];
  const [lostX, lostY] = [start.startDx[row] - end.dx, start.startDy[row] - end.dy];
  const [extraX, extraY] = [wayX / dt - end.dx, wayY / dt - end.dy];
  const speed = Math.max(hypot(start.startDx[row], start.startDy[row]), hypot(end.dx, end.dy));
  if (alone && hypot(wayX, wayY) > speed * dt + JUMP) {
    // It was never on the line between. When it jumped is not known, so the nearer end of the tick stands for it.
    const [from, seconds] =
      share < 0.5
        ? [
            {
              x: start.startX[row],
              y: start.startY[row],
              dx: start.startDx[row],
              dy: start.startDy[row],
              angle: start.startAngle[row],
            },
            share * dt,
          ]
        : [end, (share - 1) * dt];
    return { ...from, x: from.x + from.dx * seconds, y: from.y + from.dy * seconds };
  }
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
