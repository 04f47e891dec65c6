/** A record of the latest slots whose rows were added, replaced, removed or moved. It begins when it is first asked for. */
export interface Changes {
  /** How many there have been. Keep this, to ask later for those since. */
  readonly count: number;
  /** The slot of a change, by its number from 0. */
  slotAt(index: number): number;
  /** Whether every change from this number on is still on record. */
  reaches(index: number): boolean;
}

/** Beyond this many changes, going over every row again is about as quick. */
const MOST = 1 << 15;

export class Journal implements Changes {
  count = 0;
  /** The number of the first change since every row changed at once. */
  private first = 0;
  /** A ring, which grows to its full size only in a busy world. */
  private readonly slots: number[] = [];

  add(slot: number): void {
    this.slots[(this.count++ - this.first) & (MOST - 1)] = slot;
  }

  slotAt(index: number): number {
    return this.slots[(index - this.first) & (MOST - 1)];
  }

  reaches(index: number): boolean {
    return index >= this.first && this.count - index <= MOST;
  }

  forget(): void {
    this.first = ++this.count;
  }
}
