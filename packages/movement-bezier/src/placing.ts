import { asset, bool, enumOf, f32, f64, optional, type Fault, type Values } from '@kinema/ecs-core';
import { cos, easingNames, sin } from '@kinema/movement-core';
import type { Track } from './geometry';
import { pathKind, type Path } from './path';
import type { Sample } from './table';

/** How to follow a path and where to lay it: what `BezierPath` and the `followPath` command have in common. */
export const followFields = {
  path: asset(pathKind),
  /** Seconds from one end to the other. Give this or `speed`. */
  duration: optional(f64(0, { min: 0 })),
  /** Pixels a second; the mean, where there is easing. */
  speed: optional(f64(0, { min: 0 })),
  ease: enumOf(easingNames),
  /** False moves the curve's raw parameter `t` evenly, instead of the distance. */
  constantSpeed: bool(true),
  /** Moves the path so that it starts where the entity stands. */
  relative: bool(false),
  /** Flip left and right, or up and down. Mirroring comes first, then `scale`, then `angle`. */
  mirrorX: bool(false),
  mirrorY: bool(false),
  scale: f32(1),
  angle: f64(0, { angle: true }),
  /** The point that those leave in place; by default, the path's first. */
  pivotX: optional(f32()),
  pivotY: optional(f32()),
  /** Pixels by which an absolute path is then shifted. */
  offsetX: f32(),
  offsetY: f32(),
};

export type Following = Values<typeof followFields>;

export function checkPace({ speed, duration }: Pick<Following, 'speed' | 'duration'>): Fault | undefined {
  if (speed === undefined && duration === undefined)
    return { path: 'speed', message: 'is required, or else a duration' };
  if (speed !== undefined && duration !== undefined)
    return { path: 'duration', message: 'cannot be given with a speed. Leave one undefined' };
  return undefined;
}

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

export function placingOf({
  path,
  mirrorX,
  mirrorY,
  scale,
  angle,
  pivotX,
  pivotY,
  offsetX,
  offsetY,
}: Following): Placing {
  const [across, down] = [mirrorX ? -scale : scale, mirrorY ? -scale : scale];
  const [c, s] = [cos(angle), sin(angle)];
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
