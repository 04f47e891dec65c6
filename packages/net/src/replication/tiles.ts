// The tiles that `setTile` has changed travel as one more field of `TileMap`: each cell and its index in the map's tiles, in turn.
import { list, type Entity, type World } from '@kinema/ecs-core';
import type { Point } from '@kinema/movement-core';
import { gridOf, setTile, TileMap, type TileMapAsset } from '@kinema/terrain';
import { refuse } from '../wire/envelope';
import type { Reader } from '../wire/reader';
import type { Writer } from '../wire/writer';

/** Its name comes after `map`, so it is read when that is known. */
export const TILES = ['tiles', list()] as const;

/** An entity's changed tiles. It returns `last` itself if they are the same as those. */
export function tilesOf(world: World, entity: Entity, last: unknown): readonly number[] {
  const grid = gridOf(world, entity);
  const tiles = grid.changedCells().flatMap((cell) => [cell, grid.cells[cell]]);
  const isSame =
    Array.isArray(last) && last.length === tiles.length && tiles.every((each, i) => each === last[i]);
  return isSame ? (last as number[]) : tiles;
}

export function writeTiles(writer: Writer, tiles: readonly number[]): void {
  writer.count(tiles.length / 2);
  for (let at = 0; at < tiles.length; at += 2) {
    writer.count(tiles[at] - (at > 0 ? tiles[at - 2] + 1 : 0));
    writer.count(tiles[at + 1]);
  }
}

export function readTiles(reader: Reader, map: TileMapAsset): number[] {
  const tiles: number[] = [];
  const cells = map.columns * map.rows;
  for (let left = reader.count('the number of changed tiles', cells), next = 0; left > 0; left--) {
    next += reader.count('a changed tile', cells);
    if (next >= cells) refuse('a changed tile is outside its map');
    tiles.push(next++, reader.count('a changed tile', map.tiles.length - 1));
  }
  return tiles;
}

/** Makes those an entity's only changed tiles. */
export function applyTiles(world: World, entity: Entity, tiles: readonly number[]): void {
  const grid = gridOf(world, entity);
  const { map } = grid;
  const wanted = new Map(grid.changedCells().map((cell) => [cell, map.cells[cell]]));
  for (let at = 0; at < tiles.length; at += 2) wanted.set(tiles[at], tiles[at + 1]);
  for (const [cell, index] of wanted)
    if (grid.cells[cell] !== index)
      setTile(world, entity, cell % map.columns, Math.floor(cell / map.columns), map.tiles[index].symbol);
}

/** The square of the distance from a point to the nearest tile of an entity's map, whose corner is at `x` and `y`. */
export function squareToMap(
  world: World,
  entity: Entity,
  x: number,
  y: number,
  from: Readonly<Point>,
): number {
  const { columns, rows, tileWidth, tileHeight } = world.get(entity, TileMap)!.map;
  const across = Math.max(x - from.x, from.x - x - columns * tileWidth, 0);
  const down = Math.max(y - from.y, from.y - y - rows * tileHeight, 0);
  return across * across + down * down;
}
