import {
  createAsset,
  defineAssetKind,
  describeValue,
  f64,
  KinemaError,
  optional,
  required,
  text,
  type Asset,
  type AssetKind,
} from '@kinema/ecs-core';
import { DataReader, pathTo } from '@kinema/movement-core';
import { plugin } from '../plugin-name';
import { NOTHING, OUTLINE, outlinesOf, tileFields, usualTiles, type Tile, type TileData } from './tiles';

/** The most tiles in a map. */
export const MOST_TILES = 1 << 24;
export const MOST_KINDS = 256;

const size = f64(1, { min: 0.01, max: 1e6 });
const mapFields = { name: optional(text()), tileSize: required(size), tileHeight: optional(size) };

/** What `defineTileMap` takes. */
export interface TileMapData {
  name?: string;
  /** A tile's width in pixels, and its height unless `tileHeight` is given. */
  tileSize: number;
  /** Pixels. */
  tileHeight?: number;
  /** From the top down, with a character for each tile: `#` is solid, `.` empty, `-` one-way, `/` a floor that rises to the right, and `\` one that falls. */
  rows: readonly string[];
  /** What further characters stand for. */
  tiles?: Readonly<Record<string, TileData>>;
}

/** A grid of tiles, for `TileMap`. It never changes: `setTile` changes one entity's copy. */
export interface TileMapAsset extends Asset {
  /** How many tiles it has across. */
  readonly columns: number;
  /** How many down. */
  readonly rows: number;
  /** Pixels. */
  readonly tileWidth: number;
  /** Pixels. */
  readonly tileHeight: number;
  /** The tiles that it can hold. The first is `.`. */
  readonly tiles: readonly Tile[];
  /** Row by row, indexes into `tiles`. Do not write to it. */
  readonly cells: Uint8Array;
  /** @internal */
  readonly outlines: Float64Array;
  /** @internal How many tiles are not empty. */
  readonly filled: number;
}

function readTiles(reader: DataReader, given: unknown): Record<string, Required<TileData>> {
  const entries = Object.entries(reader.object(given ?? {}, 'tiles') ?? {}).sort(([a], [b]) =>
    a < b ? -1 : 1,
  );
  return Object.fromEntries(
    entries.map(([symbol, data]) => {
      const path = pathTo('tiles', symbol);
      const tile = reader.fields(tileFields, data, path);
      if ([...symbol].length !== 1) reader.fault(path, 'must be named by one character');
      if (tile.shape === 'empty' && (tile.left !== 1 || tile.right !== 1))
        reader.fault(pathTo(path, 'shape'), "must be 'solid' or 'oneWay' for a tile that has heights");
      if (tile.shape === 'oneWay' && tile.hangs)
        reader.fault(pathTo(path, 'hangs'), 'cannot be true for a one-way tile');
      return [symbol, tile];
    }),
  );
}

function widthOf(row: string): number {
  return /[\ud800-\udbff]/.test(row) ? [...row].length : row.length;
}

function readCells(
  reader: DataReader,
  rows: readonly string[],
  columns: number,
  tiles: readonly Tile[],
): Uint8Array {
  const cells = new Uint8Array(columns * rows.length);
  const indexes = new Map(tiles.map(({ symbol }, index) => [symbol.codePointAt(0), index]));
  rows.forEach((row, y) => {
    const path = (): string => pathTo('rows', y);
    if (widthOf(row) !== columns)
      return reader.fault(path(), `has ${widthOf(row)} tiles, and the first row has ${columns}`);
    for (let i = 0, at = y * columns, last, index; i < row.length; i++) {
      const code = row.codePointAt(i)!;
      if (code !== last) index = indexes.get((last = code));
      if (index === undefined) {
        const found = `${describeValue(String.fromCodePoint(code))} in column ${at - y * columns}`;
        return reader.fault(path(), `has ${found}, which is none of . # - / \\. Say what it is in tiles`);
      }
      cells[at++] = index;
      if (code > 0xffff) i++;
    }
  });
  return cells;
}

/** Checks a map's data, and makes it an asset. */
export function defineTileMap(data: TileMapData): TileMapAsset {
  const what = typeof data?.name === 'string' ? `The tile map "${data.name}"` : 'The tile map';
  const reader = new DataReader(what);
  const { name, tileSize, tileHeight = tileSize } = reader.fields(mapFields, data, '', ['rows', 'tiles']);
  const own = readTiles(reader, data?.tiles);
  const rows = reader
    .list(data?.rows, 'rows')
    .map((row, y) =>
      typeof row === 'string' ? row : reader.field(required(text()), row, pathTo('rows', y)),
    );
  if (Array.isArray(data?.rows) && !data.rows[0]) reader.fault('rows', 'must hold at least one tile');
  reader.finish();
  const tiles = [...new Set([...Object.keys(usualTiles), ...Object.keys(own)])].map((symbol): Tile =>
    Object.freeze({ symbol, ...reader.fields(tileFields, own[symbol] ?? usualTiles[symbol], '') }),
  );
  const columns = widthOf(rows[0]);
  if (columns * rows.length > MOST_TILES)
    throw new KinemaError(
      'LIMIT_EXCEEDED',
      `${what} has ${columns} × ${rows.length} tiles, and the limit is ${MOST_TILES}.`,
    );
  if (tiles.length > MOST_KINDS)
    throw new KinemaError(
      'LIMIT_EXCEEDED',
      `${what} has ${tiles.length} characters, and the limit is ${MOST_KINDS}.`,
    );
  const cells = readCells(reader, rows, columns, tiles);
  reader.finish();
  const outlines = outlinesOf(tiles, tileSize, tileHeight);
  let filled = 0;
  for (let cell = 0; cell < cells.length; cell++) if (outlines[cells[cell] * OUTLINE] !== NOTHING) filled++;
  return createAsset(
    tileMapKind,
    { name: name || undefined, source: { tileSize, tileHeight, rows, tiles: own }, plugins: [plugin] },
    {
      columns,
      rows: rows.length,
      tileWidth: tileSize,
      tileHeight,
      tiles: Object.freeze(tiles),
      cells,
      outlines,
      filled,
    },
  );
}

/** For fields that hold a tile map: `asset(tileMapKind)`. */
export const tileMapKind: AssetKind<TileMapAsset> = defineAssetKind({
  name: 'tile map',
  bulky: true,
  revive: (source, { name }) => defineTileMap({ ...(source as TileMapData), name }),
});

/** The fields that a map's data is checked against, for schemas and editors. */
export const tileMapGrammar = { map: mapFields, tile: tileFields };
