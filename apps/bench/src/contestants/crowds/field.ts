// The ground and the starts of the crowd races. The ground grows with the crowd, so that its density stays the same.
import { DT, noise } from '../../work';

export const [TILE, RADIUS, SPEED, SIGHT] = [16, 5, 60, 40];

type Point = { x: number; y: number };

export const sideFor = (count: number): number => 16 * Math.round(0.16 * Math.sqrt(count));

/** Each square of 16 tiles has a wall in the shape of an L, and open lanes round it. */
export function isWall(column: number, row: number): boolean {
  const square = 4096 * (row >> 4) + (column >> 4);
  const [across, down] = [column & 15, row & 15];
  const [post, beam] = [noise(square, 0) < 0.5 ? 3 : 12, noise(square, 1) < 0.5 ? 3 : 12];
  return (across === post && down >= 3 && down <= 12) || (down === beam && across >= 3 && across <= 12);
}

export function startsOf(count: number): Point[] {
  const side = sideFor(count) - 2;
  const starts = [];
  for (let i = 0; starts.length < count; i++) {
    const [column, row] = [2, 3].map((purpose) => 1 + Math.floor(noise(i, purpose) * side));
    if (!isWall(column, row))
      starts.push({
        x: (column + 0.4 + 0.2 * noise(i, 4)) * TILE,
        y: (row + 0.4 + 0.2 * noise(i, 5)) * TILE,
      });
  }
  return starts;
}

/** The target runs to and fro along the middle lane, at 100 px/s. */
export function targetAt(count: number, tick: number): Point {
  const size = sideFor(count) * TILE;
  return {
    x: size / 4 + Math.abs(((100 * tick * DT) % size) - size / 2),
    y: 256 * Math.floor(size / 512) + 8,
  };
}

/** A bird has about eight others in sight at first. */
export const birdsOf = (count: number): (Point & { dx: number; dy: number })[] =>
  Array.from({ length: count }, (_, i) => ({
    x: noise(i, 2) * 25 * Math.sqrt(count),
    y: noise(i, 3) * 25 * Math.sqrt(count),
    dx: SPEED * Math.cos(7 * noise(i, 4)),
    dy: SPEED * Math.sin(7 * noise(i, 4)),
  }));
