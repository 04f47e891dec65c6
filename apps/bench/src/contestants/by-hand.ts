// Paths and scripts as a game without a library for them would write them, for the rivals in the mixed scene.
import { curves, DT, round } from '../work';

const SAMPLES = 256;

/** For each curve, x and y at even distances along it. Following one is then a single interpolation. */
export const evenCurves = curves.map(([a, b, c, d]) => {
  const fine = Array.from({ length: 20_001 }, (_, i) => {
    const [t, s] = [i / 20_000, 1 - i / 20_000];
    const along = (axis: 'x' | 'y'): number =>
      s * s * s * a[axis] + 3 * s * t * (s * b[axis] + t * c[axis]) + t * t * t * d[axis];
    return { x: along('x'), y: along('y'), distance: 0 };
  });
  for (let i = 1; i < fine.length; i++)
    fine[i].distance =
      fine[i - 1].distance + Math.hypot(fine[i].x - fine[i - 1].x, fine[i].y - fine[i - 1].y);
  const table = new Float64Array(2 * SAMPLES + 2);
  for (let k = 0, i = 0; k <= SAMPLES; k++) {
    while (i < fine.length - 1 && fine[i].distance < (fine.at(-1)!.distance * k) / SAMPLES) i++;
    table.set([fine[i].x, fine[i].y], 2 * k);
  }
  return table;
});

/** One axis, 0 or 1, of the point at a share of a curve's length. */
export function onCurve(table: Float64Array, progress: number, axis: number): number {
  const whole = (progress * SAMPLES) | 0;
  const at = 2 * whole + axis;
  return table[at] + (table[at + 2] - table[at]) * (progress * SAMPLES - whole);
}

/** The round of the scripted entities: each leg is a move and then a pause. */
export class Rounder {
  x = 0.5;
  y = 0.5;
  private leg = 0;
  private elapsed = 0;
  private readonly durations: number[];

  constructor(index: number) {
    this.durations = round.corners.map(
      ({ x, y }, i) =>
        Math.hypot(x - round.corners.at(i - 1)!.x, y - round.corners.at(i - 1)!.y) / round.speedOf(index),
    );
  }

  advance(): void {
    if ((this.elapsed += DT) >= this.durations[this.leg] + round.pause) {
      this.elapsed -= this.durations[this.leg] + round.pause;
      this.leg = (this.leg + 1) % 4;
    }
    const from = round.corners[(this.leg + 3) % 4];
    const to = round.corners[this.leg];
    const share = Math.min(this.elapsed / this.durations[this.leg], 1);
    this.x = from.x + (to.x - from.x) * share;
    this.y = from.y + (to.y - from.y) * share;
  }
}
