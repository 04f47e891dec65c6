// The places where a body of one size can stand. A node is a block of as many tiles as the body needs, and a rim of closed nodes
// goes round them all.
import type { Point } from '@kinema/movement-core';
import type { TileMapAsset } from '@kinema/terrain';

export interface Tiles {
  readonly map: TileMapAsset;
  readonly costs: Float64Array;
  readonly cells: Uint8Array;
}

/** The eight directions: right, down, left and up, and then the diagonal that follows each. */
export const ACROSS = Int8Array.of(1, 0, -1, 0, 1, -1, -1, 1);
export const DOWN = Int8Array.of(0, 1, 0, -1, 1, 1, -1, -1);

export class Floor {
  /** Nodes in a row, and rows, with the rim. */
  readonly stride: number;
  readonly height: number;
  /** By node: the cost of its dearest tile, or 0 if it is closed. */
  readonly costs: Float32Array;
  /** By node: a bit for each direction in which a step from it cuts no corner. */
  readonly moves: Uint8Array;
  /** By direction: the change of node, and the pixels. */
  readonly steps: Int32Array;
  readonly lengths: Float64Array;
  /** It goes up with each change. */
  version = 0;
  /** Each is told of every node that opens or closes. */
  readonly listeners: ((node: number) => void)[] = [];
  private readonly parts = new Map<object, unknown>();

  constructor(
    readonly tiles: Tiles,
    readonly across: number,
    readonly down: number,
  ) {
    const { columns, rows, tileWidth, tileHeight } = tiles.map;
    this.stride = columns + 2;
    this.height = rows + 2;
    this.costs = new Float32Array(this.stride * this.height);
    this.moves = new Uint8Array(this.costs.length);
    this.steps = Int32Array.from(ACROSS, (x, way) => x + DOWN[way] * this.stride);
    const slant = Math.sqrt(tileWidth * tileWidth + tileHeight * tileHeight);
    this.lengths = Float64Array.from(ACROSS, (x, way) => (way > 3 ? slant : x ? tileWidth : tileHeight));
    this.refresh(0, 0, columns, rows);
  }

  /** Its one instance of something that is worked out from it. */
  part<T>(Kind: new (floor: Floor) => T): T {
    return (this.parts.get(Kind) ?? this.parts.set(Kind, new Kind(this)).get(Kind)) as T;
  }

  columnAt(x: number): number {
    return Math.max(
      Math.min(Math.floor(x / this.tiles.map.tileWidth - this.across / 2 + 1.5), this.stride - 1),
      0,
    );
  }

  rowAt(y: number): number {
    return Math.max(
      Math.min(Math.floor(y / this.tiles.map.tileHeight - this.down / 2 + 1.5), this.height - 1),
      0,
    );
  }

  /** The nearest node, which is open if the body is free at the point. */
  nodeAt(x: number, y: number): number {
    return (this.rowAt(y) * this.stride + this.columnAt(x)) | 0;
  }

  xOf(node: number): number {
    return ((node % this.stride) - 1 + this.across / 2) * this.tiles.map.tileWidth;
  }

  yOf(node: number): number {
    return (((node / this.stride) | 0) - 1 + this.down / 2) * this.tiles.map.tileHeight;
  }

  /** Moves a point toward the middle of a node, as far as a body there needs to be clear of the walls round it. */
  fit(point: Point, node: number, radius: number): void {
    const { tileWidth, tileHeight } = this.tiles.map;
    const x = this.xOf(node);
    const y = this.yOf(node);
    const roomX = Math.max((this.across * tileWidth) / 2 - Math.max(radius, 0.001), 0);
    const roomY = Math.max((this.down * tileHeight) / 2 - Math.max(radius, 0.001), 0);
    const wayX = Math.abs(point.x - x) > roomX ? Math.sign(point.x - x) : 0;
    const wayY = Math.abs(point.y - y) > roomY ? Math.sign(point.y - y) * this.stride : 0;
    const isAway = this.nodeAt(point.x, point.y) !== node;
    const isShutX = isAway || this.costs[node + wayX] === 0;
    const isShutY = isAway || this.costs[node + wayY] === 0;
    const isCorner = !isShutX && !isShutY && this.costs[node + wayX + wayY] === 0;
    if (wayX !== 0 && (isShutX || isCorner)) point.x = x + wayX * roomX;
    if (wayY !== 0 && isShutY) point.y = y + Math.sign(wayY) * roomY;
  }

  change(column: number, row: number): void {
    this.version++;
    this.refresh(Math.max(column - this.across + 1, 0), Math.max(row - this.down + 1, 0), column, row);
  }

  /** Works out the nodes whose top left tiles are in a block. */
  private refresh(left: number, top: number, right: number, bottom: number): void {
    const { across, down, stride, costs, tiles } = this;
    const { columns, rows } = tiles.map;
    right = Math.min(right, columns - across);
    bottom = Math.min(bottom, rows - down);
    const dearest = new Float64Array(Math.max(right - left + across, 0));
    for (let row = top; row <= bottom; row++) {
      dearest.fill(0);
      for (let below = row; below < row + down; below++) {
        for (let k = 0, cell = below * columns + left; k < dearest.length; k++)
          dearest[k] = Math.max(dearest[k], tiles.costs[tiles.cells[cell + k]]);
      }
      for (let k = 0, node = (row + 1) * stride + left + 1; k <= right - left; k++, node++) {
        let cost = dearest[k];
        for (let more = 1; more < across; more++) cost = Math.max(cost, dearest[k + more]);
        const wasOpen = costs[node] > 0;
        costs[node] = cost < Infinity ? cost : 0;
        if (this.version > 0 && wasOpen !== cost < Infinity)
          for (const listener of this.listeners) listener(node);
      }
    }
    for (let row = Math.max(top, 1); row <= Math.min(bottom + 2, rows); row++)
      this.link(row * stride + Math.max(left, 1), row * stride + Math.min(right + 2, columns));
  }

  private link(first: number, last: number): void {
    const { costs, moves, stride } = this;
    for (let node = first; node <= last; node++) {
      let ways = 0;
      if (costs[node] > 0) {
        ways = (costs[node + 1] > 0 ? 1 : 0) | (costs[node + stride] > 0 ? 2 : 0);
        ways |= (costs[node - 1] > 0 ? 4 : 0) | (costs[node - stride] > 0 ? 8 : 0);
        if ((ways & 3) === 3 && costs[node + stride + 1] > 0) ways |= 16;
        if ((ways & 6) === 6 && costs[node + stride - 1] > 0) ways |= 32;
        if ((ways & 12) === 12 && costs[node - stride - 1] > 0) ways |= 64;
        if ((ways & 9) === 9 && costs[node - stride + 1] > 0) ways |= 128;
      }
      moves[node] = ways;
    }
  }
}
