// Compares this tick's touches with the last one's.
import { defineCache, slotOf, type Entity, type World } from '@kinema/ecs-core';
import { Position } from '@kinema/movement-core';
import { TooManyTouches, type Touch } from '../events';
import { Kinds } from '../search/kinds';
import { Poses } from '../shapes/poses';
import { findAmongCrowds } from './crowds';
import { Finding, MOST_TOUCHES } from './finding';
import { Ledger } from './ledger';
import { Pair } from './meeting';
import { ENDED, ITEM } from './news';
import { BOTH, HIGH, LOW, PairList } from './pair-list';
import { sidesIn } from './touches';

/** A share of the tick. Two that touched, and meet again later than this, have been apart. */
const INSTANT = 1e-6;

class WorldTouching {
  private readonly ledger;
  private readonly finding;
  private readonly kinds;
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
    this.kinds = world.cache(Kinds);
    this.colliders = this.kinds.colliders;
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

  /** Most changes are between two circles that are not swept. For those, this loop says what `Pair` would, for a fraction of the work. */
  private describeChanges(): void {
    const { colliders, ledger } = this;
    const { news } = ledger;
    const { numbers, count } = this.changes;
    const { buckets, positions } = this.kinds;
    const { bucket, radius, positionRow, hitsLeft } = colliders.columns;
    const { x, y } = positions.columns;
    for (let i = 0; i < count; i++) {
      const flags = numbers[2 * i + 1] & 7;
      const row = colliders.rowOfSlot(numbers[2 * i]);
      const otherRow = colliders.rowOfSlot(numbers[2 * i + 1] >> 3);
      const low = colliders.entityAt(row);
      const high = colliders.entityAt(otherRow);
      const at = positionRow[row];
      const otherAt = positionRow[otherRow];
      const arePlain =
        buckets[bucket[row] - 1].isPlain && buckets[bucket[otherRow] - 1].isPlain && (at | otherAt) >= 0;
      if (!arePlain || hitsLeft[row] < Infinity || hitsLeft[otherRow] < Infinity) {
        if (flags & ENDED) this.end(low, high, flags & BOTH);
        else this.begin(low, high, flags);
        continue;
      }
      const dx = x[at] - x[otherAt];
      const dy = y[at] - y[otherAt];
      const distance = Math.sqrt(dx * dx + dy * dy);
      const normalX = distance > 0 ? dx / distance : 0;
      const normalY = distance > 0 ? dy / distance : -1;
      const near = distance - radius[row];
      const far = distance + radius[row];
      const way =
        ((near > -radius[otherRow] ? near : -radius[otherRow]) +
          (far < radius[otherRow] ? far : radius[otherRow])) /
        2;
      news.reserve(1);
      const { numbers: items, length: item } = news;
      items[item] = low;
      items[item + 1] = high;
      items[item + 2] = x[otherAt] + normalX * way;
      items[item + 3] = y[otherAt] + normalY * way;
      items[item + 4] = normalX;
      items[item + 5] = normalY;
      items[item + 6] = 1;
      items[item + 7] = flags;
      news.length += ITEM;
      if (flags < ENDED) ledger.list(low, high, flags);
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
    return { entity, other, x, y, normalX: 0, normalY: 0, moment: 0 };
  }
}

export const Touching = defineCache('kinema/touching', (world) => new WorldTouching(world));
