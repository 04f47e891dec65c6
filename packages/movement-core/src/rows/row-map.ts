import type { Changes, Storage } from '@kinema/ecs-core';

/** What a map of rows needs of a storage. */
export type StorageIndex = Omit<Storage, 'columns'>;

/** In a map of rows: the entity is left out, or the row is past the last. An entity that lacks the other component has -1. */
export const LEFT_OUT = -2;

/** Keeps a column filled with each entity's row in another storage. */
export class RowMapping {
  /** The journals that bear on the column, and how far into each it is right. */
  private readonly journals: Changes[];
  private readonly seen: number[];
  private count = 0;

  constructor(
    private readonly storage: StorageIndex,
    private readonly other: StorageIndex,
    /** What fills the column from its last row to the next multiple of four. */
    private readonly padding: number,
    /** The entities in any of these are `LEFT_OUT`. */
    private readonly without: readonly StorageIndex[] = [],
  ) {
    this.journals = [storage, other, ...without].map((each) => each.changes());
    this.seen = this.journals.map(() => -1);
  }

  update(rows: Int32Array, count: number): Int32Array {
    const { journals, seen } = this;
    let changes = 0;
    for (let k = 0; k < journals.length; k++) {
      if (journals[k].count !== seen[k])
        changes += journals[k].reaches(seen[k]) ? journals[k].count - seen[k] : count + 1;
    }
    if (changes === 0 && count === this.count) return rows;
    // In a game something is spawned at nearly every tick, so only the rows that were touched are looked up again.
    const mendable = 2 * changes < count;
    for (let k = 0; k < journals.length; k++) {
      if (mendable) this.mend(rows, journals[k], seen[k]);
      seen[k] = journals[k].count;
    }
    this.fill(rows, mendable ? this.count : 0, count);
    this.count = count;
    for (let row = count; row & 3; row++) rows[row] = this.padding;
    return rows;
  }

  private mend(rows: Int32Array, changes: Changes, from: number): void {
    const { storage, other, without } = this;
    for (let i = from, end = changes.count; i < end; i++) {
      const slot = changes.slotAt(i);
      const row = storage.rowOfSlot(slot);
      if (row < 0) continue;
      rows[row] = other.rowOfSlot(slot);
      for (let k = 0; k < without.length; k++)
        if (without[k].size > 0 && without[k].rowOfSlot(slot) >= 0) rows[row] = LEFT_OUT;
    }
  }

  private fill(rows: Int32Array, from: number, to: number): void {
    const { other, without } = this;
    const { slots } = this.storage;
    for (let row = from; row < to; row++) rows[row] = other.rowOfSlot(slots[row]);
    for (let k = 0; k < without.length; k++) {
      const store = without[k];
      for (let row = from; row < to && store.size > 0; row++)
        if (store.rowOfSlot(slots[row]) >= 0) rows[row] = LEFT_OUT;
    }
  }
}
