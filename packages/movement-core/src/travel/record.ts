import { slotOf, type Entity, type World } from '@kinema/ecs-core';
import { deltaOf } from '../clocks/clocks';
import { Frames } from '../hierarchy/frames';
import { scratchPoint } from '../maths/scratch';
import { hypot } from '../maths/trig';
import { LONGEST_PUSH, Reaches } from './reach';

/** An entry's flags: it was teleported since the motions began, or before; it was set far away before; its motions are over. */
export const [JUMPED, JUMPED_EARLIER, SET_EARLIER] = [1, 2, 4];
const MOVED = 8;

// Working space, filled before each use.
const point = scratchPoint();

export function grown<T extends Float64Array | Float32Array | Int32Array | Uint8Array>(
  old: T,
  length: number,
): T {
  const array = new (old.constructor as new (length: number) => T)(length);
  array.set(old);
  return array;
}

/** For some entities: where each was when this tick began, and whether it has jumped since. Its lists go by entry. */
export class TravelRecord {
  size = 0;
  entities = new Float64Array(0);
  flags = new Uint8Array(0);
  /** The world position when the tick began, and when the motions began. */
  protected fromX = new Float32Array(0);
  protected fromY = new Float32Array(0);
  protected startX = new Float32Array(0);
  protected startY = new Float32Array(0);
  /** The position beneath and the square of the speed when the motions began. */
  private ownX = new Float32Array(0);
  private ownY = new Float32Array(0);
  private speed = new Float32Array(0);
  /** How far from the start its motions and pushes can have taken it. */
  private reach = new Float32Array(0);
  /** The row in `Position`, or -1, as of `seen` changes to those rows. */
  private rows = new Int32Array(0);
  private seen = 0;
  /** By slot: the index of the entry that an entity of that slot was last given. */
  protected indexes = new Int32Array(0);
  protected readonly frames;

  constructor(protected readonly world: World) {
    this.frames = world.cache(Frames);
  }

  clear(): void {
    // A world that records nothing need not keep a journal.
    if (this.entities.length > 0) this.seen = this.frames.positions.changes().count;
    this.size = 0;
  }

  /** The index of an entity's entry, or -1. */
  find(entity: Entity): number {
    const slot = slotOf(entity);
    const index = slot < this.indexes.length ? this.indexes[slot] : this.size;
    return index < this.size && this.entities[index] === entity ? index : -1;
  }

  /** Makes an entry for the entity in a row of `Position`, from where it stands. */
  add(row: number): number {
    const { positions } = this.frames;
    const slot = positions.slots[row];
    if (slot >= this.indexes.length) this.indexes = grown(this.indexes, slot + (slot >> 1) + 16);
    if (this.size === this.entities.length) this.grow(this.size + (this.size >> 1) + 16);
    // An entity that had this slot earlier in the tick is dead.
    const former = this.indexes[slot];
    if (former < this.size && slotOf(this.entities[former]) === slot) this.rows[former] = -1;
    const index = (this.indexes[slot] = this.size++);
    this.entities[index] = positions.entityAt(row);
    this.rows[index] = row;
    this.flags[index] = this.reach[index] = 0;
    this.fromX[index] = this.startX[index] = positions.columns.x[row];
    this.fromY[index] = this.startY[index] = positions.columns.y[row];
    return index;
  }

  noteJump(entity: Entity): void {
    const index = this.find(entity);
    if (index >= 0) this.flags[index] |= JUMPED;
  }

  noteTravel(entity: Entity, pixels: number): void {
    const index = this.find(entity);
    if (index >= 0) this.reach[index] += pixels;
  }

  /** Just before the motions of the entries from one index up to another. */
  beginMotions(from: number, to: number): void {
    const { flags, frames, startX, startY, ownX, ownY, speed, reach } = this;
    const rows = this.rowsFor(from, to);
    const { x, y } = frames.positions.columns;
    const { dx, dy } = frames.velocities.columns;
    const { grouped } = frames.positions;
    for (let index = from; index < to; index++) {
      const row = rows[index];
      if (row < 0) continue;
      if (flags[index] !== 0 || x[row] !== startX[index] || y[row] !== startY[index]) {
        const earlier = flags[index] & (JUMPED_EARLIER | SET_EARLIER);
        flags[index] =
          earlier | (flags[index] & JUMPED ? JUMPED_EARLIER : 0) | (this.isFar(index, row) ? SET_EARLIER : 0);
      }
      startX[index] = ownX[index] = x[row];
      startY[index] = ownY[index] = y[row];
      speed[index] = row < grouped ? dx[row] * dx[row] + dy[row] * dy[row] : 0;
      reach[index] = 0;
    }
    for (let index = frames.beneath.size > 0 ? from : to; index < to; index++) {
      if (rows[index] < 0) continue;
      frames.positionBeneath(rows[index], point);
      ownX[index] = point.x;
      ownY[index] = point.y;
    }
  }

  /** Just after those motions: counts what they have done as travel, as far as they can explain it. `seconds` is for an entity that was advanced alone. */
  endMotions(from: number, to: number, seconds?: number): void {
    const { flags, startX, startY, reach } = this;
    const rows = this.rowsFor(from, to);
    const { x, y } = this.frames.positions.columns;
    const [longest, moved] = [LONGEST_PUSH, MOVED];
    for (let index = from; index < to; index++) {
      const row = rows[index];
      if (row < 0) continue;
      const wayX = x[row] - startX[index];
      const wayY = y[row] - startY[index];
      const way = Math.sqrt(wayX * wayX + wayY * wayY);
      const explained = way <= longest || !this.outruns(index, row, seconds);
      if (explained && way > reach[index]) reach[index] = way;
      flags[index] |= moved;
    }
  }

  /** Whether an entry's own entity has jumped since the motions began. Its ancestors do not count. */
  hasJumped(index: number): boolean {
    if (this.flags[index] & JUMPED) return true;
    const row = this.frames.positions.rowOf(this.entities[index]);
    if (row < 0) return false;
    if (this.flags[index] & MOVED) return this.isFar(index, row);
    const reach = this.reach[index];
    this.frames.worldPosition(this.entities[index], point);
    const way = hypot(point.x - this.startX[index], point.y - this.startY[index]);
    const jumped = way > LONGEST_PUSH && this.outruns(index, row);
    this.reach[index] = reach;
    return jumped;
  }

  protected grow(capacity: number): void {
    if (this.entities.length === 0) this.seen = this.frames.positions.changes().count;
    this.entities = grown(this.entities, capacity);
    this.flags = grown(this.flags, capacity);
    this.rows = grown(this.rows, capacity);
    for (const name of ['fromX', 'fromY', 'startX', 'startY', 'ownX', 'ownY', 'speed', 'reach'] as const)
      this[name] = grown(this[name], capacity);
  }

  /** The entries' rows in `Position`, of which those from one index up to another are up to date. */
  protected rowsFor(from: number, to: number): Int32Array {
    const { rows, entities, indexes, size } = this;
    const { positions } = this.frames;
    const changes = positions.changes();
    if (to - from === size && changes.reaches(this.seen) && changes.count - this.seen < size) {
      for (let i = this.seen; i < changes.count; i++) {
        const slot = changes.slotAt(i);
        const index = slot < indexes.length ? indexes[slot] : size;
        if (index < size) rows[index] = positions.rowOf(entities[index]);
      }
    } else for (let index = from; index < to; index++) rows[index] = positions.rowOf(entities[index]);
    if (to - from === size) this.seen = changes.count;
    return rows;
  }

  protected isFar(index: number, row: number): boolean {
    const { x, y } = this.frames.positions.columns;
    const wayX = x[row] - this.startX[index];
    const wayY = y[row] - this.startY[index];
    const most = this.reach[index] + LONGEST_PUSH;
    return wayX * wayX + wayY * wayY > most * most;
  }

  /** Adds to an entry's reach what its speed allows, and returns true if its position beneath has gone further than any motion can explain. */
  private outruns(index: number, row: number, given?: number): boolean {
    const { world, frames } = this;
    const { dx, dy } = frames.velocities.columns;
    const entity = this.entities[index];
    const seconds = given ?? deltaOf(world, entity);
    const speed = row < frames.positions.grouped ? dx[row] * dx[row] + dy[row] * dy[row] : 0;
    let most = (this.reach[index] += Math.sqrt(Math.max(speed, this.speed[index])) * seconds) + LONGEST_PUSH;
    frames.positionBeneath(row, point);
    const way = hypot(point.x - this.ownX[index], point.y - this.ownY[index]);
    if (way > most) for (const reach of world.contributions(Reaches)) most += reach(world, entity, seconds);
    return way > most;
  }
}
