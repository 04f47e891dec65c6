import type { Point } from '@kinema/movement-core';

/** Maps the scene to the canvas: a point of the scene is at `point * scale + (x, y)`, in CSS pixels. */
export class Camera {
  scale = 1;
  x = 0;
  y = 0;

  toScreen({ x, y }: Point): Point {
    return { x: x * this.scale + this.x, y: y * this.scale + this.y };
  }

  toScene({ x, y }: Point): Point {
    return { x: (x - this.x) / this.scale, y: (y - this.y) / this.scale };
  }

  /** Zooms, and keeps a point of the canvas still. */
  zoom(factor: number, about: Point): void {
    const fixed = this.toScene(about);
    this.scale = Math.min(Math.max(this.scale * factor, 1e-4), 400);
    [this.x, this.y] = [about.x - fixed.x * this.scale, about.y - fixed.y * this.scale];
  }

  fit(points: readonly Point[], width: number, height: number): void {
    const [[left, right], [top, bottom]] = (['x', 'y'] as const).map((axis) =>
      points.reduce(
        ([low, high], point) => [Math.min(low, point[axis]), Math.max(high, point[axis])],
        [Infinity, -Infinity],
      ),
    );
    // One point has no size to go by.
    const least = right === left && bottom === top ? 600 : 20;
    const scale = Math.min(
      (width - 56) / Math.max(right - left, least),
      (height - 56) / Math.max(bottom - top, least),
    );
    if (!(scale > 0 && points.length > 0)) return;
    this.scale = Math.max(scale, 1e-4);
    [this.x, this.y] = [
      (width - (left + right) * this.scale) / 2,
      (height - (top + bottom) * this.scale) / 2,
    ];
  }
}
