import { hypot, type Point } from '@kinema/movement-core';
import { arcLength, distance, pointOn, slopeOn, speedOn, type Cubic } from './cubic';

/** A stretch of a curve, refitted as a cubic whose parameter runs with distance. */
export interface Piece {
  readonly fit: Cubic;
  readonly length: number;
  /** Which of the path's cubics it is from, and the range of that cubic's own parameter. */
  readonly segment: number;
  readonly t0: number;
  readonly t1: number;
}

/** How far a fit may stray, as a share of the size of the curve: 0.001 px in 500. */
const PLACE_TOLERANCE = 2e-6;
const SPEED_TOLERANCE = 1e-3;
/** No fit is smooth across a cusp, so halving stops at a piece of this share of the size. */
const SHORTEST = 1e-7;

/** The point `reach` along the tangent at `t`. Where the curve stands still, the tangent is read just `inward` of it. */
function handle(cubic: Cubic, t: number, inward: number, reach: number, size: number): Point {
  const from = pointOn(cubic, t);
  const slope = slopeOn(cubic, speedOn(cubic, t) > size * 1e-12 ? t : t + inward * 1e-4);
  const scale = reach / (hypot(slope.x, slope.y) || Infinity);
  return { x: from.x + slope.x * scale, y: from.y + slope.y * scale };
}

/**
 * Cuts cubics into pieces that can each be followed at constant speed by evaluating one polynomial. Mapping distance
 * to `t` instead would fail where control points coincide, because that map has an infinite slope there.
 */
export function fitByDistance(cubics: readonly Cubic[]): Piece[] {
  const pieces: Piece[] = [];
  cubics.forEach((cubic, segment) => {
    const size = distance(cubic[0], cubic[1]) + distance(cubic[1], cubic[2]) + distance(cubic[2], cubic[3]);
    const split = (t0: number, t1: number): void => {
      const width = t1 - t0;
      const quarters = [0, 1, 2, 3].map((k) =>
        arcLength(cubic, t0 + (width * k) / 4, t0 + (width * (k + 1)) / 4),
      );
      const length = quarters[0] + quarters[1] + quarters[2] + quarters[3];
      if (length === 0) return;
      const fit: Cubic = [
        pointOn(cubic, t0),
        handle(cubic, t0, width, length / 3, size),
        handle(cubic, t1, -width, -length / 3, size),
        pointOn(cubic, t1),
      ];
      // Far from the origin, the points themselves carry more rounding than a tiny curve's tolerance.
      const noise = 1e-14 * (Math.abs(fit[0].x) + Math.abs(fit[0].y));
      let covered = 0;
      const good = [1, 2, 3].every((k) => {
        const share = (covered += quarters[k - 1]) / length;
        const stray = distance(pointOn(fit, share), pointOn(cubic, t0 + (width * k) / 4));
        return (
          stray <= size * PLACE_TOLERANCE + noise &&
          Math.abs(speedOn(fit, k / 4) - length) <= length * SPEED_TOLERANCE + noise
        );
      });
      if (good || length < size * SHORTEST || width < 1e-9)
        return void pieces.push({ fit, length, segment, t0, t1 });
      split(t0, t0 + width / 2);
      split(t0 + width / 2, t1);
    };
    split(0, 1);
  });
  return pieces;
}

/** The path's raw parameter, from 0 to 1, at a distance along it. */
export function parameterAt(cubics: readonly Cubic[], pieces: readonly Piece[], along: number): number {
  for (const { length, segment, t0, t1 } of pieces) {
    if (along < length) {
      let [low, high] = [t0, t1];
      for (let i = 0; i < 40; i++) {
        if (arcLength(cubics[segment], t0, (low + high) / 2) < along) low = (low + high) / 2;
        else high = (low + high) / 2;
      }
      return (segment + low) / cubics.length;
    }
    along -= length;
  }
  return 1;
}
