import { slotOf, SLOTS, type Entity } from '../entity';
import { fail } from '../errors';
import { grow, nextCapacity } from './growth';
import type { Journal } from './journal';

const LAST_GENERATION = 0x7fffffff;
/** Marks slot 0, and a slot that has used up its generations: neither is ever handed out. */
export const RETIRED = -0x80000000;

/** Hands out handles, and knows which are alive and which components each has. */
export class Entities {
  /** By slot: the generation of its entity, or while it is free, minus the next generation. */
  generations: Int32Array = Int32Array.of(RETIRED);
  /** By word and slot: one bit for each component that the entity has, so that `destroy` visits only those. */
  masks: Int32Array[] = [];
  /** A stack of slots to reuse. */
  free: Int32Array = new Int32Array(0);
  freeCount = 0;
  /** Slots from here on have never been used. */
  end = 1;
  count = 0;
  /** Rises at every structural change anywhere in the world. */
  version = 0;
  /** How many stores have ever had a row. */
  usedStores = 0;

  /** The stores' journals of writes. A hook may write any of its entity's cells, so all are told when one runs. */
  readonly watchers: Journal[] = [];

  constructor(readonly hint: number) {}

  isAlive(entity: Entity): boolean {
    const slot = slotOf(entity);
    return slot < this.end && entity > 0 && this.generations[slot] * SLOTS + slot === entity;
  }

  handle(slot: number): Entity {
    return this.generations[slot] * SLOTS + slot;
  }

  /** Makes room for one more entity, and returns the slot that `create` will use. */
  reserve(): number {
    if (this.freeCount > 0) return this.free[this.freeCount - 1];
    this.needRoom(1);
    this.reserveSlots(this.end + 1);
    return this.end;
  }

  needRoom(count: number): void {
    if (count > this.freeCount + SLOTS - this.end)
      fail('LIMIT_EXCEEDED', `A world holds at most ${SLOTS - 1} live entities.`);
  }

  /** The slot that `create` will use after this many more calls. */
  upcoming(calls: number): number {
    return calls < this.freeCount ? this.free[this.freeCount - 1 - calls] : this.end + calls - this.freeCount;
  }

  reserveSlots(count: number): void {
    if (count <= this.generations.length) return;
    const length = Math.min(SLOTS, nextCapacity(this.generations.length, count, this.hint + 1));
    this.masks = this.masks.map((mask) => grow(mask, length));
    this.generations = grow(this.generations, length);
  }

  create(): number {
    const reused = this.freeCount > 0;
    const slot = reused ? this.free[--this.freeCount] : this.end++;
    this.generations[slot] = reused ? -this.generations[slot] : 0;
    this.count++;
    this.version++;
    return slot;
  }

  reserveFree(count: number): void {
    if (count > this.free.length) this.free = grow(this.free, count * 2 + 16);
  }

  /** There must be room for one more free slot. */
  release(slot: number): void {
    const generation = this.generations[slot];
    this.count--;
    this.version++;
    this.generations[slot] = generation === LAST_GENERATION ? RETIRED : -generation - 1;
    if (generation === LAST_GENERATION) return;
    this.free[this.freeCount++] = slot;
  }

  /** Takes on a snapshot's table, for which there must be room. The stores then put their own bits right. */
  load(generations: Int32Array, free: Int32Array, count: number): void {
    this.generations.set(generations);
    this.free.set(free);
    this.freeCount = free.length;
    this.end = generations.length;
    this.count = count;
    this.version++;
  }
}
