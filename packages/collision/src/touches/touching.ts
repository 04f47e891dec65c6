// Compares this tick's touches with the last one's.
import { defineCache, slotOf, type Entity, type World } from '@kinema/ecs-core';
import { Position } from '@kinema/movement-core';
import { TooManyTouches, type Touch } from '../events';
import { Kinds, ROUND } from '../search/kinds';
import { findAmongCrowds } from './crowds';
import { Finding, MOST_TOUCHES } from './finding';
import { Ledger } from './ledger';
import { Pair } from './meeting';
import { BOTH, HIGH, LOW } from './pair-list';
import { sidesIn } from './touches';

/** A share of the tick. Two that touched, and meet again later than this, have been apart. */
const INSTANT = 1e-6;

class WorldTouching {
  private readonly ledger;
  private readonly finding;
  private readonly kinds;
  private readonly colliders;
  private readonly pair;
  /** The colliders' version when every entity among the touches was last known to be alive. */
  private version = -1;

  constructor(private readonly world: World) {
    this.ledger = world.cache(Ledger);
    this.finding = world.cache(Finding);
    this.kinds = world.cache(Kinds);
    this.colliders = this.kinds.colliders;
    this.pair = new Pair(world);
  }

  run(): void {
    const { world, ledger, finding } = this;
    if (!finding.run()) {
      findAmongCrowds(world, finding.found);
      world.emit(TooManyTouches, { limit: MOST_TOUCHES });
    }
    this.compare();
    ledger.admit();
    this.version = this.colliders.version;
  }

  /** Both lists are in order, so one walk finds what has begun and what has ended. Those that last close ranks. */
  private compare(): void {
    const { world, ledger } = this;
    const { numbers, count } = this.finding.found;
    const { values, length } = ledger.table;
    const { hasSwept } = this.finding;
    const mayHaveDied = this.version !== this.colliders.version || this.colliders.size === 0;
    let kept = 0;
    let next = 0;
    for (let at = 0; at < length; at += 2) {
      const low = Math.abs(values[at]);
      const high = Math.abs(values[at + 1]);
      const sides = sidesIn(values[at], values[at + 1]);
      const first = slotOf(low);
      const second = slotOf(high);
      for (; next < 2 * count && (numbers[next] - first || (numbers[next + 1] >> 2) - second) < 0; next += 2)
        this.begin(numbers[next], numbers[next + 1] >> 2, numbers[next + 1] & BOTH);
      if (mayHaveDied && !(world.isAlive(low) && world.isAlive(high)))
        ledger.end(this.loss(low, high), sides);
      else if (next === 2 * count || numbers[next] !== first || numbers[next + 1] >> 2 !== second)
        this.end(low, high, sides);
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
      this.begin(numbers[next], numbers[next + 1] >> 2, numbers[next + 1] & BOTH);
    ledger.table.resize(kept);
  }

  private begin(first: number, second: number, sides: number): void {
    const { colliders, pair, ledger } = this;
    const row = colliders.rowOfSlot(first);
    const otherRow = colliders.rowOfSlot(second);
    const hitsLeft = ledger.hitsLeftIn(row, otherRow);
    if (hitsLeft === 0) return;
    const plain = this.betweenCircles(row, otherRow);
    if (plain) return ledger.begin(plain, sides, undefined, hitsLeft < Infinity);
    if (!pair.load(first, second) || !pair.seek(1)) return;
    const touch = pair.describe(colliders.entityAt(row), colliders.entityAt(otherRow));
    ledger.begin(touch, sides, pair.endOf(touch), hitsLeft < Infinity);
  }

  private end(low: Entity, high: Entity, sides: number): void {
    const { pair, colliders, ledger } = this;
    const row = colliders.rowOfSlot(slotOf(low));
    const otherRow = colliders.rowOfSlot(slotOf(high));
    const plain = row < 0 || otherRow < 0 ? undefined : this.betweenCircles(row, otherRow);
    if (plain) return ledger.end(plain, sides);
    if (!pair.load(slotOf(low), slotOf(high))) return ledger.end(this.loss(low, high), sides);
    pair.seek(-1);
    ledger.end(pair.describe(low, high), sides);
  }

  /** What `Pair` would say of two circles that are not swept, as most are, for a fraction of the work. */
  private betweenCircles(row: number, otherRow: number): Touch | undefined {
    const { colliders } = this;
    const { buckets, positions } = this.kinds;
    const { bucket, radius, positionRow } = colliders.columns;
    const own = buckets[bucket[row] - 1];
    const theirs = buckets[bucket[otherRow] - 1];
    const at = positionRow[row];
    const otherAt = positionRow[otherRow];
    if (
      own.form !== ROUND ||
      theirs.form !== ROUND ||
      own.kind.isSwept ||
      theirs.kind.isSwept ||
      (at | otherAt) < 0
    )
      return undefined;
    const { x, y } = positions.columns;
    const dx = x[at] - x[otherAt];
    const dy = y[at] - y[otherAt];
    const distance = Math.sqrt(dx * dx + dy * dy);
    const normalX = distance > 0 ? dx / distance + 0 : 0;
    const normalY = distance > 0 ? dy / distance + 0 : -1;
    const way =
      (Math.max(-radius[otherRow], distance - radius[row]) +
        Math.min(radius[otherRow], distance + radius[row])) /
      2;
    return {
      entity: colliders.entityAt(row),
      other: colliders.entityAt(otherRow),
      x: x[otherAt] + normalX * way,
      y: y[otherAt] + normalY * way,
      normalX,
      normalY,
      moment: 1,
    };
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
      this.begin(slotOf(low), slotOf(high), now);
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
