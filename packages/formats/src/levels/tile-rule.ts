// Which of a level's tiles are what. docs/levels.md states this rule.
import type { Point } from '@kinema/movement-core';
import type { TileData } from '@kinema/terrain';
import type { Level, LevelLayer, LevelTile } from './level';

export const SYMBOLS = new Map<unknown, TileData>([
  ['.', {}],
  ['#', { shape: 'solid' }],
  ['-', { shape: 'oneWay' }],
  ['/', { shape: 'solid', left: 0 }],
  ['\\', { shape: 'solid', right: 0 }],
]);

/** Pixels by which a drawn corner may miss a tile's edge. */
const SLOPPY = 1;

const plain = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

const propertyOf = ({ properties }: Pick<LevelTile, 'properties'>, ...names: string[]): unknown =>
  Object.entries(properties).find(([name]) => names.includes(plain(name)))?.[1];

/** A property that was typed as text counts too. */
function flagOf(owner: Pick<LevelTile, 'properties'>, ...names: string[]): boolean | undefined {
  const value = String(propertyOf(owner, ...names)).toLowerCase();
  return value === 'true' ? true : value === 'false' ? false : undefined;
}

export function isSolidLayer({ format, layers }: Level, layer: LevelLayer): boolean {
  const isMarked = (each: LevelLayer): boolean =>
    flagOf(each, 'solid', 'collides') ?? /solid|colli[sd]|wall|terrain/i.test(each.name);
  return isMarked(layer) || (format === 'ldtk' && !layers.some(isMarked));
}

/** For a point in shares of a tile's sides. The diagonal comes first. */
function flip(point: Point, flips: number): Point {
  const [x, y] = flips & 2 ? [point.y, point.x] : [point.x, point.y];
  return { x: flips & 8 ? 1 - x : x, y: flips & 4 ? 1 - y : y };
}

/** A tile's corners as shares of its sides, once it is flipped. */
function flipped(points: readonly Point[], { tileWidth, tileHeight }: LevelLayer, flips: number): Point[] {
  const share = (value: number, size: number): number =>
    Math.abs(value) <= SLOPPY ? 0 : Math.abs(value - size) <= SLOPPY ? 1 : value / size;
  return points.map(({ x, y }) => flip({ x: share(x, tileWidth), y: share(y, tileHeight) }, flips));
}

/** The tile that fills an outline, if that is the whole width, and rests on the bottom or hangs from the top. A line is a floor. */
function heightsOf(points: readonly Point[]): TileData | undefined {
  const [left, right] = [0, 1].map((x) => points.filter((point) => point.x === x).map(({ y }) => y));
  if (left.length * right.length === 0 || points.some(({ y }) => y < 0 || y > 1)) return undefined;
  const [tops, bottoms] = [
    [Math.min(...left), Math.min(...right)],
    points.length === 2 ? [1, 1] : [Math.max(...left), Math.max(...right)],
  ];
  const isOnEdge = ({ x, y }: Point): boolean =>
    x === 0 ||
    x === 1 ||
    (x > 0 && x < 1 && [tops, bottoms].some(([from, to]) => Math.abs(from + x * (to - from) - y) < 0.04));
  if (!points.every(isOnEdge)) return undefined;
  if (bottoms.every((y) => y === 1)) return { left: 1 - tops[0], right: 1 - tops[1] };
  return tops.every((y) => y === 0) ? { left: bottoms[0], right: bottoms[1], hangs: true } : undefined;
}

/** A slope that is given by its character or its heights turns with its tile. */
export function turned(tile: TileData, flips: number): TileData {
  const { left = 1, right = 1, hangs } = tile;
  if (flips === 0 || left + right === 2) return tile;
  const outline = [
    [0, 0],
    [0, left],
    [1, right],
    [1, 0],
  ].map(([x, height]) => ({ x, y: hangs ? height : 1 - height }));
  const heights = heightsOf(outline.map((point) => flip(point, flips)));
  return {
    ...tile,
    left: 1,
    right: 1,
    hangs: false,
    ...(heights?.hangs && tile.shape === 'oneWay' ? {} : heights),
  };
}

/** What the level itself says that a tile is. It is `odd` if its collision shape is none that a tile can have. */
export function ruleFor(
  tile: LevelTile | undefined,
  layer: LevelLayer,
  isSolid: boolean,
  flips: number,
): TileData | 'odd' {
  if (!tile) return isSolid ? { shape: 'solid' } : {};
  const stated = SYMBOLS.get(propertyOf(tile, 'terrain'));
  if (stated) return turned(stated, flips);
  const type = plain(tile.type);
  const solid = flagOf(tile, 'solid', 'collides');
  if (solid === false || (!solid && /^(ladder|water|lava|spike)s?$/.test(type))) return {};
  const shape =
    (flagOf(tile, 'oneway') ?? /^(oneway(platform)?|platform)s?$/.test(type)) ? 'oneWay' : 'solid';
  const shapes = tile.shapes.filter((each) => each.shape !== 'point');
  if (shapes.length === 0)
    return solid || isSolid || shape === 'oneWay' || /^(solid|wall)s?$/.test(type) ? { shape } : {};
  const isStraight = shapes.length === 1 && ['rectangle', 'polygon', 'polyline'].includes(shapes[0].shape);
  const heights = isStraight ? heightsOf(flipped(shapes[0].points, layer, flips)) : undefined;
  return !heights ? 'odd' : heights.hangs && shape === 'oneWay' ? { shape } : { shape, ...heights };
}
