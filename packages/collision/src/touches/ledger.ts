// The touches that begin and end in a tick, until they are reported. Its lists are empty between steps, so they are no part of the state.
import { defineCache, type Entity, type World } from '@kinema/ecs-core';
import { Collider } from '../collider';
import type { Touch } from '../events';
import { reversed } from './meeting';
import { ENDED, News } from './news';
import { HIGH, LOW } from './pair-list';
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

export class WorldLedger {
  readonly table;
  /** Whether the tick's touches are still to be found, have been, or no tick is under way. */
  moment: 'before' | 'after' | 'idle' = 'idle';
  /** The pairs that are to join the table, as it holds them. */
  private readonly entries: number[] = [];
  private length = 0;
  /** Those in which either has a limit to its hits. */
  private limited: Request[] = [];
  /** A tick's news are read until its events have been delivered. Any that come meanwhile go into the other list. */
  private readonly tickNews = new News();
  private readonly laterNews = new News();
  news = this.tickNews;
  private readonly colliders;

  constructor(private readonly world: World) {
    this.table = world.table(Touches);
    this.colliders = world.storage(Collider);
  }

  beginTick(): void {
    this.moment = 'before';
    if (this.news !== this.tickNews) (this.news = this.tickNews).clear();
  }

  endTick(): void {
    const { news } = this;
    this.moment = 'idle';
    if (news.length === 0) return news.clear();
    news.arrange();
    this.world.emitMany(news);
    this.news = this.laterNews;
  }

  /** Whether either of two colliders can begin no more touches. */
  isSpent(low: Entity, high: Entity): boolean {
    return this.hitsLeftOf(low) === 0 || this.hitsLeftOf(high) === 0;
  }

  private hitsLeftOf(entity: Entity): number {
    return this.colliders.columns.hitsLeft[this.colliders.rowOf(entity)];
  }

  /** Takes the pairs in order of their slots, each as the entity in the lower slot is told of it. */
  begin(touch: Touch, sides: number, end: Touch | undefined): void {
    const isLimited = Math.min(this.hitsLeftOf(touch.entity), this.hitsLeftOf(touch.other)) < Infinity;
    if (isLimited) this.limited.push({ touch, sides, end, at: this.length });
    else this.announce(touch, sides, end);
    if (!end) this.list(touch.entity, touch.other, sides);
  }

  /** For a touch that has begun and lasts. */
  list(low: number, high: number, sides: number): void {
    this.entries[this.length++] = sides & LOW ? low : -low;
    this.entries[this.length++] = sides & HIGH ? high : -high;
  }

  end(touch: Touch, sides: number): void {
    this.news.add(touch, sides | ENDED);
  }

  /** Lets those begin that the limits allow, and enters the ones that last. */
  admit(): void {
    if (this.limited.length > 0) this.applyLimits();
    if (this.length > 0) enter(this.table, this.entries, this.length);
    if (this.entries.length > 1024 + 2 * this.length) this.entries.length = 0;
    this.length = 0;
  }

  announce(touch: Touch, sides: number, end: Touch | undefined): void {
    this.news.add(touch, sides);
    if (end) this.end(end, sides);
  }

  /** The earliest come first. A collider spends a hit only on a touch that it reports, so a graze box takes none from a bullet. */
  private applyLimits(): void {
    const { colliders, entries } = this;
    const { hitsLeft } = colliders.columns;
    for (const { touch, sides, end, at } of this.limited.sort((a, b) => inTime(firstOf(a), firstOf(b)))) {
      if (!this.isSpent(touch.entity, touch.other)) {
        if (sides & LOW) hitsLeft[colliders.rowOf(touch.entity)]--;
        if (sides & HIGH) hitsLeft[colliders.rowOf(touch.other)]--;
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
