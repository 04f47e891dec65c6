import { defineCache, type Changes, type Storage, type World } from '@kinema/ecs-core';
import { Position } from './position';

const Filled = defineCache(
  'kinema/position-rows',
  () => new Map<object, { own: number; positions: number; count: number }>(),
);

type Rows = Pick<Storage, 'rowOfSlot'>;

function mend(rows: Int32Array, storage: Rows, positions: Rows, changes: Changes, from: number): void {
  for (let i = from; i < changes.count; i++) {
    const slot = changes.slotAt(i);
    const row = storage.rowOfSlot(slot);
    if (row >= 0) rows[row] = positions.rowOfSlot(slot);
  }
}

/**
 * Brings a component's cached `positionRow` column up to date, and returns it. It holds each entity's row in
 * `Position` or -1, and -1 on to the next multiple of four. A row below `storage(Position).grouped` is also the
 * entity's row in `Velocity`. `count` limits all that to the first rows, such as those in an owning group.
 */
export function positionRows(
  world: World,
  storage: Omit<Storage, 'columns'> & { columns: { positionRow: Int32Array } },
  count = storage.size,
): Int32Array {
  const positions = world.storage(Position);
  const rows = storage.columns.positionRow;
  const own = storage.changes();
  const moved = positions.changes();
  const cache = world.cache(Filled);
  const seen = cache.get(storage) ?? cache.set(storage, { own: -1, positions: -1, count: 0 }).get(storage)!;
  const changes = own.count - seen.own + (moved.count - seen.positions);
  // In a game something is spawned at nearly every tick, so only the rows that were touched are looked up again.
  const mendable = own.reaches(seen.own) && moved.reaches(seen.positions) && changes < count;
  if (mendable && changes > 0) {
    mend(rows, storage, positions, own, seen.own);
    mend(rows, storage, positions, moved, seen.positions);
  }
  const { slots } = storage;
  for (let row = mendable ? seen.count : 0; row < count; row++) rows[row] = positions.rowOfSlot(slots[row]);
  seen.own = own.count;
  seen.positions = moved.count;
  seen.count = count;
  for (let row = count; row & 3; row++) rows[row] = -1;
  return rows;
}
