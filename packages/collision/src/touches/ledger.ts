// The touches that begin and end in a tick, until they are reported. Its lists are empty between steps, so they are no part of the state.
import { defineCache, slotOf, type World } from '@kinema/ecs-core';
import { Collider } from '../collider';
import { Parted, Touched, type Touch } from '../events';
import { reversed } from './meeting';
import { HIGH, LOW, PairList } from './pair-list';
import { enter, Touches } from './touches';

const inTime = (a: Touch, b: Touch): number =>
  a.moment - b.moment || a.entity - b.entity || a.other - b.other;

/** A touch that may begin, as the entity in the lower slot is told of it. */
interface Request {
  readonly touch: Touch;
  readonly sides: number;
  /** If the two have passed through each other. */
  readonly end: Touch | undefined;
  /** Where it is among the entries. */
  readonly at: number;
}

/** The first of a pair's events. */
const firstOf = ({ touch, sides }: Request): Touch =>
  sides === LOW || (sides !== HIGH && touch.entity < touch.other) ? touch : reversed(touch);

class Events {
  touches: Touch[] = [];
  private readonly order = new PairList();

  add(touch: Touch, sides: number): void {
    if (sides & LOW) this.touches.push(touch);
    if (sides & HIGH) this.touches.push(reversed(touch));
  }

  /** Hands them over in order. In a busy tick most have one moment, so sorting by slot leaves the comparing sort little to do. */
  take(): Touch[] {
    const { touches, order } = this;
    this.touches = [];
    order.clear();
    for (let i = 0; i < touches.length; i++) order.add(slotOf(touches[i].entity), i);
    order.sort();
    const sorted = touches.slice();
    let isSorted = true;
    for (let i = 0; i < touches.length; i++) {
      sorted[i] = touches[order.numbers[2 * i + 1]];
      isSorted &&= i === 0 || inTime(sorted[i - 1], sorted[i]) <= 0;
    }
    return isSorted ? sorted : sorted.sort(inTime);
  }
}

class WorldLedger {
  readonly table;
  /** Whether the tick's touches are still to be found, have been, or no tick is under way. */
  moment: 'before' | 'after' | 'idle' = 'idle';
  /** The pairs that are to join the table, as it holds them. */
  private readonly entries: number[] = [];
  private length = 0;
  /** Those in which either has a limit to its hits. */
  private limited: Request[] = [];
  private readonly touched = new Events();
  private readonly parted = new Events();
  private readonly colliders;

  constructor(private readonly world: World) {
    this.table = world.table(Touches);
    this.colliders = world.storage(Collider);
  }

  /** The fewer hits that either of two rows has left. */
  hitsLeftIn(row: number, otherRow: number): number {
    const { hitsLeft } = this.colliders.columns;
    return Math.min(hitsLeft[row], hitsLeft[otherRow]);
  }

  /** Takes the pairs in order of their slots, each as the entity in the lower slot is told of it. */
  begin(touch: Touch, sides: number, end: Touch | undefined, isLimited: boolean): void {
    if (isLimited) this.limited.push({ touch, sides, end, at: this.length });
    else this.announce(touch, sides, end);
    if (end) return;
    this.entries[this.length++] = sides & LOW ? touch.entity : -touch.entity;
    this.entries[this.length++] = sides & HIGH ? touch.other : -touch.other;
  }

  end(touch: Touch, sides: number): void {
    this.parted.add(touch, sides);
  }

  /** Lets those begin that the limits allow, and enters the ones that last. */
  admit(): void {
    if (this.limited.length > 0) this.applyLimits();
    if (this.length > 0) enter(this.table, this.entries, this.length);
    if (this.entries.length > 1024 + 8 * this.length) this.entries.length = 0;
    this.length = 0;
  }

  /** Emits the events in order of their moments, and then of their handles. */
  report(): void {
    const { world } = this;
    if (this.touched.touches.length + this.parted.touches.length === 0) return;
    const [touched, parted] = [this.touched.take(), this.parted.take()];
    for (let t = 0, p = 0; t < touched.length || p < parted.length;) {
      if (p === parted.length || (t < touched.length && inTime(touched[t], parted[p]) <= 0))
        world.emit(Touched, touched[t++]);
      else world.emit(Parted, parted[p++]);
    }
  }

  announce(touch: Touch, sides: number, end: Touch | undefined): void {
    this.touched.add(touch, sides);
    if (end) this.parted.add(end, sides);
  }

  /** The earliest come first. Two that name each other make one hit, not two. */
  private applyLimits(): void {
    const { colliders, entries } = this;
    const { hitsLeft } = colliders.columns;
    for (const { touch, sides, end, at } of this.limited.sort((a, b) => inTime(firstOf(a), firstOf(b)))) {
      const [row, otherRow] = [colliders.rowOf(touch.entity), colliders.rowOf(touch.other)];
      if (this.hitsLeftIn(row, otherRow) > 0) {
        hitsLeft[row]--;
        hitsLeft[otherRow]--;
        this.announce(touch, sides, end);
      } else if (!end) entries[at] = entries[at + 1] = 0;
    }
    this.limited = [];
    let kept = 0;
    for (let at = 0; at < this.length; at++) if (entries[at] !== 0) entries[kept++] = entries[at];
    this.length = kept;
  }
}

export const Ledger = defineCache('kinema/touch-ledger', (world) => new WorldLedger(world));
