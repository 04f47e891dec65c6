// Sums up each bird's neighbours into a pull on its direction.
import { defineKernel, type Columns } from '@kinema/ecs-core';
import type { Velocity } from '@kinema/movement-core';
import { columns, wasm } from '../generated/flock';
import type { Flock } from './flock';

/** The numbers of a bird, in twos: its velocity; the sums of the ways to its neighbours, of their velocities and of its shying; its team and their count. */
export const BIRD = 10;
const [TO, WITH, FROM, TEAM, COUNT] = [2, 4, 6, 8, 9];
/** With this, equal strengths keep birds about a third of their radius apart. */
const SHYNESS = 16;

// prettier-ignore
function pull(
  count: number, length: number, discs: Float64Array, owners: Int32Array, pairs: Int32Array, birds: Float64Array,
  own: Columns<typeof Flock.fields>, { dx, dy }: Columns<typeof Velocity.fields>,
): void {
  birds.fill(0, 0, BIRD * count);
  for (let disc = 0; disc < count; disc++) {
    birds[BIRD * disc] = dx[own.positionRow[owners[disc]]];
    birds[BIRD * disc + 1] = dy[own.positionRow[owners[disc]]];
    birds[BIRD * disc + TEAM] = own.team[owners[disc]];
  }
  for (let k = 0; k < length; k += 2) {
    const first = 3 * pairs[k], second = 3 * pairs[k + 1];
    const a = BIRD * pairs[k], b = BIRD * pairs[k + 1];
    if (birds[a + TEAM] !== birds[b + TEAM]) continue;
    const x = discs[second] - discs[first], y = discs[second + 1] - discs[first + 1];
    // It shies only from those within half its radius. The form has no branch, and no root.
    const near = (discs[first + 2] + discs[second + 2]) / 2;
    const square = x * x + y * y;
    const depth = near * near - square;
    const shy = (depth + Math.abs(depth)) / (near * (40 * square + near * near));
    for (let axis = 0; axis < 2; axis++) {
      const way = axis ? y : x;
      birds[a + TO + axis] += way;
      birds[b + TO + axis] -= way;
      birds[a + WITH + axis] += birds[b + axis];
      birds[b + WITH + axis] += birds[a + axis];
      birds[a + FROM + axis] -= way * shy;
      birds[b + FROM + axis] += way * shy;
    }
    birds[a + COUNT]++;
    birds[b + COUNT]++;
  }
  for (let disc = 0, at = 0; disc < count; disc++, at += BIRD) {
    const row = owners[disc];
    if (birds[at + COUNT] === 0 || own.speed[row] === 0) continue;
    const cohesion = own.cohesion[row] / (birds[at + COUNT] * own.radius[row]);
    const alignment = own.alignment[row] / (birds[at + COUNT] * own.speed[row]);
    const separation = own.separation[row] * SHYNESS;
    own.pullX[row] = birds[at + TO] * cohesion + birds[at + WITH] * alignment + birds[at + FROM] * separation;
    own.pullY[row] = birds[at + TO + 1] * cohesion + birds[at + WITH + 1] * alignment + birds[at + FROM + 1] * separation;
  }
}

export const flockKernel = defineKernel({ wasm, columns, twin: { pull } });
