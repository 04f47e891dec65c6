// Circles that all meet one another, as thick on the ground at any count: 100,000 fill a square of 7,900 px.
import { DT, mover, type Trial } from '../../work';

export const RADIUS = 4;

export type Circles = Record<'x' | 'y' | 'dx' | 'dy', Float64Array> & { side: number; move(): void };

/** They fly at 30 to 120 px/s. */
export function circles(count: number): Circles {
  const side = 7900 * Math.sqrt(count / 100_000);
  const [x, y, dx, dy] = [0, 1, 2, 3].map(() => new Float64Array(count));
  // The benchmark's usual noise lies on a lattice, where circles would meet far more rarely or often than by chance.
  let seed = 1;
  const next = (): number => (seed = (seed * 48_271) % 0x7fffffff) / 0x7fffffff;
  for (let i = 0; i < count; i++)
    [x[i], y[i], dx[i], dy[i]] = [next() * side, next() * side, 3 * mover(i).dx, 3 * mover(i).dy];
  function move(): void {
    for (let i = 0; i < count; i++) {
      x[i] += dx[i] * DT;
      y[i] += dy[i] * DT;
    }
  }
  return { x, y, dx, dy, side, move };
}

/** Contestants agree if they find as many pairs for each hundred circles. `step` returns how many there are. */
export function counting(count: number, step: () => number): Trial {
  let pairs = 0;
  return { step: () => void (pairs = step()), positionOf: () => ({ x: (100 * pairs) / count, y: 0 }) };
}

export const areTouching = ({ x, y }: Circles, a: number, b: number): boolean =>
  (x[a] - x[b]) ** 2 + (y[a] - y[b]) ** 2 <= 4 * RADIUS * RADIUS;
