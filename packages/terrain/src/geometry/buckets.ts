/** Pixels. */
const CELL = 128;
/** A box over more cells than this is looked at by every search, and so is every box by a search over more. */
const MOST_CELLS = 16;

export interface Region {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A hash grid of numbered boxes. */
export class Buckets {
  /** What `find` has found: the first of these, each once. */
  readonly found: number[] = [];
  private count = 0;
  private heads = new Int32Array(0);
  /** In turn, a box and the entry that comes next in its cell. Entry 0 ends a list. */
  private readonly entries: number[] = [];
  private readonly large: number[] = [];
  private readonly stamps: number[] = [];
  private stamp = 0;
  private readonly cells = { left: 0, top: 0, right: 0, bottom: 0 };

  clear(boxes: number): void {
    let size = 16;
    while (size < 8 * boxes) size *= 2;
    this.heads = this.heads.length === size ? this.heads.fill(0) : new Int32Array(size);
    this.entries.length = this.large.length = this.stamps.length = this.count = this.stamp = 0;
    this.entries.push(0, 0);
  }

  /** Adds the next box. */
  add(region: Region): void {
    const { cells, heads, entries } = this;
    const box = this.count++;
    this.stamps.push(0);
    if (!this.locate(region)) return void this.large.push(box);
    for (let row = cells.top; row <= cells.bottom; row++) {
      for (let column = cells.left; column <= cells.right; column++) {
        const at = this.hashOf(column, row);
        heads[at] = entries.push(box, heads[at]) - 2;
      }
    }
  }

  /** Lists the boxes that may reach into a region, and returns how many they are, or -1 if it may be any. */
  find(region: Region): number {
    const { cells, heads, entries, stamps, found, large } = this;
    if (!this.locate(region)) return -1;
    const stamp = ++this.stamp;
    let count = 0;
    while (count < large.length) found[count] = large[count++];
    for (let row = cells.top; row <= cells.bottom; row++) {
      for (let column = cells.left; column <= cells.right; column++) {
        for (let at = heads[this.hashOf(column, row)]; at > 0; at = entries[at + 1]) {
          if (stamps[entries[at]] !== stamp) found[count++] = entries[at];
          stamps[entries[at]] = stamp;
        }
      }
    }
    return count;
  }

  private hashOf(column: number, row: number): number {
    return (column + Math.imul(row, 0x9e3779b1)) & (this.heads.length - 1);
  }

  private locate({ left, top, right, bottom }: Region): boolean {
    const { cells } = this;
    if (!(left > -1e11 && top > -1e11 && right < 1e11 && bottom < 1e11)) return false;
    cells.left = Math.floor(left / CELL) | 0;
    cells.top = Math.floor(top / CELL) | 0;
    cells.right = Math.floor(right / CELL) | 0;
    cells.bottom = Math.floor(bottom / CELL) | 0;
    return (cells.right - cells.left + 1) * (cells.bottom - cells.top + 1) <= MOST_CELLS;
  }
}
