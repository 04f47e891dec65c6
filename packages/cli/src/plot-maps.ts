import type { Point } from '@kinema/movement-core';
import type { Tile } from '@kinema/terrain';
import type { Picture } from './tracks';

/** A map with more tiles than this to a side is drawn from every second or third. */
const MOST_TILES = 600;

const colorOf = ({ shape, kind }: Tile): string | undefined =>
  shape === 'solid' ? '#c5cbd8' : shape === 'oneWay' ? '#e0b97a' : kind ? '#d6ecfa' : undefined;

/** A map's tiles as SVG, with one path for each colour. `at` is its corner in the picture. */
export function shapesOf(
  { grid: { map, cells } }: Picture['maps'][number],
  at: Point,
  scale: number,
): string[] {
  const { columns, rows, tiles } = map;
  const stride = Math.ceil(Math.max(columns, rows) / MOST_TILES);
  const paths = new Map<string, string[]>();
  for (let row = 0; row < rows; row += stride) {
    for (let column = 0, end; column < columns; column = end) {
      const tile = tiles[cells[row * columns + column]];
      const { left, right, hangs, shape } = tile;
      const color = colorOf(tile);
      for (
        end = column + stride;
        left === right && end < columns && tiles[cells[row * columns + end]] === tile;
      )
        end += stride;
      if (!color) continue;
      const edge = (height: number): number =>
        Number((row + stride * (hangs ? height : 1 - height)).toFixed(3));
      const back = (height: number): number => edge(shape === 'oneWay' ? height - 0.25 : 0);
      const outline = `M${column} ${edge(left)}L${end} ${edge(right)}V${back(right)}L${column} ${back(left)}z`;
      (paths.get(color) ?? paths.set(color, []).get(color)!).push(outline);
    }
  }
  const transform = `translate(${at.x.toFixed(2)} ${at.y.toFixed(2)}) scale(${map.tileWidth * scale} ${map.tileHeight * scale})`;
  return [...paths].map(
    ([color, outlines]) => `<path d="${outlines.join('')}" fill="${color}" transform="${transform}"/>`,
  );
}
