// Every kind of curve becomes a chain of cubics.
import type { Point } from '@kinema/movement-core';
import { between, distance, type Cubic } from './cubic';

export const curveKinds = ['cubic', 'quadratic', 'lines', 'spline'] as const;

/**
 * How a path's points are read. `cubic` takes a start and then three points for each curve, and `quadratic` two.
 * `lines` joins the points straight, and `spline` runs smoothly through them.
 */
export type CurveKind = (typeof curveKinds)[number];

export const line = (from: Point, to: Point): Cubic => [
  from,
  between(from, to, 1 / 3),
  between(from, to, 2 / 3),
  to,
];

/** A centripetal Catmull–Rom spline, which neither loops nor overshoots where the points are unevenly spaced. */
function spline(given: readonly Point[], closed: boolean): Cubic[] {
  const points = given.filter((point, i) => i === 0 || distance(point, given[i - 1]) > 0);
  if (closed && points.length > 1 && distance(points[0], points.at(-1)!) === 0) points.pop();
  const count = points.length;
  if (count === 1) return [line(points[0], points[0])];
  // An open end behaves as if the path went straight on beyond it.
  const at = (i: number): Point =>
    closed
      ? points[(i + count) % count]
      : i < 0
        ? between(points[1], points[0], 2)
        : i === count
          ? between(points[i - 2], points[i - 1], 2)
          : points[i];
  const handle = (behind: Point, point: Point, ahead: Point): Point => {
    const [back, on] = [Math.sqrt(distance(behind, point)), Math.sqrt(distance(point, ahead))];
    const [fromBehind, toAhead] = [(on * on) / (3 * back * (back + on)), back / (3 * (back + on))];
    return {
      x: point.x + (point.x - behind.x) * fromBehind + (ahead.x - point.x) * toAhead,
      y: point.y + (point.y - behind.y) * fromBehind + (ahead.y - point.y) * toAhead,
    };
  };
  return Array.from({ length: closed ? count : count - 1 }, (_, i) => [
    at(i),
    handle(at(i - 1), at(i), at(i + 1)),
    handle(at(i + 2), at(i + 1), at(i)),
    at(i + 1),
  ]);
}

/** How many points each curve of a kind adds to the start. */
export const strideOf = (curve: CurveKind): number => (curve === 'cubic' ? 3 : curve === 'quadratic' ? 2 : 1);

export function toCubics(curve: CurveKind, points: readonly Point[], closed: boolean): Cubic[] {
  if (curve === 'spline') return spline(points, closed);
  const cubics: Cubic[] = [];
  for (let i = 0; i + 1 < points.length; i += strideOf(curve)) {
    const [a, b, c, d] = points.slice(i, i + 4);
    cubics.push(
      curve === 'cubic'
        ? [a, b, c, d]
        : curve === 'lines'
          ? line(a, b)
          : [a, between(a, b, 2 / 3), between(c, b, 2 / 3), c],
    );
  }
  const last = points.at(-1)!;
  if (cubics.length === 0 || (closed && distance(last, points[0]) > 0)) cubics.push(line(last, points[0]));
  return cubics;
}
