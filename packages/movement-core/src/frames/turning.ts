import { findAngle, TAU, wrapAngle } from '../maths/trig';
import type { WorldFrames } from './frames';
import { scratchPoint } from '../maths/scratch';

const [TOWARD_NOTHING, TOWARD_VELOCITY, TOWARD_TARGET] = [0, 1, 2];

// Working space, filled before each use.
const point = scratchPoint();

export const isSteered = ({ facings }: WorldFrames, row: number): boolean =>
  facings.columns.toward[row] !== TOWARD_NOTHING;

/** Notes where a row's target is, at a moment when every world position can be known. */
export function findTarget(frames: WorldFrames, row: number): void {
  const { toward, target, targetX, targetY } = frames.facings.columns;
  if (toward[row] !== TOWARD_TARGET) return;
  targetX[row] =
    frames.positions.rowOf(target[row]) < 0 ? Infinity : frames.worldPosition(target[row], point).x;
  targetY[row] = point.y;
}

/** Turns one row of `Facing`, whose entity has been placed. */
export function face(
  { facings, positions, velocities }: WorldFrames,
  row: number,
  { frameAngle, dt }: { frameAngle: number; dt: number },
): void {
  const { angle, spin, turnRate, toward, targetX, targetY } = facings.columns;
  const position = positions.rowOfSlot(facings.slots[row]);
  point.x = point.y = 0;
  if (toward[row] === TOWARD_VELOCITY && position >= 0 && position < positions.grouped) {
    point.x = velocities.columns.dx[position];
    point.y = velocities.columns.dy[position];
  } else if (toward[row] === TOWARD_TARGET && position >= 0 && targetX[row] < Infinity) {
    point.x = targetX[row] - positions.columns.x[position];
    point.y = targetY[row] - positions.columns.y[position];
  }
  if (dt > 0 && (point.x !== 0 || point.y !== 0)) {
    findAngle(point);
    const goal = point.angle + (toward[row] === TOWARD_VELOCITY ? frameAngle : 0);
    const miss = goal - angle[row] - TAU * Math.round((goal - angle[row]) / TAU);
    const reach = turnRate[row] * dt;
    angle[row] = Math.abs(miss) <= reach ? goal : angle[row] + (miss < 0 ? -reach : reach);
  } else {
    angle[row] += spin[row] * dt;
  }
  if (!(Math.abs(angle[row]) <= Math.PI)) angle[row] = wrapAngle(angle[row]);
}
