import { defineCache, type Storage, type World } from '@kinema/ecs-core';
import { Position } from './position';

const Filled = defineCache('kinema/position-rows', () => new Map<object, number>());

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
  const filled = world.cache(Filled);
  const version = Math.max(storage.version, positions.version);
  if (filled.get(storage) !== version) {
    const { slots } = storage;
    for (let row = 0; row < count; row++) rows[row] = positions.rowOfSlot(slots[row]);
    filled.set(storage, version);
  }
  return rows.fill(-1, count, (count + 3) & ~3);
}
