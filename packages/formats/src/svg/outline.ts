import { atan2, cos, hypot, sin, TAU, type Point } from '@kinema/movement-core';
import svgpath from 'svgpath';
import { apply, compose, rotation, translation, type Matrix } from './matrix';

/** A start, and then three points for each cubic. */
export interface Subpath {
  points: Point[];
  closed: boolean;
}

const toward = (a: Point, b: Point, share: number): Point => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
});

/** Cubics along an elliptical arc. At a sixteenth of a turn each, they stray by less than 1e-7 of the radius. */
function arc(from: Point, [radiusX, radiusY, tilt, large, sweep]: number[], to: Point): Point[] {
  const half = apply(rotation(-tilt), { x: (from.x - to.x) / 2, y: (from.y - to.y) / 2 });
  const growth = Math.max(hypot(half.x / radiusX, half.y / radiusY), 1);
  const [rx, ry] = [Math.abs(radiusX) * growth, Math.abs(radiusY) * growth];
  // On the ellipse's own unit circle, the ends are at ±(u, v) from the middle of the chord.
  const [u, v] = [half.x / rx, half.y / ry];
  const reach = Math.sqrt(Math.max(1 / (u * u + v * v) - 1, 0)) * (large === sweep ? -1 : 1);
  const [cx, cy] = [reach * v, -reach * u];
  const start = atan2(v - cy, u - cx);
  const direct = atan2(-v - cy, -u - cx) - start;
  const turn = sweep ? direct + (direct < 0 ? TAU : 0) : direct - (direct > 0 ? TAU : 0);
  const frame: Matrix = compose(translation((from.x + to.x) / 2, (from.y + to.y) / 2), rotation(tilt), [
    rx,
    0,
    0,
    ry,
    cx * rx,
    cy * ry,
  ]);
  const count = Math.max(Math.ceil((Math.abs(turn) * 16) / TAU - 1e-9), 1);
  const handle = ((4 / 3) * sin(turn / count / 4)) / cos(turn / count / 4);
  const at = (i: number, along: number): Point => {
    const angle = start + (turn * i) / count;
    return apply(frame, { x: cos(angle) - along * sin(angle), y: sin(angle) + along * cos(angle) });
  };
  return Array.from({ length: count || 1 }, (_, i) => [
    at(i, handle),
    at(i + 1, -handle),
    i === count - 1 ? to : at(i + 1, 0),
  ]).flat();
}

/** The subpaths of path data, or what is wrong with it. */
export function outlineOf(data: string): Subpath[] | string {
  const parsed = svgpath(data);
  const { err } = parsed as unknown as { err: string };
  if (err) return err.replace('SvgPath: ', '');
  const subpaths: Subpath[] = [];
  parsed
    .abs()
    .unshort()
    .iterate((segment, _index, x, y) => {
      const [command, ...n] = segment as [string, ...number[]];
      const from = { x, y };
      if (command === 'M') return void subpaths.push({ points: [{ x: n[0], y: n[1] }], closed: false });
      // Drawing on after a Z begins a new subpath, at the same start.
      if (subpaths.at(-1)!.closed) subpaths.push({ points: [from], closed: false });
      const subpath = subpaths.at(-1)!;
      const to =
        command === 'Z'
          ? subpath.points[0]
          : command === 'H'
            ? { x: n[0], y }
            : command === 'V'
              ? { x, y: n[0] }
              : { x: n.at(-2)!, y: n.at(-1)! };
      const [first, moves] = [{ x: n[0], y: n[1] }, to.x !== x || to.y !== y];
      subpath.closed = command === 'Z';
      if (command === 'C') subpath.points.push(first, { x: n[2], y: n[3] }, to);
      else if (command === 'Q') subpath.points.push(toward(from, first, 2 / 3), toward(to, first, 2 / 3), to);
      else if (command === 'A' && moves && n[0] !== 0 && n[1] !== 0) subpath.points.push(...arc(from, n, to));
      else if (moves) subpath.points.push(toward(from, to, 1 / 3), toward(from, to, 2 / 3), to);
    });
  return subpaths;
}
