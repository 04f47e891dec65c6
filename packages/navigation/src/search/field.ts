// A flow field: from every node, the next step to one goal. It spreads only as far as it is asked about, and always in the same
// order, so what it says does not depend on what it has been asked before.
import type { Floor } from './floor';

export class Field {
  goal = 0;
  version = -1;
  /** How many nodes it has spread from. */
  reached = 0;
  /** The tick in which it was last used. */
  used = 0;
  /** By node: 1 more than the cost to the goal, in shortest steps, or 0 if it has not been reached. */
  private readonly spent: Float32Array;
  /** By node: the direction in which the field came to it. */
  private readonly ways: Uint8Array;
  /** The nodes that wait, by the whole part of `spent`, in a ring. No step is short enough to stay in its bucket. */
  private readonly buckets: number[][];
  private readonly sizes: Int32Array;
  private readonly units: Float64Array;
  private readonly unit: number;
  private level = 0;
  private waiting = 0;
  /** The nodes that it has spread from lie between these. */
  private lowest = 0;
  private highest = 0;

  constructor(private readonly floor: Floor) {
    const { costs, lengths, tiles } = floor;
    this.spent = new Float32Array(costs.length);
    this.ways = new Uint8Array(costs.length);
    this.unit = Math.min(lengths[0], lengths[1]);
    this.units = lengths.map((length) => Math.min(length / this.unit, 64));
    const dearest = Math.max(...tiles.costs.filter(Number.isFinite));
    this.buckets = Array.from({ length: 1 << (32 - Math.clz32(dearest * this.units[4] + 2)) }, () => []);
    this.sizes = new Int32Array(this.buckets.length);
  }

  begin(goal: number): void {
    const { stride, version } = this.floor;
    this.spent.fill(0, Math.max(this.lowest - stride - 1, 0), this.highest + stride + 2);
    this.sizes.fill(0);
    this.version = version;
    this.reached = 0;
    this.goal = this.lowest = this.highest = this.buckets[1][0] = goal;
    this.spent[goal] = this.sizes[1] = this.level = this.waiting = 1;
  }

  /** Pixels to the goal, with costs. Ask it before `next`. */
  distanceOf(node: number): number {
    const { spent } = this;
    while (this.waiting > 0 && (spent[node] === 0 || spent[node] >= this.level + 1)) this.spread();
    return (spent[node] - 1) * this.unit;
  }

  spreadTo(nodes: number): void {
    while (this.waiting > 0 && this.reached < nodes) this.spread();
  }

  next(node: number): number {
    return node === this.goal ? node : node - this.floor.steps[this.ways[node]];
  }

  private spread(): void {
    const { spent, ways, buckets, sizes, units, level } = this;
    const { moves, costs, steps } = this.floor;
    const mask = buckets.length - 1;
    const bucket = buckets[level & mask];
    for (let k = 0; k < sizes[level & mask]; k++) {
      const node = bucket[k];
      const here = spent[node];
      this.waiting--;
      if (here < level) continue;
      if (node < this.lowest) this.lowest = node;
      if (node > this.highest) this.highest = node;
      for (let way = 0, left = moves[node]; left !== 0; way++, left >>= 1) {
        if (!(left & 1)) continue;
        const other = node + steps[way];
        const known = spent[other];
        if (known !== 0 && known <= here + 1) continue;
        const cost = Math.fround(here + units[way] * (costs[node] + costs[other]) * 0.5);
        if (known !== 0 && known <= cost) continue;
        spent[other] = cost;
        ways[other] = way;
        if ((known | 0) === (cost | 0)) continue;
        buckets[cost & mask][sizes[cost & mask]++] = other;
        this.waiting++;
      }
    }
    this.reached += sizes[level & mask];
    sizes[this.level++ & mask] = 0;
  }
}

/** Four for each horde that there can be: to its target, to two places where that was, and one to spare. */
const MOST_FIELDS = 32;

/** A floor's fields. */
export class Fields {
  private readonly fields: Field[] = [];

  constructor(private readonly floor: Floor) {}

  /** It takes over a field that has been idle for a while, so one moving goal needs few. */
  to(goal: number, tick: number): Field {
    const { fields, floor } = this;
    let field: Field | undefined;
    for (let k = 0; k < fields.length && field?.goal !== goal; k++) {
      const isIdler = !field || Math.abs(tick - fields[k].used) > Math.abs(tick - field.used);
      if (isIdler || fields[k].goal === goal) field = fields[k];
    }
    if (!field || (field.goal !== goal && fields.length < MOST_FIELDS && Math.abs(tick - field.used) <= 15))
      fields.push((field = new Field(floor)));
    if (field.goal !== goal || field.version !== floor.version) field.begin(goal);
    field.used = tick;
    return field;
  }
}
