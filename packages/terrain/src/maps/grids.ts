// A world's state holds only the tiles that differ from each map. The whole grids are caches.
import { checkCallback, defineCache, type Entity, type World } from '@kinema/ecs-core';
import { MOST_KINDS, type TileMapAsset } from './map-asset';
import { TileMap } from './tile-map';
import { OUTLINE } from './tiles';

/** One entity's tiles as they are now. */
export interface TileGrid {
  readonly map: TileMapAsset;
  /** Row by row, indexes into the map's `tiles`. Do not write to it. A change may replace the array. */
  readonly cells: Uint8Array;
  /** Calls `listener` with each cell that changes from now on, by `setTile` or a restore. Returns the way to stop. */
  watch(listener: (cell: number) => void): () => void;
  /** The cells that differ from the map's own, in order. */
  changedCells(): number[];
}

const cellOf = (change: number): number => Math.floor(change / MOST_KINDS);

export class Grid implements TileGrid {
  cells: Uint8Array;
  /** How many of them are not empty. */
  filled;
  /** The component's own list, which `cells` agrees with. */
  private changes: number[] = [];
  private listeners: readonly ((cell: number) => void)[] = [];

  constructor(readonly map: TileMapAsset) {
    this.cells = map.cells;
    this.filled = map.filled;
  }

  watch(listener: (cell: number) => void): () => void {
    checkCallback('A listener', listener);
    const own = (cell: number): void => listener(cell);
    this.listeners = [...this.listeners, own];
    return () => void (this.listeners = this.listeners.filter((each) => each !== own));
  }

  changedCells(): number[] {
    return this.changes.map(cellOf);
  }

  /** Takes on another list, as after a restore. Both are in order, so one walk finds where they differ. */
  follow(changes: number[]): void {
    const old = this.changes;
    this.changes = changes;
    for (let i = 0, k = 0; old !== changes && (i < old.length || k < changes.length);) {
      const was = i < old.length ? cellOf(old[i]) : Infinity;
      const is = k < changes.length ? cellOf(changes[k]) : Infinity;
      if (was < is) this.write(was, this.map.cells[was]);
      else this.write(is, changes[k++] % MOST_KINDS);
      if (was <= is) i++;
    }
  }

  set(cell: number, index: number): void {
    const { changes } = this;
    let at = 0;
    for (let end = changes.length; at < end;) {
      const middle = (at + end) >> 1;
      if (cellOf(changes[middle]) < cell) at = middle + 1;
      else end = middle;
    }
    const listed = cellOf(changes[at]) === cell ? 1 : 0;
    if (index === this.map.cells[cell]) changes.splice(at, listed);
    else changes.splice(at, listed, cell * MOST_KINDS + index);
    this.write(cell, index);
  }

  private write(cell: number, index: number): void {
    if (this.cells[cell] === index || this.cells[cell] === undefined || !this.map.tiles[index]) return;
    if (this.cells === this.map.cells) this.cells = this.cells.slice();
    const { outlines } = this.map;
    this.filled += Math.sign(outlines[index * OUTLINE]) - Math.sign(outlines[this.cells[cell] * OUTLINE]);
    this.cells[cell] = index;
    for (const listener of this.listeners) listener(cell);
  }
}

class WorldGrids {
  readonly maps;
  private readonly grids = new Map<Entity, Grid>();

  constructor(world: World) {
    this.maps = world.storage(TileMap);
  }

  /** By row of `TileMap`. */
  at(row: number): Grid {
    const { maps, grids } = this;
    const { map, changes } = maps.columns;
    let grid = grids.get(maps.entityAt(row));
    if (grid?.map !== map[row]) grids.set(maps.entityAt(row), (grid = new Grid(map[row])));
    grid.follow(changes[row]);
    return grid;
  }

  /** Lets go of the grids of entities that have no map any more. */
  prune(): void {
    for (const entity of this.grids.keys()) if (this.maps.rowOf(entity) < 0) this.grids.delete(entity);
  }

  forget(entity: Entity): void {
    this.grids.delete(entity);
  }
}

export const Grids = defineCache('kinema/tile-grids', (world) => new WorldGrids(world));
