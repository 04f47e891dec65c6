// Adding and removing many rows of one store. The bookkeeping comes first, and then each column has a loop of its own,
// in which the processor can wait for many cache misses at once.
import type { ColumnsValue } from '../components/columns';
import type { ComponentValue } from '../components/component';
import { slotOf } from '../entity';
import type { Store } from './store';

/** The most slots that `evictRows` takes. */
export const MOST_EVICTED = 1024;

// Working space: the rows to copy, in order.
const sources = new Int32Array(2 * MOST_EVICTED);
const targets = new Int32Array(2 * MOST_EVICTED);

/**
 * Does what `evict` would for each of the slots that has a row, and leaves their masks to the caller. No loop may be
 * open on the store. `stamp` is a version of the world that is new for each batch.
 */
export function evictRows(store: Store, doomed: Int32Array, count: number, stamp: number): void {
  const { slots, sparse, journal, group } = store;
  // The group's first store has already counted its members out.
  if (group && group.stamp !== stamp) [group.stamp, group.sizeBefore] = [stamp, group.size];
  let grouped = group ? group.sizeBefore : 0;
  let { size } = store;
  let moves = 0;
  for (let i = 0; i < count; i++) {
    const slot = doomed[i];
    let hole = sparse.get(slot);
    if (hole < 0) continue;
    // The group's last row fills the hole, and the store's last row fills that one's.
    for (let from = hole < grouped ? --grouped : hole, last = --size; hole !== last; from = last) {
      if (from === hole) continue;
      const moved = slots[from];
      sparse.set((slots[hole] = moved), hole);
      journal?.add(moved);
      targets[moves] = hole;
      sources[moves++] = hole = from;
    }
    sparse.set(slot, -1);
    journal?.add(slot);
  }
  store.cells.copyMany(sources, targets, moves, size);
  store.size = size;
  store.version = stamp;
  if (group) group.size = grouped;
}

/**
 * Gives each new entity a row, for which there must be room. If they `join` the store's group, they are put in its
 * place, and the caller counts them in.
 */
export function appendRows(store: Store, spawned: Float64Array, value: ComponentValue, join: boolean): void {
  const { slots, sparse, journal, size, bit } = store;
  const { length } = spawned;
  const first = join ? store.grouped : size;
  store.cells.fill(size, size + length, value.cells);
  for (let i = 0; first < size && i < length; i++) store.move(first + i, size + i);
  if (first < size) store.cells.fill(first, first + length, value.cells);
  for (const { index, cells } of (value as ColumnsValue).lists ?? []) {
    const column = store.data[index] as unknown[];
    for (let i = 0; i < length; i++) column[first + i] = cells[i];
  }
  const mask = store.entities.masks[bit >> 5];
  for (let i = 0; i < length; i++) {
    const slot = slotOf(spawned[i]);
    sparse.set((slots[first + i] = slot), first + i);
    mask[slot] |= 1 << bit;
    journal?.add(slot);
  }
  store.size += length;
  store.noteUse();
  store.version = ++store.entities.version;
}
