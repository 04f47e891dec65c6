// A path as one flat array that a kernel can read, mapping u from 0 to 1 onto the plane:
//   the number of buckets, n
//   n + 1 buckets: bucket k is the index of a piece that starts before any u for which u × n rounds to k
//   the pieces, ten numbers each: where it starts and ends in u, then x and y of each power of (u − start), cubic first
import type { Cubic } from './cubic';

const PIECE = 10;

/** Added to a small number, this rounds it and leaves it in the low 32 bits, which saves the kernel a conversion. */
const WHOLE = 4503599627370496;

/** A point, and how fast it moves as u grows. */
export interface Sample {
  x: number;
  y: number;
  dx: number;
  dy: number;
}

/** Each cubic gets a share of u in proportion to its weight. */
export function buildTable(cubics: readonly Cubic[], weights: readonly number[]): Float64Array {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const buckets = Math.min(cubics.length * 8, cubics.length + 1024);
  const table = new Float64Array(2 + buckets + cubics.length * PIECE);
  table[0] = buckets;
  let covered = 0;
  let bucket = 0;
  cubics.forEach(([p0, p1, p2, p3], i) => {
    const at = 2 + buckets + i * PIECE;
    const stretch = Math.min(total / weights[i], 1e30);
    table[at] = covered / total;
    table[at + 1] = i === cubics.length - 1 ? Infinity : (covered += weights[i]) / total;
    (['x', 'y'] as const).forEach((axis, k) => {
      table[at + 2 + k] = (p3[axis] - p0[axis] + 3 * (p1[axis] - p2[axis])) * stretch * stretch * stretch;
      table[at + 4 + k] = 3 * (p0[axis] - p1[axis] + (p2[axis] - p1[axis])) * stretch * stretch;
      table[at + 6 + k] = 3 * (p1[axis] - p0[axis]) * stretch;
      table[at + 8 + k] = p0[axis];
    });
    while (bucket <= buckets && (bucket - 0.501) / buckets < table[at + 1]) table[1 + bucket++] = at + WHOLE;
  });
  return table;
}

export const firstPiece = (table: Float64Array): number => 2 + table[0];

/** Evaluates the table that starts at `base`, for u from 0 to 1. The kernel does the same sums in the same order. */
export function sample(tables: Float64Array, base: number, u: number, out: Sample): void {
  let at = base + (tables[base + 1 + Math.round(u * tables[base])] - WHOLE);
  while (u >= tables[at + 1]) at += PIECE;
  const v = u - tables[at];
  const cubicX = tables[at + 2] * v;
  const cubicY = tables[at + 3] * v;
  const squareX = cubicX + tables[at + 4];
  const squareY = cubicY + tables[at + 5];
  const linearX = squareX * v + tables[at + 6];
  const linearY = squareY * v + tables[at + 7];
  out.x = linearX * v + tables[at + 8];
  out.y = linearY * v + tables[at + 9];
  out.dx = (cubicX + squareX) * v + linearX;
  out.dy = (cubicY + squareY) * v + linearY;
}
