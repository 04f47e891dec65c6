// Compares this tick's touches with the last one's.
import { defineCache, slotOf, type Entity, type World } from '@kinema/ecs-core';
import { Position } from '@kinema/movement-core';
import { TooManyTouches, type Touch } from '../events';
import { Kinds } from '../search/kinds';
import { Poses } from '../shapes/poses';
import { BATCH, Circles } from './circles';
import { findAmongCrowds } from './crowds';
import { Finding, MOST_TOUCHES } from './finding';
import { Ledger } from './ledger';
import { Pair } from './meeting';
import { ENDED } from './news';
import { BOTH, HIGH, LOW, PairList } from './pair-list';
import { sidesIn } from './touches';

/** A share of the tick. Two that touched, and meet again later than this, have been apart. */
const INSTANT = 1e-6;

class WorldTouching {
  private readonly ledger;
  private readonly finding;
  private readonly circles;
  private readonly colliders;
  private readonly pair;
  private readonly poses;
  /** The touches that begin or end: the lower slot, and eight times the higher plus the flags. */
  private readonly changes = new PairList();
  /** The colliders' version when every entity among the touches was last known to have one. */
  private version = -1;

  constructor(private readonly world: World) {
    this.ledger = world.cache(Ledger);
    this.finding = world.cache(Finding);
    this.circles = new Circles(world);
    this.colliders = world.cache(Kinds).colliders;
    this.pair = new Pair(world);
    this.poses = world.cache(Poses);
  }

  run(): void {
    const { world, ledger, finding } = this;
    if (!finding.run()) {
      findAmongCrowds(world, finding.found);
      world.emit(TooManyTouches, { limit: MOST_TOUCHES });
    }
    ledger.news.borrow(finding.spare);
    this.compare();
    this.describeChanges();
    ledger.admit();
    this.version = this.colliders.version;
  }

  /** Both lists are in order, so one walk finds what has begun and what has ended. Those that last close ranks. */
  private compare(): void {
    const { colliders, ledger, changes } = this;
    const { numbers, count } = this.finding.found;
    const { values, length } = ledger.table;
    const { hasSwept } = this.finding;
    const mayHaveDied = this.version !== colliders.version;
    let kept = 0;
    let next = 0;
    changes.clear();
    for (let at = 0; at < length; at += 2) {
      const low = Math.abs(values[at]);
      const high = Math.abs(values[at + 1]);
      const sides = sidesIn(values[at], values[at + 1]);
      const first = slotOf(low);
      const second = slotOf(high);
      for (; next < 2 * count && (numbers[next] - first || (numbers[next + 1] >> 2) - second) < 0; next += 2)
        this.note(numbers[next], numbers[next + 1] >> 2, numbers[next + 1] & BOTH);
      if (mayHaveDied && (colliders.rowOf(low) | colliders.rowOf(high)) < 0)
        ledger.end(this.loss(low, high), sides);
      else if (next === 2 * count || numbers[next] !== first || numbers[next + 1] >> 2 !== second)
        this.note(first, second, sides | ENDED);
      else {
        const now = numbers[next + 1] & BOTH;
        next += 2;
        if (hasSwept && !this.lasts(low, high, sides, now)) continue;
        if (now !== sides) this.changeSides(low, high, sides, now);
        values[kept++] = now & LOW ? low : -low;
        values[kept++] = now & HIGH ? high : -high;
      }
    }
    for (; next < 2 * count; next += 2)
      this.note(numbers[next], numbers[next + 1] >> 2, numbers[next + 1] & BOTH);
    ledger.table.resize(kept);
  }

  private note(first: number, second: number, flags: number): void {
    this.changes.add(first, (second << 3) | flags);
  }

  private describeChanges(): void {
    const { colliders, ledger, circles } = this;
    const { numbers, count } = this.changes;
    for (let from = 0; from < count; from += BATCH) {
      const to = Math.min(from + BATCH, count);
      circles.load(numbers, from, to);
      for (let i = circles.describe(from, to, ledger); i < to; i = circles.describe(i + 1, to, ledger)) {
        const flags = numbers[2 * i + 1] & 7;
        const low = colliders.entityAt(colliders.rowOfSlot(numbers[2 * i]));
        const high = colliders.entityAt(colliders.rowOfSlot(numbers[2 * i + 1] >> 3));
        if (flags & ENDED) this.end(low, high, flags & BOTH);
        else this.begin(low, high, flags);
      }
    }
  }

  private begin(low: Entity, high: Entity, sides: number): void {
    const { pair, ledger, poses } = this;
    if (ledger.isSpent(low, high) || !pair.load(slotOf(low), slotOf(high)) || !pair.seek(1)) return;
    if (pair.isSwept && pair.moment > Math.min(poses.lifeOf(low), poses.lifeOf(high)) + INSTANT) return;
    const touch = pair.describe(low, high);
    ledger.begin(touch, sides, pair.endOf(touch));
  }

  private end(low: Entity, high: Entity, sides: number): void {
    const { pair, ledger } = this;
    if (!pair.load(slotOf(low), slotOf(high))) return ledger.end(this.loss(low, high), sides);
    pair.seek(-1);
    ledger.end(pair.describe(low, high), sides);
  }

  /** For two that touched, and do at some moment of this tick. If either is swept, they may have parted before or after that. */
  private lasts(low: Entity, high: Entity, sides: number, now: number): boolean {
    const { pair, ledger, colliders } = this;
    const { swept } = colliders.columns;
    if (swept[colliders.rowOf(low)] + swept[colliders.rowOf(high)] === 0) return true;
    pair.load(slotOf(low), slotOf(high));
    if (pair.seek(1) && pair.moment > INSTANT) {
      pair.rewind();
      ledger.end(pair.describe(low, high), sides);
      this.note(slotOf(low), slotOf(high), now);
      return false;
    }
    if (pair.touchesNow()) return true;
    this.end(low, high, sides);
    return false;
  }

  /** For two that go on touching, of which one has changed its layer or its hits. That is no new hit. */
  private changeSides(low: Entity, high: Entity, was: number, is: number): void {
    const { pair, ledger } = this;
    pair.load(slotOf(low), slotOf(high));
    pair.seek(-1);
    const touch = pair.describe(low, high);
    ledger.end(touch, was & ~is);
    ledger.announce(touch, is & ~was, undefined);
  }

  /** The end of a touch of which one has gone. Its point is where the other is. */
  private loss(entity: Entity, other: Entity): Touch {
    const { x, y } = this.world.get(entity, Position) ?? this.world.get(other, Position) ?? { x: 0, y: 0 };
    return { moment: 0, entity, other, x, y, normalX: 0, normalY: 0 };
  }
}

export const Touching = defineCache('kinema/touching', (world) => new WorldTouching(world));
