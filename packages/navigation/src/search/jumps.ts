// For jump point search: how far each node is, in each straight direction, from the next place where a shortest path may turn.
import type { Floor } from './floor';

/** A longer run is cut at a node that need not be looked at, which does no harm. */
const LONGEST = 32_000;

export class Jumps {
  /** Four to a node. Above 0, the steps to such a place. Otherwise, minus the steps to a wall. */
  private readonly table: Int16Array;
  private readonly staleRows = new Set<number>();
  private readonly staleColumns = new Set<number>();

  constructor(private readonly floor: Floor) {
    const { stride, height } = floor;
    this.table = new Int16Array(4 * stride * height);
    for (let node = stride; node < stride * (height - 1); node++) {
      this.fill(node, 2);
      this.fill(node, 3);
      this.fill(stride * height - 1 - node, 0);
      this.fill(stride * height - 1 - node, 1);
    }
    floor.listeners.push((node) => {
      for (let by = -1; by <= 1; by++) {
        this.staleRows.add(Math.floor(node / stride) + by);
        this.staleColumns.add((node % stride) + by);
      }
    });
  }

  update(): Int16Array {
    const { stride, height } = this.floor;
    if (this.staleRows.size === 0) return this.table;
    for (const row of this.staleRows) this.fillLine(row * stride, 0, stride);
    for (const column of this.staleColumns) this.fillLine(column, 1, height);
    this.staleRows.clear();
    this.staleColumns.clear();
    return this.table;
  }

  private fillLine(first: number, way: number, count: number): void {
    const step = this.floor.steps[way];
    for (let k = 0; k < count; k++) {
      this.fill(first + k * step, way + 2);
      this.fill(first + (count - 1 - k) * step, way);
    }
  }

  /** The next node in that direction must be done. A path may turn where a side opens that was closed. */
  private fill(node: number, way: number): void {
    const { table } = this;
    const { moves, steps } = this.floor;
    if (!(moves[node] & (1 << way))) return void (table[4 * node + way] = 0);
    const next = node + steps[way];
    const beyond = table[4 * next + way];
    const turns = moves[next] & ~moves[node] & (way & 1 ? 5 : 10) || Math.abs(beyond) >= LONGEST;
    table[4 * node + way] = turns ? 1 : beyond > 0 ? beyond + 1 : beyond - 1;
  }
}
