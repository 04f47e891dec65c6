// The entities that do not fly straight. Each is moved by the pass over one of its components, its lead: `Polar`,
// `Acceleration`, `Drag` or `SpeedLimit`, whichever it has first. A pass writes `Velocity`, and leaves the new position
// in the lead's `next…` columns. The SIMD form of a pass lists in `todo` the rows that it leaves to this one.
import { defineKernel, type Columns } from '@kinema/ecs-core';
import type { Position, Velocity } from '@kinema/movement-core';
import { Flight, fly, LONGEST_STEP } from './ballistic';
import type { Acceleration, curvingFields, Drag, Polar, SpeedLimit } from './components';
import { columns, wasm } from './generated/curve';
import { flyPolar } from './polar';

/** The bits of `kinds`, which says what other components a pass's entities may have; and the values of `lead`. */
export const PUSHED = 1;
export const DRAGGED = 2;
export const LIMITED = 4;

export type Lead = Columns<typeof curvingFields>;
type Pushes = Columns<typeof Acceleration.fields>;
type Drags = Columns<typeof Drag.fields>;
type Limits = Columns<typeof SpeedLimit.fields>;
type Places = Columns<typeof Position.fields>;
type Speeds = Columns<typeof Velocity.fields>;

// Working space, filled before each use.
const flight = /* @__PURE__ */ new Flight();

/** Lists the rows of `Drag` whose `reach` and `area` are for another rate or another length of step. */
function findStaleDrags(
  count: number,
  dt: number,
  scaled: boolean,
  { rate, clockRate, seenRate, seenSeconds, todo }: Drags,
): number {
  let left = 0;
  for (let i = 0; i < count; i++) {
    if (rate[i] !== seenRate[i] || Math.min(scaled ? dt * clockRate[i] : dt, LONGEST_STEP) !== seenSeconds[i])
      todo[left++] = i;
  }
  return left;
}

function flyAny(
  from: number,
  count: number,
  dt: number,
  scaled: boolean,
  kinds: number,
  lead: number,
  grouped: number,
  own: Lead,
  pushes: Pushes,
  drags: Drags,
  limits: Limits,
  { x, y }: Places,
  { dx, dy }: Speeds,
): number {
  const { clockRate, positionRow, pushRow, dragRow, limitRow, nextRow, nextX, nextY } = own;
  for (let i = from; i < count; i++) {
    const row = positionRow[i];
    flight.dt = Math.min(scaled ? dt * clockRate[i] : dt, LONGEST_STEP);
    nextRow[i] = row < 0 || row >= grouped || flight.dt === 0 ? -1 : row;
    if (nextRow[i] < 0) continue;
    const pushed = lead === PUSHED ? i : kinds & PUSHED ? pushRow[i] : -1;
    const dragged = lead === DRAGGED ? i : kinds & DRAGGED ? dragRow[i] : -1;
    const limited = lead === LIMITED ? i : kinds & LIMITED ? limitRow[i] : -1;
    flight.x = x[row];
    flight.y = y[row];
    flight.dx = dx[row];
    flight.dy = dy[row];
    flight.ax = pushed < 0 ? 0 : pushes.ax[pushed];
    flight.ay = pushed < 0 ? 0 : pushes.ay[pushed];
    flight.drag = dragged < 0 ? 0 : drags.rate[dragged];
    flight.limit = limited < 0 ? Infinity : limits.speed[limited];
    if (dragged >= 0) flight.recall(drags, dragged);
    if (lead === 0) flyPolar(own as Columns<typeof Polar.fields>, i, flight);
    else fly(flight);
    nextX[i] = flight.x;
    nextY[i] = flight.y;
    dx[row] = flight.dx;
    dy[row] = flight.dy;
  }
  return 0;
}

/** Writes the new positions, once every entity has been moved in a straight line. */
function arrive(count: number, { nextRow, nextX, nextY }: Lead, { x, y }: Places): void {
  for (let i = 0; i < count; i++) {
    if (nextRow[i] < 0) continue;
    x[nextRow[i]] = nextX[i];
    y[nextRow[i]] = nextY[i];
  }
}

/** Moves those of the first `count` rows in `todo` that slide along their limit, and keeps the rest listed. This form has listed none. */
const slideRows: (
  count: number,
  dt: number,
  scaled: boolean,
  kinds: number,
  own: Pushes,
  limits: Limits,
  at: Places,
  speed: Speeds,
) => number = (count) => count;

export const curveKernel = defineKernel({
  wasm,
  columns,
  twin: {
    findStaleDrags,
    arrive,
    flyRows: flyAny,
    /** The same for `Polar`, whose `lead` is 0. */
    turnRows: flyAny,
    slideRows,
  },
});
