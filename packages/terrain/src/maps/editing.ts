import {
  checkArgument,
  type ComponentHooks,
  describeValue,
  type Entity,
  f64,
  i32,
  KinemaError,
  required,
  slotOf,
  type World,
} from '@kinema/ecs-core';
import { scratchPoint, worldPositionOf, type Point } from '@kinema/movement-core';
import { refuseWithout } from '../refusal';
import { Grids, type Grid, type TileGrid } from './grids';
import { TileMap } from './tile-map';
import type { Tile } from './tiles';

/** A tile, and where it is. */
export interface PlacedTile extends Tile {
  /** The entity that has the `TileMap`. */
  readonly mapEntity: Entity;
  /** From 0. */
  readonly column: number;
  /** From 0. */
  readonly row: number;
}

const whole = required(i32());
const pixels = required(f64());

// Working space, filled before each use.
const corner = scratchPoint();

function gridFor(world: World, entity: Entity): Grid {
  const row = world.storage(TileMap).rowOf(entity);
  return row >= 0 ? world.cache(Grids).at(row) : refuseWithout(world, entity, 'TileMap');
}

/** An entity's tiles as they are now, for drawing them. Ask again after a restore. */
export const gridOf: (world: World, mapEntity: Entity) => TileGrid = gridFor;

/** Changes one tile of one entity's map to that of a character. Snapshots keep the change. A solid that it lands on comes out in the next step. */
export function setTile(world: World, mapEntity: Entity, column: number, row: number, symbol: string): void {
  const grid = gridFor(world, mapEntity);
  const { columns, rows, tiles } = grid.map;
  checkArgument("A tile's column", whole, column);
  checkArgument("A tile's row", whole, row);
  if (column < 0 || column >= columns || row < 0 || row >= rows)
    throw new KinemaError(
      'INVALID_VALUE',
      `Column ${column} and row ${row} are outside the map's ${columns} × ${rows} tiles.`,
    );
  const index = tiles.findIndex((tile) => tile.symbol === symbol);
  if (index < 0) {
    const known = tiles.map((tile) => tile.symbol).join(' ');
    throw new KinemaError('INVALID_VALUE', `The map has no tile ${describeValue(symbol)}. It has: ${known}`);
  }
  grid.set(row * columns + column, index);
  world.storage(TileMap).noteWrite(slotOf(mapEntity));
}

/**
 * The tile at a world point, or `undefined` outside every map. Where maps overlap, one with a `kind` comes first, and then one that
 * is not empty. A `mapEntity` other than 0 limits it to one map.
 */
export function tileAt(world: World, at: Readonly<Point>, mapEntity: Entity = 0): PlacedTile | undefined {
  if (typeof at !== 'object')
    throw new KinemaError('INVALID_VALUE', `tileAt takes a point, as { x, y } (got ${describeValue(at)}).`);
  checkArgument("A point's x", pixels, at?.x);
  checkArgument("A point's y", pixels, at.y);
  if (mapEntity !== 0) gridFor(world, mapEntity);
  const grids = world.cache(Grids);
  const rank = ({ kind, shape }: Tile): number => (kind ? 2 : shape === 'empty' ? 0 : 1);
  let found: PlacedTile | undefined;
  for (let i = 0; i < grids.maps.size; i++) {
    const map = grids.maps.entityAt(i);
    const { columns, rows, tileWidth, tileHeight, tiles } = grids.maps.columns.map[i];
    worldPositionOf(world, map, corner);
    const column = Math.floor((at.x - corner.x) / tileWidth);
    const row = Math.floor((at.y - corner.y) / tileHeight);
    if (map !== (mapEntity || map) || column < 0 || column >= columns || row < 0 || row >= rows) continue;
    const tile = tiles[grids.at(i).cells[row * columns + column]];
    if (!found || rank(tile) > rank(found)) found = { ...tile, mapEntity: map, column, row };
  }
  return found;
}

export const mapHooks: ComponentHooks = {
  component: TileMap,
  onSet(world, entity, before) {
    const maps = world.storage(TileMap);
    if (maps.columns.map[maps.rowOf(entity)] !== before.map) maps.columns.changes[maps.rowOf(entity)] = [];
  },
  onRemove: (world, entity) => world.cache(Grids).forget(entity),
};
