// A wave with no `angle` lies across its entity's velocity. Where that turns sharply, the wave swings round instead of jumping.
import type { World } from '@kinema/ecs-core';
import { cos, sin, TAU, Velocity } from '@kinema/movement-core';
import { Wave } from './wave';

/** Radians a second at which every wave may swing. The kernel lists a row from a little less, so that its rounding decides nothing. */
const SLOWEST_SWING = TAU;
export const LISTED_SWING = 6;

/** Pixels a second at which a crest may swing, if that is faster. It may also go at twice its entity's speed, and so keeps up on any curve that is not much tighter than the wave is high. */
const CREST_SPEED = 240;

/** Seconds. A BulletML bullet rests for its first beat, and a little more can pass before the next tick. */
const FIRST_REST = 0.035;

/** Whether a wave has only just left its centre, and still has the normal that it was given for want of a direction. */
function isUndirected(world: World, row: number, height: number): boolean {
  const { normalX, normalY, turns, frequency, sum } = world.storage(Wave).columns;
  const young = Math.min(turns[row], 1 - turns[row]) * TAU <= Math.abs(frequency[row]) * FIRST_REST;
  return Object.is(normalX[row], 0) && normalY[row] === 1 && young && Math.abs(sum[row]) <= height / 2;
}

/** Turns a row's normal toward the one across its velocity, as far as it may in some seconds. */
export function swing(world: World, row: number, seconds: number): void {
  const f = Math.fround;
  const { normalX, normalY, positionRow, amplitude, amplitude2, amplitude3, amplitude4 } =
    world.storage(Wave).columns;
  const dx = world.storage(Velocity).columns.dx[positionRow[row]];
  const dy = world.storage(Velocity).columns.dy[positionRow[row]];
  const speed = f(Math.sqrt(f(f(dx * dx) + f(dy * dy))));
  const [x, y, lastX, lastY] = [f(-dy / speed), f(dx / speed), normalX[row], normalY[row]];
  const height =
    Math.abs(amplitude[row]) +
    Math.abs(amplitude2[row]) +
    Math.abs(amplitude3[row]) +
    Math.abs(amplitude4[row]);
  const most = seconds && Math.max(SLOWEST_SWING, Math.max(CREST_SPEED, 2 * speed) / height) * seconds;
  const arrives =
    (x - lastX) * (x - lastX) + (y - lastY) * (y - lastY) <= most * most ||
    most >= 2 ||
    (seconds > 0 && isUndirected(world, row, height));
  const angle = lastX * y - lastY * x < 0 ? -most : most;
  normalX[row] = arrives ? x : lastX * cos(angle) - lastY * sin(angle);
  normalY[row] = arrives ? y : lastX * sin(angle) + lastY * cos(angle);
}
