import { cos, sin } from '@kinema/movement-core';
import type { Following } from './bezier-path';
import type { Track } from './geometry';
import type { Path } from './path';
import type { Sample } from './table';

export const trackOf = (path: Path, constantSpeed: boolean): Track =>
  constantSpeed ? path.geometry.even : path.geometry.raw;

export function secondsFor({ path, scale, speed, duration }: Following): number {
  const length = path.length * Math.abs(scale);
  return duration ?? (length === 0 ? 0 : length / speed!);
}

/** A path's point p lands on `origin + p.x·(xx, xy) + p.y·(yx, yy)`. */
export interface Placing {
  xx: number;
  xy: number;
  yx: number;
  yy: number;
  originX: number;
  originY: number;
}

/** Pixels. Less than this is only the difference between two ways of finding the same place. */
export const ROUNDING = 0.01;

export function placingOf({
  path,
  mirrorX,
  mirrorY,
  scale,
  rotation,
  pivotX,
  pivotY,
  offsetX,
  offsetY,
}: Following): Placing {
  const [across, down] = [mirrorX ? -scale : scale, mirrorY ? -scale : scale];
  const [c, s] = [cos(rotation), sin(rotation)];
  const [xx, xy, yx, yy] = [across * c, across * s, -down * s, down * c];
  const [x, y] = [pivotX ?? path.cubics[0][0].x, pivotY ?? path.cubics[0][0].y];
  return {
    xx,
    xy,
    yx,
    yy,
    originX: x - (xx * x + yx * y) + offsetX,
    originY: y - (xy * x + yy * y) + offsetY,
  };
}

export function place(point: Sample, { xx, xy, yx, yy, originX, originY }: Placing): void {
  const { x, y, dx, dy } = point;
  point.x = xx * x + yx * y + originX;
  point.y = xy * x + yy * y + originY;
  point.dx = xx * dx + yx * dy;
  point.dy = xy * dx + yy * dy;
}
