import { defineCache, type Entity, type Storage, type World } from '@kinema/ecs-core';
import { Beneath, findDeparture, Position, scratchPoint, worldPositionOf } from '@kinema/movement-core';
import { Grids, type Grid } from '../maps/grids';
import { Platform } from '../platform';
import { Buckets, type Region } from './buckets';

/** Up to this many blocks are quicker looked at one after another. */
const FEW = 6;
/** Pixels by which a block may still move once it is in the index. */
const LEEWAY = 32;

/** A map or a platform, as a box in the world. The numbers begin as fractions, so that the engine keeps them as doubles. */
export class Block {
  entity: Entity = 0.5;
  /** A map's tiles. */
  grid: Grid | undefined = undefined;
  isOneWay = false;
  /** Whether what stands on it is its rider. A map that cannot move has none, which spares each solid the ride. */
  carries = false;
  /** While this is set, nothing meets it. */
  isHidden = false;
  /** Its entity's position, and its box. */
  x = 0.5;
  y = 0.5;
  left = 0.5;
  top = 0.5;
  right = 0.5;
  bottom = 0.5;
  /** Its travel in this tick. */
  byX = 0.5;
  byY = 0.5;

  constructor(readonly index: number) {}

  /** Moves it as a part of its travel. */
  moveTo({ x, y }: { x: number; y: number }): void {
    const byX = x - this.x;
    const byY = y - this.y;
    this.x = x;
    this.y = y;
    this.left += byX;
    this.right += byX;
    this.top += byY;
    this.bottom += byY;
    this.byX += byX;
    this.byY += byY;
  }
}

// Working space, filled before each use.
const point = scratchPoint();
const start = scratchPoint();
const region: Region = { left: 0.5, top: 0.5, right: 0.5, bottom: 0.5 };

/** All the terrain of a world. It is read afresh before each use, since anything may have moved it. */
export class WorldBlocks {
  /** The first `count` of these: the maps, and then the platforms, by their rows. */
  readonly all: Block[] = [];
  count = 0;
  /** Whether any has travelled. */
  isMoving = false;
  /** Pixels: the least side of any map's tiles. */
  finest = 0.5;
  /** After `near`: indexes into `all`. */
  nearby: readonly number[] = [];
  private readonly indexes: number[] = [];
  private readonly buckets = new Buckets();
  private isIndexed = false;
  private readonly grids;
  private readonly platforms;
  private readonly positions;
  private readonly beneath;

  constructor(private readonly world: World) {
    this.grids = world.cache(Grids);
    this.platforms = world.storage(Platform);
    this.positions = world.storage(Position);
    this.beneath = world.storage(Beneath);
  }

  /** With `travelled`, it also reads how each has moved in this tick, and makes an index for the many searches to come. */
  load(travelled: boolean): void {
    const { grids, platforms } = this;
    const { width, height, oneWay } = platforms.columns;
    this.count = 0;
    this.finest = Infinity;
    this.isMoving = this.isIndexed = false;
    for (let row = 0; row < grids.maps.size; row++) {
      const block = this.add(grids.maps, row, travelled);
      const { columns, rows, tileWidth, tileHeight } = (block.grid = grids.at(row)).map;
      block.right = (block.left = block.x) + columns * tileWidth;
      block.bottom = (block.top = block.y) + rows * tileHeight;
      this.finest = Math.min(this.finest, tileWidth, tileHeight);
    }
    for (let row = 0; row < platforms.size; row++) {
      const block = this.add(platforms, row, travelled);
      block.grid = undefined;
      block.carries = true;
      block.isOneWay = oneWay[row] === 1;
      block.right = (block.left = block.x - width[row] / 2) + width[row];
      block.bottom = (block.top = block.y - height[row] / 2) + height[row];
    }
    for (let i = this.count; i < this.all.length && this.all[i].grid; i++) this.all[i].grid = undefined;
    if (travelled && this.count > FEW) this.index();
  }

  of(entity: Entity): Block | undefined {
    const { maps } = this.grids;
    const row = this.platforms.rowOf(entity);
    return row >= 0
      ? this.all[maps.size + row]
      : maps.rowOf(entity) >= 0
        ? this.all[maps.rowOf(entity)]
        : undefined;
  }

  /** Lists in `nearby` the blocks that may be in a region, or may have passed over it, and returns how many they are. */
  near(wanted: Region): number {
    const count = this.isIndexed ? this.buckets.find(wanted) : -1;
    this.nearby = count < 0 ? this.indexes : this.buckets.found;
    return count < 0 ? this.count : count;
  }

  private add(storage: Pick<Storage, 'slots' | 'entityAt'>, row: number, travelled: boolean): Block {
    const { world, positions, beneath } = this;
    if (this.count === this.all.length) this.indexes.push(this.all.push(new Block(this.count)) - 1);
    const block = this.all[this.count++];
    const position = positions.rowOfSlot(storage.slots[row]);
    const isPlaced = beneath.size > 0 && beneath.rowOfSlot(storage.slots[row]) >= 0;
    block.entity = storage.entityAt(row);
    if (isPlaced) worldPositionOf(world, block.entity, point);
    block.x = isPlaced ? point.x : positions.columns.x[position];
    block.y = isPlaced ? point.y : positions.columns.y[position];
    block.isHidden = position < 0;
    block.isOneWay = false;
    const hasCome = travelled && findDeparture(world, block.entity, start);
    block.byX = hasCome ? block.x - start.x : 0;
    block.byY = hasCome ? block.y - start.y : 0;
    const hasMoved = block.byX !== 0 || block.byY !== 0;
    block.carries = hasMoved || isPlaced || position < positions.grouped;
    this.isMoving ||= hasMoved;
    return block;
  }

  private index(): void {
    this.buckets.clear(this.count);
    for (let i = 0; i < this.count; i++) {
      const { left, top, right, bottom, byX, byY } = this.all[i];
      region.left = left - Math.max(byX, 0) - LEEWAY;
      region.top = top - Math.max(byY, 0) - LEEWAY;
      region.right = right - Math.min(byX, 0) + LEEWAY;
      region.bottom = bottom - Math.min(byY, 0) + LEEWAY;
      this.buckets.add(region);
    }
    this.isIndexed = true;
  }
}

export const Blocks = defineCache('kinema/terrain-blocks', (world) => new WorldBlocks(world));
