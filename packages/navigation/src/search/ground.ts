// A tile map as paths see it. All that is kept here follows from the tiles alone, so a warm cache answers as a cold one does.
import type { TileGrid, TileMapAsset } from '@kinema/terrain';
import { Floor, type Tiles } from './floor';

/** Pixels by which a body may seem to be in a wall that it only touches. */
const GRAZE = 0.01;
/** A point counts as this wide, so that it cannot pass between two corners. */
const HAIR = 1e-6;

function mix(cell: number, cost: number): number {
  const mixed = Math.imul(cell + 1, 0x9e3779b1) ^ Math.imul(Math.min(cost, 1024) * 65_536, 0x85ebca6b);
  return cost === 1 ? 0 : Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
}

export class Ground implements Tiles {
  /** By index in the map's `tiles`: what a path pays there, or infinity. */
  readonly costs: Float64Array;
  readonly cells: Uint8Array;
  /** A checksum of the costs of all cells. A plan keeps it, to learn that it is out of date. */
  stamp: number;
  /** How many cells are closed, and how many are open but cost more than 1. */
  closed = 0;
  costly = 0;
  private readonly floors = new Map<number, Floor>();

  constructor(
    readonly map: TileMapAsset,
    grid: TileGrid | undefined,
  ) {
    this.costs = Float64Array.from(map.tiles, ({ shape, left, right, cost }) =>
      shape === 'empty' || left + right === 0 ? cost : Infinity,
    );
    this.cells = grid ? grid.cells.slice() : map.cells;
    this.stamp = mix(map.columns, 0) ^ mix(map.tileWidth * 1024 + map.tileHeight, 2);
    for (let cell = 0; cell < this.cells.length; cell++) this.count(cell, 1);
    grid?.watch((cell) => this.change(cell, grid.cells[cell]));
  }

  /** The places for a body that reaches `radius` pixels to each side. */
  floorFor(radius: number): Floor {
    const { columns, rows, tileWidth, tileHeight } = this.map;
    const across = Math.min(Math.ceil((2 * radius) / tileWidth - 1e-6), columns + 1);
    const down = Math.min(Math.ceil((2 * radius) / tileHeight - 1e-6), rows + 1);
    const key = across > 1 || down > 1 ? across * (rows + 2) + down : 0;
    let floor = this.floors.get(key);
    if (!floor) this.floors.set(key, (floor = new Floor(this, Math.max(across, 1), Math.max(down, 1))));
    return floor;
  }

  /** Whether a square body can go straight from one point to another, over no tile that costs more than `most`. */
  isClear(fromX: number, fromY: number, toX: number, toY: number, radius: number, most: number): boolean {
    const { cells, costs } = this;
    const { columns, rows, tileWidth, tileHeight } = this.map;
    const half = radius > 2 * GRAZE ? radius - GRAZE : HAIR;
    const x = fromY <= toY ? fromX : toX;
    const y = fromY <= toY ? fromY : toY;
    const wayX = fromY <= toY ? toX - fromX : fromX - toX;
    const wayY = Math.abs(toY - fromY);
    const perX = 1 / tileWidth;
    const perWay = 1 / wayY;
    if (!(y >= half && y + wayY + half < rows * tileHeight)) return false;
    if (!(Math.min(fromX, toX) >= half && Math.max(fromX, toX) + half < columns * tileWidth)) return false;
    const last = ((y + wayY + half) / tileHeight) | 0;
    for (let row = ((y - half) / tileHeight) | 0; row <= last; row++) {
      // The part of the way in which the body is in this row.
      const enters = row * tileHeight - half - y;
      const leaves = enters + tileHeight + 2 * half;
      const a = enters > 0 ? x + wayX * enters * perWay : x;
      const b = leaves < wayY ? x + wayX * leaves * perWay : x + wayX;
      const end = row * columns + ((((a < b ? b : a) + half) * perX) | 0);
      for (let cell = row * columns + ((((a < b ? a : b) - half) * perX) | 0); cell <= end; cell++)
        if (costs[cells[cell]] > most) return false;
    }
    return true;
  }

  /** Infinity outside the map. */
  costAt(x: number, y: number): number {
    const { columns, rows, tileWidth, tileHeight } = this.map;
    const column = Math.floor(x / tileWidth);
    const row = Math.floor(y / tileHeight);
    return column >= 0 && column < columns && row >= 0 && row < rows
      ? this.costs[this.cells[row * columns + column]]
      : Infinity;
  }

  private count(cell: number, by: number): void {
    const cost = this.costs[this.cells[cell]];
    if (cost === 1) return;
    this.stamp ^= mix(cell, cost);
    if (cost === Infinity) this.closed += by;
    else this.costly += by;
  }

  private change(cell: number, index: number): void {
    const isSame = this.costs[index] === this.costs[this.cells[cell]];
    this.count(cell, -1);
    this.cells[cell] = index;
    this.count(cell, 1);
    const { columns } = this.map;
    if (!isSame)
      for (const floor of this.floors.values()) floor.change(cell % columns, Math.floor(cell / columns));
  }
}

/** More than any open tile costs. */
export const ANY_COST = 1e9;

const grounds = new WeakMap<TileMapAsset | TileGrid, Ground>();

export function groundOf(source: TileMapAsset | TileGrid): Ground {
  let ground = grounds.get(source);
  if (!ground)
    grounds.set(
      source,
      (ground = 'watch' in source ? new Ground(source.map, source) : new Ground(source, undefined)),
    );
  return ground;
}
