import { compareSlots } from './compare-slots';
import type { Store } from './store';

/** Keeps the entities that have all of its components at the front of each store, in the same order. */
export class Group {
  size = 0;
  /** While an entity is being spawned: how many of the stores have been given its row. */
  arrivals = 0;
  /** While many entities are being destroyed: which batch that is, and the size before it. */
  stamp = 0;
  sizeBefore = 0;

  constructor(readonly stores: readonly Store[]) {}

  /** Call after a row was added for the slot. */
  admit(slot: number): void {
    const { stores } = this;
    for (let i = 0; i < stores.length; i++) if (stores[i].rowOfSlot(slot) < this.size) return;
    for (let i = 0; i < stores.length; i++) stores[i].swap(stores[i].rowOfSlot(slot), this.size);
    this.size++;
  }

  /** The same, for a new entity that has just been given the last row of every store. */
  admitLast(): void {
    const { stores } = this;
    for (let i = 0; i < stores.length; i++)
      if (stores[i].size - 1 !== this.size) stores[i].swap(stores[i].size - 1, this.size);
    this.size++;
  }

  endArrival(): void {
    this.arrivals = 0;
  }

  /** Removes a member from every store at once, which moves half as much as dropping it from each. */
  expel(slot: number, row: number): void {
    const { stores } = this;
    this.size--;
    for (let i = 0; i < stores.length; i++) stores[i].evict(slot, row, this.size);
  }

  /** Call before a row of the slot is removed. */
  dismiss(slot: number): void {
    const { stores } = this;
    const row = stores[0].rowOfSlot(slot);
    if (row < 0 || row >= this.size) return;
    this.size--;
    for (let i = 0; i < stores.length; i++) stores[i].swap(row, this.size);
  }

  /** Finds the members afresh. Stores that are already in order are left as they are. */
  rebuild(): void {
    const [first] = this.stores;
    let agreed = Math.min(...this.stores.map(({ size }) => size));
    for (const { slots } of this.stores.slice(1))
      compareSlots(first.slots, slots, agreed, (row) => (agreed = row) >= 0);
    this.size = agreed;
    for (let row = agreed; row < first.size; row++) this.admit(first.slots[row]);
  }
}
