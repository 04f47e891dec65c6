import { grow, nextCapacity } from './growth';

const PAGE_BITS = 8;
const PAGE = 1 << PAGE_BITS;

/** Maps a slot to a row. Pages exist only where an entity has had the component, so a rare one stays small. */
export class SparseIndex {
  /** By page: where it starts in `pool`. Pages that do not exist all point at the first, which stays empty. */
  private starts: Int32Array = new Int32Array(0);
  /** Holds row + 1, so that fresh memory means "absent". */
  private pool: Int32Array = new Int32Array(0);
  private used = PAGE;
  /** The pages of the slots below this lie in order, as they do for a common component, and need no look-up. */
  private direct = 0;

  /** The row of a slot, or -1. */
  get(slot: number): number {
    if (slot < this.direct) return this.pool[slot + PAGE] - 1;
    const page = slot >> PAGE_BITS;
    return page < this.starts.length ? this.pool[this.starts[page] + (slot & (PAGE - 1))] - 1 : -1;
  }

  /** The slot must have been reserved. */
  set(slot: number, row: number): void {
    this.pool[slot < this.direct ? slot + PAGE : this.starts[slot >> PAGE_BITS] + (slot & (PAGE - 1))] =
      row + 1;
  }

  reserve(slot: number, hint: number): void {
    if (slot >= this.direct) this.reservePage(slot >> PAGE_BITS, hint);
  }

  private reservePage(page: number, hint: number): void {
    if (page < this.starts.length && this.starts[page] !== 0) return;
    if (this.used + PAGE > this.pool.length) {
      this.pool = grow(this.pool, nextCapacity(this.pool.length, this.used + PAGE, hint + 2 * PAGE));
    }
    if (page >= this.starts.length) this.starts = grow(this.starts, page * 2 + 1);
    if (page << PAGE_BITS === this.direct && this.used === this.direct + PAGE) this.direct += PAGE;
    this.starts[page] = this.used;
    this.used += PAGE;
  }
}
