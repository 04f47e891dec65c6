import { describeValue, KinemaError } from '@kinema/ecs-core';
import type { Point } from '@kinema/movement-core';
import { distance } from './cubic';
import { line } from './curves';
import { definePath, pathKind, type Path, type PathOptions } from './path';

/** A cubic Bézier curve from `p0` to `p3`. */
export const cubicPath = (p0: Point, p1: Point, p2: Point, p3: Point, options?: PathOptions): Path =>
  definePath({ ...options, curve: 'cubic', points: [p0, p1, p2, p3] });

/** A quadratic Bézier curve from `p0` to `p2`. */
export const quadraticPath = (p0: Point, p1: Point, p2: Point, options?: PathOptions): Path =>
  definePath({ ...options, curve: 'quadratic', points: [p0, p1, p2] });

/** Straight lines from each point to the next. */
export const linePath = (points: readonly Point[], options?: PathOptions): Path =>
  definePath({ ...options, curve: 'lines', points });

/** A smooth curve through every point. */
export const splinePath = (points: readonly Point[], options?: PathOptions): Path =>
  definePath({ ...options, curve: 'spline', points });

/** A path from its end to its start. Its markers keep their places. */
export function reversePath(path: Path, options?: Omit<PathOptions, 'closed'>): Path {
  if (path?.kind !== pathKind.name)
    throw new KinemaError('INVALID_VALUE', `reversePath takes a path (got ${describeValue(path)}).`);
  const points = [path.cubics[0][0], ...path.cubics.flatMap((cubic) => cubic.slice(1))].reverse();
  const markers = path.markers.map(({ name, at }) => ({ name, at: 1 - at })).reverse();
  return definePath({
    ...options,
    curve: 'cubic',
    points,
    markers: [...markers, ...(options?.markers ?? [])],
  });
}

/** One path after another. A gap between two is crossed in a straight line, and their markers keep their places. */
export function chainPaths(paths: readonly Path[], options?: PathOptions): Path {
  const wrong = Array.isArray(paths) ? paths.findIndex((path) => path?.kind !== pathKind.name) : 0;
  if (wrong >= 0)
    throw new KinemaError(
      'INVALID_VALUE',
      `chainPaths takes a list of paths (got ${describeValue(paths?.[wrong] ?? paths)}).`,
    );
  const points: Point[] = [];
  const passed: { name: string; along: number }[] = [];
  let length = 0;
  for (const path of paths) {
    const start = path.cubics[0][0];
    const gap = points.length === 0 ? 0 : distance(points.at(-1)!, start);
    if (points.length === 0) points.push(start);
    if (gap > 0) points.push(...line(points.at(-1)!, start).slice(1));
    for (const cubic of path.cubics) points.push(...cubic.slice(1));
    for (const { name, at } of path.markers) passed.push({ name, along: length + gap + at * path.length });
    length += gap + path.length;
  }
  if (options?.closed && points.length > 0) length += distance(points.at(-1)!, points[0]);
  const markers = passed.map(({ name, along }) => ({ name, at: Math.min(along / (length || 1), 1) }));
  return definePath({
    ...options,
    curve: 'cubic',
    points,
    markers: [...markers, ...(options?.markers ?? [])],
  });
}
