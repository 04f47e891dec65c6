// A tick's beginnings and ends of touches, as numbers. Their events are made last, in order, which spares sorting objects.
import { slotOf, type World } from '@kinema/ecs-core';
import { Parted, Touched, type Touch } from '../events';
import type { Room } from '../search/room';
import { HIGH, LOW, PairList } from './pair-list';

/** Beside `LOW` and `HIGH`: the touch has ended. */
export const ENDED = 4;

/** An item is a `Touch`'s seven numbers in their order, as the entity in the lower slot is told them, and then its flags. */
export const ITEM = 8;

export class News {
  length = 0;
  private own = new Float64Array(0);
  private lent: Room | undefined;
  /** The items that the higher slot is told, by that slot. */
  private readonly highs = new PairList();
  /** For each event: where its item begins, plus 1 if it is the higher slot's. So it is where the event's `entity` is. */
  private order = new Int32Array(0);

  get numbers(): Float64Array {
    return this.lent?.doubles ?? this.own;
  }

  /** Uses a room that is idle for the rest of the tick, if it is the larger. */
  borrow(room: Room | undefined): void {
    if (this.length === 0 && room && room.doubles.length > this.own.length) this.lent = room;
  }

  reserve(items: number): void {
    const length = this.length + ITEM * items;
    if (length <= this.numbers.length) return;
    const old = this.numbers;
    (this.own = new Float64Array(length + (length >> 1) + 16 * ITEM)).set(old.subarray(0, this.length));
    this.lent = undefined;
  }

  add({ entity, other, x, y, normalX, normalY, moment }: Touch, flags: number): void {
    this.reserve(1);
    const { numbers, length: at } = this;
    numbers[at] = entity;
    numbers[at + 1] = other;
    numbers[at + 2] = x;
    numbers[at + 3] = y;
    numbers[at + 4] = normalX;
    numbers[at + 5] = normalY;
    numbers[at + 6] = moment;
    numbers[at + 7] = flags;
    this.length += ITEM;
  }

  /** Emits the events in order of their moments, and then of their handles. */
  report(world: World): void {
    const { numbers } = this;
    const count = this.length > 0 ? this.arrange() : 0;
    for (let i = 0; i < count; i++) {
      const own = this.order[i];
      const at = own & ~1;
      const sign = own === at ? 1 : -1;
      world.emit(numbers[at + 7] >= ENDED ? Parted : Touched, {
        entity: numbers[own],
        other: numbers[own ^ 1],
        x: numbers[at + 2],
        y: numbers[at + 3],
        normalX: sign * numbers[at + 4] + 0,
        normalY: sign * numbers[at + 5] + 0,
        moment: numbers[at + 6],
      });
    }
    if (this.own.length > 16_384 + 3 * this.length) this.own = new Float64Array(0);
    if (this.order.length > 4096 + (this.length >> 1)) this.order = new Int32Array(0);
    this.lent = undefined;
    this.length = 0;
  }

  /** Most items of a busy tick have one moment and are in order of their lower slots, so merging in the higher ones is mostly enough. */
  private arrange(): number {
    const { numbers, length, highs } = this;
    if (this.order.length < length >> 2) this.order = new Int32Array((length >> 2) + (length >> 5) + 64);
    const { order } = this;
    highs.clear();
    for (let at = 0; at < length; at += ITEM)
      if (numbers[at + 7] & HIGH) highs.add(slotOf(numbers[at + 1]), at + 1);
    highs.sort(order);
    const sorted = highs.numbers;
    const end = 2 * highs.count;
    let count = 0;
    let next = 0;
    for (let at = 0; at < length; at += ITEM) {
      if (!(numbers[at + 7] & LOW)) continue;
      for (const slot = slotOf(numbers[at]); next < end && sorted[next] <= slot; next += 2)
        order[count++] = sorted[next + 1];
      order[count++] = at;
    }
    for (; next < end; next += 2) order[count++] = sorted[next + 1];
    let ordered = 1;
    while (ordered < count && this.compare(order[ordered - 1], order[ordered]) <= 0) ordered++;
    if (ordered < count) order.subarray(0, count).sort((a, b) => this.compare(a, b));
    return count;
  }

  /** Two events of one pair at one moment keep the order in which they were added. */
  private compare(a: number, b: number): number {
    const { numbers } = this;
    return (
      numbers[(a & ~1) + 6] - numbers[(b & ~1) + 6] ||
      numbers[a] - numbers[b] ||
      numbers[a ^ 1] - numbers[b ^ 1] ||
      a - b
    );
  }
}
