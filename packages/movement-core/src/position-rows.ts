import { defineCache, type Changes, type Storage, type World } from '@kinema/ecs-core';
import { Position } from './position';

type Rows = Omit<Storage, 'columns'>;

/** How far into two storages' changes a column that maps one's rows to the other's is right, and for how many rows. */
interface Seen {
  own: number;
  other: number;
  count: number;
}

const Filled = defineCache('kinema/row-maps', () => new Map<Rows, Map<Rows, Seen>>());

function mend(rows: Int32Array, storage: Rows, other: Rows, changes: Changes, from: number): void {
  for (let i = from; i < changes.count; i++) {
    const slot = changes.slotAt(i);
    const row = storage.rowOfSlot(slot);
    if (row >= 0) rows[row] = other.rowOfSlot(slot);
  }
}

/** Brings a cached column up to date with each entity's row in another storage. A pair of storages has one such column. */
export function mapRows(
  world: World,
  storage: Rows,
  rows: Int32Array,
  other: Rows,
  count: number,
): Int32Array {
  const own = storage.changes();
  const moved = other.changes();
  const maps = world.cache(Filled);
  const cache = maps.get(other) ?? maps.set(other, new Map()).get(other)!;
  const seen = cache.get(storage) ?? cache.set(storage, { own: -1, other: -1, count: 0 }).get(storage)!;
  const changes = own.count - seen.own + (moved.count - seen.other);
  // In a game something is spawned at nearly every tick, so only the rows that were touched are looked up again.
  const mendable = own.reaches(seen.own) && moved.reaches(seen.other) && changes < count;
  if (mendable && changes > 0) {
    mend(rows, storage, other, own, seen.own);
    mend(rows, storage, other, moved, seen.other);
  }
  const { slots } = storage;
  for (let row = mendable ? seen.count : 0; row < count; row++) rows[row] = other.rowOfSlot(slots[row]);
  seen.own = own.count;
  seen.other = moved.count;
  seen.count = count;
  for (let row = count; row & 3; row++) rows[row] = -1;
  return rows;
}

/**
 * Brings a component's cached `positionRow` column up to date, and returns it. It holds each entity's row in
 * `Position` or -1, and -1 on to the next multiple of four. A row below `storage(Position).grouped` is also the
 * entity's row in `Velocity`. `count` limits all that to the first rows, such as those in an owning group.
 */
export const positionRows = (
  world: World,
  storage: Omit<Storage, 'columns'> & { columns: { positionRow: Int32Array } },
  count = storage.size,
): Int32Array => mapRows(world, storage, storage.columns.positionRow, world.storage(Position), count);
