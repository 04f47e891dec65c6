// The touches that last, and the events of those that begin and end.
import { defineCache, defineTable, slotOf, type Entity, type World } from '@kinema/ecs-core';
import { Collider } from '../collider';
import { Parted, Touched, type Touch } from '../events';

/** Two handles for each touch: the entity that reports it, and the other. They are in order of their slots. */
export const Touches = defineTable('kinema/touches');

const inTime = (a: Touch, b: Touch): number => a.moment - b.moment || a.entity - b.entity || a.other - b.other;

export const inSlots = (a: Touch, b: Touch): number =>
  slotOf(a.entity) - slotOf(b.entity) || slotOf(a.other) - slotOf(b.other);

/** Where a pair is among the touches, or would go. */
export function placeOf(values: Float64Array, length: number, entity: Entity, other: Entity): number {
  let low = 0;
  for (let high = length >> 1; low < high; ) {
    const middle = (low + high) >> 1;
    if ((slotOf(values[2 * middle]) - slotOf(entity) || slotOf(values[2 * middle + 1]) - slotOf(other)) < 0) low = middle + 1;
    else high = middle;
  }
  return 2 * low;
}

/** Most ticks' events come in order already, and checking that is much quicker than a sort that finds it so. */
function sortInTime(touches: Touch[]): void {
  for (let i = 1; i < touches.length; i++) if (inTime(touches[i - 1], touches[i]) > 0) return void touches.sort(inTime);
}

/** Its lists are empty between steps, so they are no part of the state. */
class WorldLedger {
  readonly table;
  /** Whether the tick's touches are still to be found, have been, or no tick is under way. */
  moment: 'before' | 'after' | 'idle' = 'idle';
  /** The touches that ask to begin, in order of their slots, and for each that is over already, its end. */
  begun: Touch[] = [];
  readonly passing = new Map<Touch, Touch>();
  /** Those of them in which either has a limit to its hits. */
  private limited: Touch[] = [];
  private touched: Touch[] = [];
  private parted: Touch[] = [];
  private readonly colliders;

  constructor(private readonly world: World) {
    this.table = world.table(Touches);
    this.colliders = world.storage(Collider);
  }

  has(entity: Entity, other: Entity): boolean {
    const { values, length } = this.table;
    for (let at = placeOf(values, length, entity, other); at < length && slotOf(values[at + 1]) === slotOf(other); at += 2)
      if (values[at] === entity && values[at + 1] === other) return true;
    return false;
  }

  /** The fewer hits that either of two rows has left. */
  hitsLeftIn(row: number, otherRow: number): number {
    const { hitsLeft } = this.colliders.columns;
    return Math.min(hitsLeft[row], hitsLeft[otherRow]);
  }

  begin(touch: Touch, end: Touch | undefined, isLimited: boolean): void {
    this.begun.push(touch);
    if (end) this.passing.set(touch, end);
    if (isLimited) this.limited.push(touch);
  }

  end(touch: Touch): void {
    this.parted.push(touch);
  }

  /** Lets those begin that the limits allow, and enters the ones that last. */
  admit(): void {
    const { passing } = this;
    if (this.begun.length === 0) return;
    let begun = this.limited.length > 0 ? this.withinLimits() : this.begun;
    this.begun = [];
    if (this.touched.length === 0) this.touched = begun;
    else for (const touch of begun) this.touched.push(touch);
    if (passing.size > 0) {
      for (const touch of begun) if (passing.has(touch)) this.parted.push(passing.get(touch)!);
      begun = begun.filter((touch) => !passing.has(touch));
      passing.clear();
    }
    this.enter(begun);
  }

  /** Emits the events in order of their moments, and then of their handles. */
  report(): void {
    const { world, touched, parted } = this;
    if (touched.length + parted.length === 0) return;
    sortInTime(touched);
    sortInTime(parted);
    for (let t = 0, p = 0; t < touched.length || p < parted.length; ) {
      if (p === parted.length || (t < touched.length && inTime(touched[t], parted[p]) <= 0)) world.emit(Touched, touched[t++]);
      else world.emit(Parted, parted[p++]);
    }
    this.touched = [];
    this.parted = [];
  }

  /** The earliest come first. Two that name each other make one hit, not two. */
  private withinLimits(): Touch[] {
    const { colliders } = this;
    const { hitsLeft } = colliders.columns;
    const [refused, allowed] = [new Set<Touch>(), new Set<number>()];
    for (const touch of this.limited.sort(inTime)) {
      const [row, otherRow] = [colliders.rowOf(touch.entity), colliders.rowOf(touch.other)];
      const pair = Math.min(row, otherRow) * colliders.size + Math.max(row, otherRow);
      if (allowed.has(pair)) continue;
      if (this.hitsLeftIn(row, otherRow) === 0) refused.add(touch);
      else {
        allowed.add(pair);
        hitsLeft[row]--;
        hitsLeft[otherRow]--;
      }
    }
    this.limited = [];
    return this.begun.filter((touch) => !refused.has(touch));
  }

  /** Merges from the back, so that no number is overwritten before it has moved. */
  private enter(touches: readonly Touch[]): void {
    const { table } = this;
    let from = table.length;
    table.resize(from + 2 * touches.length);
    const { values } = table;
    for (let i = touches.length - 1, to = table.length; i >= 0; i--) {
      const { entity, other } = touches[i];
      const [first, second] = [slotOf(entity), slotOf(other)];
      while (from > 0 && (slotOf(values[from - 2]) - first || slotOf(values[from - 1]) - second) > 0) {
        values[--to] = values[--from];
        values[--to] = values[--from];
      }
      values[--to] = other;
      values[--to] = entity;
    }
  }
}

export const Ledger = defineCache('kinema/touch-ledger', (world) => new WorldLedger(world));

/**
 * Visits the touches that the last step left, or after `Phase.touches`, this one. `entity` is the one whose `hits` names the other's layer.
 * It skips any of which either has since died or lost its collider, and allocates nothing.
 */
export function eachTouch(world: World, visit: (entity: Entity, other: Entity) => void): void {
  const table = world.table(Touches);
  const colliders = world.storage(Collider);
  for (let at = 0; at < table.length; at += 2) {
    const entity = table.values[at];
    const other = table.values[at + 1];
    if (colliders.rowOf(entity) < 0 || colliders.rowOf(other) < 0) continue;
    visit(entity, other);
    // A shot that the visit has advanced may have entered its own touches before this one.
    while (at < table.length && (table.values[at] !== entity || table.values[at + 1] !== other)) at += 2;
  }
}
