// A tick's beginnings and ends of touches, as numbers. Their events are made last, in order, which spares sorting objects.
import { slotOf, type EventSeries, type EventType, type World } from '@kinema/ecs-core';
import { Parted, Touched, type Touch } from '../events';
import type { Room } from '../search/room';
import { HIGH, LOW, PairList } from './pair-list';

/** Beside `LOW` and `HIGH`: the touch has ended. */
export const ENDED = 4;

/** An item is a `Touch`'s seven numbers in their order, as the entity in the lower slot is told them, and then its flags. */
export const ITEM = 8;

/**
 * The same number. An engine keeps a whole one inside an event, where one from a `Float64Array` would get a box of its own.
 * Other touches list `moment` first, since objects with the same keys in the same order are all laid out alike.
 */
const unboxed = (value: number): number => ((value | 0) === value ? value | 0 : value);

export class News implements EventSeries {
  length = 0;
  /** After `arrange`: the events. */
  count = 0;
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

  typeAt(index: number): EventType<Touch> {
    return this.numbers[(this.order[index] & ~1) + 7] >= ENDED ? Parted : Touched;
  }

  payloadAt(index: number): Touch {
    const { numbers } = this;
    const own = this.order[index];
    const at = own & ~1;
    const sign = 1 - 2 * (own & 1);
    return {
      entity: unboxed(numbers[own]),
      other: unboxed(numbers[own ^ 1]),
      x: numbers[at + 2],
      y: numbers[at + 3],
      normalX: sign * numbers[at + 4] + 0,
      normalY: sign * numbers[at + 5] + 0,
      moment: unboxed(numbers[at + 6]),
    };
  }

  /** Emits the events now, and is empty again. */
  report(world: World): void {
    this.arrange();
    for (let i = 0; i < this.count; i++) world.emit(this.typeAt(i), this.payloadAt(i));
    this.clear();
  }

  clear(): void {
    if (this.own.length > 16_384 + 3 * this.length) this.own = new Float64Array(0);
    if (this.order.length > 4096 + (this.length >> 1)) this.order = new Int32Array(0);
    this.lent = undefined;
    this.length = this.count = 0;
  }

  /**
   * Puts the events in order of their moments, and then of their handles. Most items of a busy tick have one moment and are in order of
   * their lower slots, so merging in the higher ones is mostly enough.
   */
  arrange(): void {
    const { length } = this;
    if (length === 0) return;
    if (this.order.length < length >> 2) this.order = new Int32Array((length >> 2) + (length >> 5) + 64);
    // Each loop is a method of its own. V8 compiles a long loop while it runs, and would leave any that follows it to the interpreter.
    const isInOrder = this.listHighs();
    this.highs.sort(this.order);
    this.merge();
    if (!isInOrder && !this.isSorted()) this.order.subarray(0, this.count).sort((a, b) => this.compare(a, b));
  }

  /** It returns true if the items have one moment and one generation, and are in order of their slots. That is then the order of their handles. */
  private listHighs(): boolean {
    const { numbers, length, highs } = this;
    const generation = numbers[0] - slotOf(numbers[0]);
    const moment = numbers[6];
    let isInOrder = true;
    highs.clear();
    for (let at = 0, last = -1; at < length; at += ITEM) {
      const low = slotOf(numbers[at]);
      const high = slotOf(numbers[at + 1]);
      const pair = low * 0x400000 + high;
      if (numbers[at + 7] & HIGH) highs.add(high, at + 1);
      isInOrder &&=
        pair > last &&
        numbers[at + 6] === moment &&
        numbers[at] === generation + low &&
        numbers[at + 1] === generation + high;
      last = pair;
    }
    return isInOrder;
  }

  private merge(): void {
    const { numbers, length, order } = this;
    const sorted = this.highs.numbers;
    const end = 2 * this.highs.count;
    let count = 0;
    for (let at = 0, next = 0; at < length || next < end;) {
      if (at < length && !(numbers[at + 7] & LOW)) at += ITEM;
      else if (next === end) order[count++] = (at += ITEM) - ITEM;
      else {
        // All ones if the lower slot's comes first. Either is as likely, so a branch would be slow.
        const isLow = at < length ? (slotOf(numbers[at]) - sorted[next]) >> 31 : 0;
        order[count++] = (at & isLow) | (sorted[next + 1] & ~isLow);
        at += ITEM & isLow;
        next += 2 & ~isLow;
      }
      this.count = count;
    }
  }

  private isSorted(): boolean {
    const { order, count } = this;
    for (let i = 1; i < count; i++) if (this.compare(order[i - 1], order[i]) > 0) return false;
    return true;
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
