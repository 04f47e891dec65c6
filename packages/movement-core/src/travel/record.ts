import { slotOf, type Entity, type World } from '@kinema/ecs-core';
import { deltaOf } from '../clocks/clocks';
import { Frames } from '../hierarchy/frames';
import { scratchPoint } from '../maths/scratch';
import { hypot } from '../maths/trig';
import { LONGEST_PUSH, Reaches } from './reach';

/**
 * An entry's numbers: its world position when the tick began; that position, its position beneath and the square of its
 * speed when the motions began; and how far from there its motions and pushes can have taken it.
 */
export const [FROM_X, FROM_Y, START_X, START_Y] = [0, 1, 2, 3];
const [OWN_X, OWN_Y, SPEED, REACH] = [4, 5, 6, 7];
export const NUMBERS = 8;

/** An entry's flags: it was teleported since the motions began, or before; it was set far away before; its motions are over. */
export const [JUMPED, JUMPED_EARLIER, SET_EARLIER] = [1, 2, 4];
const MOVED = 8;

// Working space, filled before each use.
const point = scratchPoint();

function grown<T extends Float64Array | Float32Array | Int32Array | Uint8Array>(old: T, length: number): T {
  const array = new (old.constructor as new (length: number) => T)(length);
  array.set(old);
  return array;
}

/** For some entities: where each was when this tick began, and whether it has jumped since. */
export class TravelRecord {
  size = 0;
  entities = new Float64Array(0);
  numbers = new Float32Array(0);
  flags = new Uint8Array(0);
  /** By slot: the index of the entry that an entity of that slot was last given. */
  private indexes = new Int32Array(0);
  protected readonly frames;

  constructor(protected readonly world: World) {
    this.frames = world.cache(Frames);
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
    const index = (this.indexes[slot] = this.size++);
    const { numbers } = this;
    const at = index * NUMBERS;
    this.entities[index] = positions.entityAt(row);
    this.flags[index] = numbers[at + REACH] = 0;
    numbers[at + FROM_X] = numbers[at + START_X] = positions.columns.x[row];
    numbers[at + FROM_Y] = numbers[at + START_Y] = positions.columns.y[row];
    return index;
  }

  noteJump(entity: Entity): void {
    const index = this.find(entity);
    if (index >= 0) this.flags[index] |= JUMPED;
  }

  noteTravel(entity: Entity, pixels: number): void {
    const index = this.find(entity);
    if (index >= 0) this.numbers[index * NUMBERS + REACH] += pixels;
  }

  /** Just before the motions of the entries from one index up to another. */
  beginMotions(from: number, to: number): void {
    const { numbers, flags, frames } = this;
    const { x, y } = frames.positions.columns;
    const { dx, dy } = frames.velocities.columns;
    const { grouped } = frames.positions;
    const displaced = frames.beneath.size > 0;
    for (let index = from; index < to; index++) {
      const row = this.rowAt(index);
      if (row < 0) continue;
      const at = index * NUMBERS;
      const earlier = flags[index] & (JUMPED_EARLIER | SET_EARLIER);
      flags[index] =
        earlier | (flags[index] & JUMPED ? JUMPED_EARLIER : 0) | (this.isFar(index, row) ? SET_EARLIER : 0);
      numbers[at + START_X] = numbers[at + OWN_X] = x[row];
      numbers[at + START_Y] = numbers[at + OWN_Y] = y[row];
      numbers[at + SPEED] = row < grouped ? dx[row] * dx[row] + dy[row] * dy[row] : 0;
      numbers[at + REACH] = 0;
      if (!displaced) continue;
      frames.positionBeneath(row, point);
      numbers[at + OWN_X] = point.x;
      numbers[at + OWN_Y] = point.y;
    }
  }

  /** Just after those motions: counts what they have done as travel, as far as they can explain it. `seconds` is for an entity that was advanced alone. */
  endMotions(from: number, to: number, seconds?: number): void {
    const { numbers, flags } = this;
    const { x, y } = this.frames.positions.columns;
    for (let index = from; index < to; index++) {
      const row = this.rowAt(index);
      if (row < 0) continue;
      const at = index * NUMBERS;
      const wayX = x[row] - numbers[at + START_X];
      const wayY = y[row] - numbers[at + START_Y];
      const way = Math.sqrt(wayX * wayX + wayY * wayY);
      const explained = way <= LONGEST_PUSH || !this.outruns(index, row, seconds);
      if (explained && way > numbers[at + REACH]) numbers[at + REACH] = way;
      flags[index] |= MOVED;
    }
  }

  /** Whether an entry's own entity has jumped since the motions began. Its ancestors do not count. */
  hasJumped(index: number): boolean {
    if (this.flags[index] & JUMPED) return true;
    const row = this.rowAt(index);
    if (row < 0) return false;
    if (this.flags[index] & MOVED) return this.isFar(index, row);
    const at = index * NUMBERS;
    const reach = this.numbers[at + REACH];
    this.frames.worldPosition(this.entities[index], point);
    const way = hypot(point.x - this.numbers[at + START_X], point.y - this.numbers[at + START_Y]);
    const jumped = way > LONGEST_PUSH && this.outruns(index, row);
    this.numbers[at + REACH] = reach;
    return jumped;
  }

  protected grow(capacity: number): void {
    this.entities = grown(this.entities, capacity);
    this.numbers = grown(this.numbers, capacity * NUMBERS);
    this.flags = grown(this.flags, capacity);
  }

  /** An entry's row in `Position`, or -1. */
  protected rowAt(index: number): number {
    return this.frames.positions.rowOf(this.entities[index]);
  }

  protected isFar(index: number, row: number): boolean {
    const { numbers } = this;
    const { x, y } = this.frames.positions.columns;
    const wayX = x[row] - numbers[index * NUMBERS + START_X];
    const wayY = y[row] - numbers[index * NUMBERS + START_Y];
    const most = numbers[index * NUMBERS + REACH] + LONGEST_PUSH;
    return wayX * wayX + wayY * wayY > most * most;
  }

  /** Adds to an entry's reach what its speed allows, and returns true if its position beneath has gone further than any motion can explain. */
  private outruns(index: number, row: number, given?: number): boolean {
    const { world, numbers, frames } = this;
    const { dx, dy } = frames.velocities.columns;
    const at = index * NUMBERS;
    const entity = this.entities[index];
    const seconds = given ?? deltaOf(world, entity);
    const speed = row < frames.positions.grouped ? dx[row] * dx[row] + dy[row] * dy[row] : 0;
    let most =
      (numbers[at + REACH] += Math.sqrt(Math.max(speed, numbers[at + SPEED])) * seconds) + LONGEST_PUSH;
    frames.positionBeneath(row, point);
    const way = hypot(point.x - numbers[at + OWN_X], point.y - numbers[at + OWN_Y]);
    if (way > most) for (const reach of world.contributions(Reaches)) most += reach(world, entity, seconds);
    return way > most;
  }
}
