import type { Point } from '@kinema/movement-core';
import { cellOf, type PlacedMap } from '../model/tiles';
import type { Camera } from './camera';

const [SOLID, ONE_WAY, OTHER, FRAME] = ['#39477a', '#c99a5b', '#58d6ff30', '#6f86d6'];
/** CSS pixels. Where tiles are smaller than this, one stands for its neighbours. */
const LEAST_TILE = 2;

/** Draws the tiles that are within a canvas of some size. */
export function paintMap(
  context: CanvasRenderingContext2D,
  camera: Camera,
  placed: PlacedMap,
  size: Point,
): void {
  const { columns, rows, tiles, cells, tileWidth, tileHeight } = placed.map;
  const corner = camera.toScreen(placed);
  const [first, last] = [{ x: 0, y: 0 }, size].map((at) => cellOf(placed, camera.toScene(at)));
  const [across, down] = [tileWidth * camera.scale, tileHeight * camera.scale];
  const step = Math.ceil(LEAST_TILE / Math.min(across, down));
  const [width, height] = [across * step, down * step];
  const shapes = { solid: new Path2D(), oneWay: new Path2D(), empty: new Path2D() };
  for (let row = Math.max(first.y, 0); row <= Math.min(last.y, rows - 1); row += step) {
    for (let column = Math.max(first.x, 0); column <= Math.min(last.x, columns - 1); column += step) {
      const { shape, left, right, hangs, kind } = tiles[cells[row * columns + column]];
      if (shape === 'empty' && !kind) continue;
      const [x, y, path] = [corner.x + column * across, corner.y + row * down, shapes[shape]];
      const [a, b] = [left, right].map((share) => y + height * (hangs ? share : 1 - share));
      const base = (edge: number): number =>
        shape === 'oneWay' ? edge + height / 4 : hangs ? y : y + height;
      path.moveTo(x, a);
      path.lineTo(x + width, b);
      path.lineTo(x + width, base(b));
      path.lineTo(x, base(a));
    }
  }
  Object.assign(context, { fillStyle: OTHER }).fill(shapes.empty);
  Object.assign(context, { fillStyle: SOLID }).fill(shapes.solid);
  Object.assign(context, { fillStyle: ONE_WAY }).fill(shapes.oneWay);
  Object.assign(context, { strokeStyle: FRAME, lineWidth: 1 }).strokeRect(
    corner.x,
    corner.y,
    columns * across,
    rows * down,
  );
}
