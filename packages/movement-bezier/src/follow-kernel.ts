import { defineKernel } from '@kinema/ecs-core';
import { DriverStatus, TIME_EPSILON } from '@kinema/movement-core';
import { AS_DRAWN, RELATIVE } from './bezier-path';
import { wasm } from './generated/follow';
import { sample } from './table';

/**
 * Moves every row that is well on its way, with no event due. It lists the others in `todo`, untouched, and returns
 * how many those are.
 */
function follow(
  count: number,
  dt: number,
  scaled: boolean,
  rate: Float64Array,
  status: Uint32Array,
  progress: Float64Array,
  pace: Float64Array,
  limit: Float64Array,
  tables: Float64Array,
  table: Int32Array,
  // Where the SIMD form last found each row's piece. It only spares a search.
  _hint: Int32Array,
  placing: Uint32Array,
  xx: Float64Array,
  xy: Float64Array,
  yx: Float64Array,
  yy: Float64Array,
  originX: Float64Array,
  originY: Float64Array,
  startX: Float32Array,
  startY: Float32Array,
  exactX: Float64Array,
  exactY: Float64Array,
  rows: Int32Array,
  grouped: number,
  x: Float32Array,
  y: Float32Array,
  dx: Float32Array,
  dy: Float32Array,
  todo: Int32Array,
): number {
  const point = { x: 0.5, y: 0.5, dx: 0.5, dy: 0.5 };
  let left = 0;
  for (let i = 0; i < count; i++) {
    const row = rows[i];
    const speed = pace[i];
    const u = progress[i] + speed * (scaled ? dt * rate[i] : dt);
    const teleported =
      placing[i] === RELATIVE &&
      (Math.fround(exactX[i]) !== startX[i] || Math.fround(exactY[i]) !== startY[i]);
    const clear = (limit[i] - (u + speed * TIME_EPSILON)) * speed > 0 && u >= 0 && u <= 1;
    if (!clear || teleported || row < 0 || row >= grouped || status[i] !== DriverStatus.running) {
      todo[left++] = i;
      continue;
    }
    progress[i] = u;
    sample(tables, table[i], u, point);
    if (placing[i] === AS_DRAWN) {
      x[row] = point.x;
      y[row] = point.y;
      dx[row] = point.dx * speed;
      dy[row] = point.dy * speed;
    } else {
      x[row] = exactX[i] = xx[i] * point.x + yx[i] * point.y + originX[i];
      y[row] = exactY[i] = xy[i] * point.x + yy[i] * point.y + originY[i];
      dx[row] = (xx[i] * point.dx + yx[i] * point.dy) * speed;
      dy[row] = (xy[i] * point.dx + yy[i] * point.dy) * speed;
    }
  }
  return left;
}

export const followKernel = defineKernel({ wasm, twin: { follow } });
