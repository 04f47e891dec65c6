import { defineKernel, type Columns } from '@kinema/ecs-core';
import { columns, wasm } from '../generated/facing';
import { scratchPoint } from '../maths/scratch';
import { findAngle, TAU, wrapAngle } from '../maths/trig';
import type { PositionColumns, VelocityColumns } from '../rows/position';
import { LEFT_OUT } from '../rows/row-map';
import type { Facing } from '../hierarchy/facing';
import type { LinkColumns } from '../hierarchy/parent';

type Own = Columns<typeof Facing.fields>;

/** The choices of `Facing.toward`. */
export const TOWARD_NOTHING = 0;
export const TOWARD_VELOCITY = 1;
export const TOWARD_TARGET = 2;

/** The rows that a pass turns: those with no parent that only spin, the others with no parent, or children that have none of their own. */
export const SPINNING_ROOTS = 0;
export const STEERED_ROOTS = 1;
export const LEAVES = 2;

/** What `turnRow` goes by. */
export class Turn {
  /** The way to face, or (0, 0) for none. */
  readonly way = scratchPoint();
  frameAngle = 0.5;
  dt = 0.5;
}

export function turnRow(own: Own, i: number, { way, frameAngle, dt }: Turn): void {
  const { angle } = own;
  if (dt > 0 && (way.x !== 0 || way.y !== 0)) {
    const along = own.toward[i] === TOWARD_VELOCITY;
    if (along && way.x === own.seenDx[i] && way.y === own.seenDy[i]) way.angle = own.heading[i];
    else findAngle(way);
    if (along) {
      own.seenDx[i] = way.x;
      own.seenDy[i] = way.y;
      own.heading[i] = way.angle;
    }
    const goal = way.angle + (along ? frameAngle : 0);
    const apart = goal - angle[i];
    const miss = Math.abs(apart) < 3 ? apart : apart - TAU * Math.round(apart / TAU);
    const reach = own.turnRate[i] * dt;
    angle[i] = Math.abs(miss) <= reach ? goal : angle[i] + (miss < 0 ? -reach : reach);
  } else {
    angle[i] += own.spin[i] * dt;
  }
  if (!(Math.abs(angle[i]) <= Math.PI)) angle[i] = wrapAngle(angle[i]);
}

/** The choices of `toward` that the rows have, as bits. */
function waysIn(count: number, { toward }: Own): number {
  let ways = 0;
  for (let i = 0; i < count; i++) ways |= 1 << toward[i];
  return ways;
}

// Working space, filled before each use.
const turn = /* @__PURE__ */ new Turn();

/** Turns the rows of one pass. The SIMD form lists in `todo` those that it leaves to this one, and returns how many. */
function face(
  from: number,
  count: number,
  pass: number,
  dt: number,
  scaled: boolean,
  linked: boolean,
  grouped: number,
  own: Own,
  { x, y }: PositionColumns,
  { dx, dy }: VelocityColumns,
  links: LinkColumns,
): number {
  const { toward, rate, reference, referentX, referentY, positionRow, linkRow } = own;
  const { way } = turn;
  for (let i = from; i < count; i++) {
    const link = linked ? linkRow[i] : -1;
    if (pass !== (link >= 0 ? LEAVES : toward[i] === TOWARD_NOTHING ? SPINNING_ROOTS : STEERED_ROOTS))
      continue;
    if (link >= 0 && links.positionRow[link] === LEFT_OUT) continue;
    const row = positionRow[i];
    way.x = way.y = 0;
    if (toward[i] === TOWARD_VELOCITY && row >= 0 && row < grouped) {
      way.x = dx[row];
      way.y = dy[row];
    } else if (toward[i] === TOWARD_TARGET && row >= 0 && referentX[reference[i]] < Infinity) {
      way.x = referentX[reference[i]] - x[row];
      way.y = referentY[reference[i]] - y[row];
    }
    turn.frameAngle = link < 0 ? 0 : links.frameAngle[link];
    turn.dt = scaled ? dt * rate[i] : dt;
    turnRow(own, i, turn);
  }
  return 0;
}

export const facingKernel = defineKernel({ wasm, columns, twin: { waysIn, face } });
