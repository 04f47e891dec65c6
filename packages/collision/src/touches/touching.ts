// Compares this tick's touches with the last one's.
import { defineCache, slotOf, type Entity, type World } from '@kinema/ecs-core';
import { Position } from '@kinema/movement-core';
import { Collider } from '../collider';
import { TooManyTouches, type Touch } from '../events';
import { findAmongCrowds } from './crowds';
import { Finding, MOST_TOUCHES } from './finding';
import { Ledger } from './ledger';
import { Pair } from './meeting';

/** A share of the tick. Two that touched, and meet again later than this, have been apart. */
const INSTANT = 1e-6;

class WorldTouching {
  private readonly ledger;
  private readonly finding;
  private readonly colliders;
  private readonly pair;

  constructor(private readonly world: World) {
    this.ledger = world.cache(Ledger);
    this.finding = world.cache(Finding);
    this.colliders = world.storage(Collider);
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
  }

  /** Both lists are in order, so one walk finds what has begun and what has ended. Those that last close ranks. */
  private compare(): void {
    const { world, ledger } = this;
    const { firsts, seconds, count } = this.finding.found;
    const { values, length } = ledger.table;
    const { hasSwept } = this.finding;
    let kept = 0;
    let next = 0;
    for (let at = 0; at < length; at += 2) {
      const entity = values[at];
      const other = values[at + 1];
      const first = slotOf(entity);
      const second = slotOf(other);
      for (; next < count && (firsts[next] - first || seconds[next] - second) < 0; next++) this.begin(firsts[next], seconds[next]);
      const areAlive = world.isAlive(entity) && world.isAlive(other);
      const isFound = areAlive && next < count && firsts[next] === first && seconds[next] === second;
      if (isFound) next++;
      if (!isFound) this.end(entity, other, areAlive);
      else if (!hasSwept || this.lasts(entity, other)) {
        values[kept++] = entity;
        values[kept++] = other;
      }
    }
    for (; next < count; next++) this.begin(firsts[next], seconds[next]);
    ledger.table.resize(kept);
  }

  private begin(first: number, second: number): void {
    const { colliders, pair, ledger } = this;
    const row = colliders.rowOfSlot(first);
    const otherRow = colliders.rowOfSlot(second);
    const hitsLeft = ledger.hitsLeftIn(row, otherRow);
    if (hitsLeft === 0 || !pair.load(first, second) || !pair.seek(1)) return;
    const touch = pair.describe(colliders.entityAt(row), colliders.entityAt(otherRow));
    ledger.begin(touch, pair.endOf(touch), hitsLeft < Infinity);
  }

  private end(entity: Entity, other: Entity, areAlive: boolean): void {
    const { pair } = this;
    if (!areAlive || !pair.load(slotOf(entity), slotOf(other))) return this.ledger.end(this.loss(entity, other));
    pair.seek(-1);
    this.ledger.end(pair.describe(entity, other));
  }

  /** For two that touched, and do at some moment of this tick. If either is swept, they may have parted before or after that. */
  private lasts(entity: Entity, other: Entity): boolean {
    const { pair, ledger, colliders } = this;
    const { swept } = colliders.columns;
    if (swept[colliders.rowOf(entity)] + swept[colliders.rowOf(other)] === 0) return true;
    pair.load(slotOf(entity), slotOf(other));
    if (pair.seek(1) && pair.moment > INSTANT) {
      pair.rewind();
      ledger.end(pair.describe(entity, other));
      this.begin(slotOf(entity), slotOf(other));
      return false;
    }
    if (pair.touchesNow()) return true;
    this.end(entity, other, true);
    return false;
  }

  /** The end of a touch of which one has gone. Its point is where the other is. */
  private loss(entity: Entity, other: Entity): Touch {
    const { x, y } = this.world.get(entity, Position) ?? this.world.get(other, Position) ?? { x: 0, y: 0 };
    return { entity, other, x, y, normalX: 0, normalY: 0, moment: 0 };
  }
}

export const Touching = defineCache('kinema/touching', (world) => new WorldTouching(world));
