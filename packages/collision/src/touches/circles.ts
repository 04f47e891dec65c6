// Most touches that begin or end are between two circles that are not swept and have no limit to their hits. For those, this says what `Pair` would, for a fraction of the work.
import type { World } from '@kinema/ecs-core';
import { Kinds, type Bucket } from '../search/kinds';
import type { WorldLedger } from './ledger';
import { ENDED, ITEM } from './news';

/** The changes that are loaded at a time. */
export const BATCH = 128;

// Working space, filled before each use. It has two entries for each change, the lower slot's first.
const rows = new Int32Array(2 * BATCH);
const places = new Int32Array(2 * BATCH);
const handles = new Float64Array(2 * BATCH);
const xs = new Float32Array(2 * BATCH);
const ys = new Float32Array(2 * BATCH);
/** It is -1 for any but such a circle. */
const radii = new Float32Array(2 * BATCH);

const isPlainOrEmpty = ({ isPlain, count }: Bucket): boolean => isPlain || count === 0;

export class Circles {
  private readonly kinds;
  private changes: Int32Array = new Int32Array(0);
  private first = 0;

  constructor(world: World) {
    this.kinds = world.cache(Kinds);
  }

  /**
   * Reads the colliders of some changes: pairs of the lower slot, and eight times the higher plus the flags. They lie all over the
   * memory, and short loops let the processor wait for many at once.
   */
  load(changes: Int32Array, from: number, to: number): void {
    const { colliders, buckets, positions } = this.kinds;
    const { bucket, radius, positionRow } = colliders.columns;
    const { x, y } = positions.columns;
    const count = 2 * (to - from);
    const areAllPlain = buckets.length < 16 && buckets.every(isPlainOrEmpty);
    this.changes = changes;
    this.first = from;
    for (let k = 0; k < count; k++) {
      const slot = changes[2 * from + k] >> (3 * (k & 1));
      rows[k] = colliders.rowOfSlot(slot);
      handles[k] = colliders.entityInSlot(slot);
    }
    for (let k = 0; k < count; k++) {
      places[k] = positionRow[rows[k]];
      radii[k] = radius[rows[k]];
    }
    for (let k = 0; k < count && !areAllPlain; k++) if (!buckets[bucket[rows[k]] - 1].isPlain) radii[k] = -1;
    for (let k = 0; k < count; k++) {
      if (places[k] < 0) radii[k] = -1;
      else {
        xs[k] = x[places[k]];
        ys[k] = y[places[k]];
      }
    }
  }

  /** Enters the loaded changes from one on. It stops at the first that is not between such circles, and returns its index. */
  describe(from: number, to: number, ledger: WorldLedger): number {
    const { changes, first } = this;
    const { news } = ledger;
    news.reserve(to - from);
    const items = news.numbers;
    let item = news.length;
    let i = from;
    for (; i < to; i++, item += ITEM) {
      const low = 2 * (i - first);
      const own = radii[low];
      const other = radii[low + 1];
      if (own < 0 || other < 0) break;
      const dx = xs[low] - xs[low + 1];
      const dy = ys[low] - ys[low + 1];
      const distance = Math.sqrt(dx * dx + dy * dy);
      const normalX = distance > 0 ? dx / distance : 0;
      const normalY = distance > 0 ? dy / distance : -1;
      const near = distance - own;
      const far = distance + own;
      const way = ((near > -other ? near : -other) + (far < other ? far : other)) / 2;
      items[item] = handles[low];
      items[item + 1] = handles[low + 1];
      items[item + 2] = xs[low + 1] + normalX * way;
      items[item + 3] = ys[low + 1] + normalY * way;
      items[item + 4] = normalX;
      items[item + 5] = normalY;
      items[item + 6] = 1;
      items[item + 7] = changes[2 * i + 1] & 7;
    }
    news.length = item;
    // As many begin as end, so they are told apart by counting and not by a branch.
    let begun = 0;
    for (let k = from; k < i; k++) {
      rows[begun] = k;
      begun += (~changes[2 * k + 1] & ENDED) >> 2;
    }
    for (let k = 0; k < begun; k++) {
      const low = 2 * (rows[k] - first);
      ledger.list(handles[low], handles[low + 1], changes[2 * rows[k] + 1]);
    }
    return i;
  }
}
