import { describeValue } from '@kinema/ecs-core';
import type { Point, SourceText } from '@kinema/movement-core';
import { apply, compose, rotation, translation } from '../svg/matrix';
import { loadTiled, pathFrom, type TiledOptions } from '../tiled/linked';
import type { TiledNode } from '../tiled/nodes';
import { numberIn, objectOf, textIn, typeOf } from '../tiled/objects';
import type { LevelObject, LevelTile } from './level';

/** The bits of an id that are no flips. */
export const ID = 0x0fffffff;

export interface Tileset {
  /** By their ids within it. */
  readonly tiles: ReadonlyMap<number, LevelTile>;
  /** The point of a tile object's box that its x and y stand for, as shares of its sides. */
  readonly anchor: Point;
  readonly width: number;
  readonly height: number;
}

/** A tileset as one file has it. */
export interface UsedTileset {
  readonly first: number;
  readonly path: string | undefined;
  readonly tileset: Tileset | undefined;
}

export const shapeOf = (node: TiledNode): LevelObject['shape'] | undefined =>
  (['ellipse', 'capsule', 'point', 'text', 'polyline', 'polygon'] as const).find((name) => node.has(name));

function readTileset(node: TiledNode, cellHeight: number): Tileset {
  const [width = 0, height = 0] = [numberIn(node, 'tilewidth'), numberIn(node, 'tileheight')];
  const offset = node.part('tileoffset');
  const tiles = node.parts('tiles').map((tile): [number, LevelTile] => {
    const image = tile.part('image');
    const tall =
      numberIn(tile, 'height') ??
      numberIn(tile, 'imageheight') ??
      (image && numberIn(image, 'height')) ??
      height;
    // A tile's picture stands on the bottom left corner of its cell.
    const corner = translation(
      (offset && numberIn(offset, 'x')) ?? 0,
      ((offset && numberIn(offset, 'y')) ?? 0) + cellHeight - tall,
    );
    const shapes = (tile.part('objectgroup')?.parts('objects') ?? []).map((each) => {
      const { x = 0, y = 0, rotation: degrees = 0, shape } = objectOf(each);
      const [w = 0, h = 0] = [numberIn(each, 'width'), numberIn(each, 'height')];
      const points = shape?.points ?? [
        { x: 0, y: 0 },
        { x: w, y: 0 },
        { x: w, y: h },
        { x: 0, y: h },
      ];
      const matrix = compose(corner, translation(x, y), rotation(degrees));
      return {
        shape: shapeOf(each) ?? ('rectangle' as const),
        points: points.map((point) => apply(matrix, point)),
      };
    });
    return [numberIn(tile, 'id') ?? -1, { type: typeOf(tile) ?? '', properties: tile.properties(), shapes }];
  });
  const alignment = textIn(node, 'objectalignment')?.replace('unspecified', '') || 'bottomleft';
  const share = (low: string, high: string): number =>
    alignment.includes(low) ? 0 : alignment.includes(high) ? 1 : 0.5;
  return {
    tiles: new Map(tiles),
    anchor: { x: share('left', 'right'), y: share('top', 'bottom') },
    width,
    height,
  };
}

/** Loads each tileset of a map and its templates once. */
export class Tilesets {
  private readonly loaded = new Map<string, Tileset | undefined>();

  constructor(
    private readonly source: SourceText,
    private readonly options: TiledOptions,
    private readonly cellHeight: number,
    private readonly missing: string[],
  ) {}

  /** Those of a map, or of the template at a path, by their first ids. A warning goes to the offset that `where` gives. */
  usedBy(root: TiledNode, file: string, where = (node: TiledNode): number => node.offset()): UsedTileset[] {
    const own = root.kind === 'template' ? [root.part('tileset') ?? []].flat() : root.parts('tilesets');
    const used = own.map((node) => {
      const given = textIn(node, 'source');
      const path = given && pathFrom(file, given);
      const tileset = path ? this.load(path, () => where(node)) : readTileset(node, this.cellHeight);
      return { first: numberIn(node, 'firstgid') ?? 1, path, tileset };
    });
    return used.sort((a, b) => a.first - b.first);
  }

  private load(path: string, where: () => number): Tileset | undefined {
    if (this.loaded.has(path)) return this.loaded.get(path);
    const found = loadTiled(path, 'tileset', this.options, (root) => readTileset(root, this.cellHeight));
    if (typeof found === 'string') {
      this.missing.push(path);
      this.source.warn(
        where(),
        `the tileset ${describeValue(path)} cannot be loaded, so its tiles have no types, properties or shapes: ${found}`,
      );
    }
    return this.loaded.set(path, typeof found === 'string' ? undefined : found).get(path);
  }
}

export const holderOf = (used: readonly UsedTileset[], id: number): UsedTileset | undefined =>
  used.filter(({ first }) => first <= id).at(-1);
