// Finds the pairs of discs that overlap, each once. The discs are sorted into a grid that repeats over the world, so their spread costs nothing.

/** In a run of cells with more discs than this, each disc meets a sample. Both of a pair always meet, so a sample makes no drift. */
const MOST_MET = 96;
/** This many discs that are far larger than the rest are left out of the grid, and meet every other. */
const MOST_GIANTS = 32;

export class Neighbours {
  count = 0;
  /** Before `find`, by the order of `add`: x, y and the radius. */
  private given = new Float64Array(0);
  private cellOf = new Int32Array(0);
  private ids = new Int32Array(0);
  private starts = new Int32Array(0);
  /** After `find`, by disc in the grid's order: x, y and the radius, and the number that it was added with. */
  discs = new Float64Array(0);
  owners = new Int32Array(0);
  /** Two discs for each pair. */
  pairs = new Int32Array(1024);
  private length = 0;

  begin(most: number): void {
    this.count = 0;
    if (this.ids.length >= most) return;
    [this.given, this.discs] = [0, 1].map(() => new Float64Array(6 * most));
    [this.cellOf, this.ids, this.owners] = [0, 1, 2].map(() => new Int32Array(2 * most));
  }

  /** A disc with no finite place is left out. */
  add(owner: number, x: number, y: number, radius: number): void {
    if (!(Math.abs(x) + Math.abs(y) < Infinity)) return;
    const at = 3 * this.count;
    this.given[at] = x;
    this.given[at + 1] = y;
    this.given[at + 2] = radius;
    this.ids[this.count++] = owner;
  }

  /** Returns twice the number of pairs. `turn` chooses the samples, so give another in each tick. */
  find(turn: number): number {
    const { count } = this;
    const bits = Math.max((33 - Math.clz32(count)) >> 1, 2);
    const side = 1 << bits;
    const cells = side * side;
    this.sort(bits);
    this.length = 0;
    const { starts } = this;
    for (let cell = 0; cell < cells; cell++) {
      const end = starts[cell + 1];
      if (starts[cell] === end) continue;
      const column = cell & (side - 1);
      const below = (cell + side) & (cells - 1);
      const isInside = column > 0 && column < side - 1;
      const right = cell - column + ((column + 1) & (side - 1));
      for (let disc = starts[cell]; disc < end; disc++) {
        this.meet(disc, disc + 1, isInside ? starts[cell + 2] : end, turn);
        if (isInside) this.meet(disc, starts[below - 1], starts[below + 2], turn);
        else {
          this.meet(disc, starts[right], starts[right + 1], turn);
          for (let by = -1; by <= 1; by++) {
            const other = below - column + ((column + by) & (side - 1));
            this.meet(disc, starts[other], starts[other + 1], turn);
          }
        }
      }
    }
    for (let giant = starts[cells]; giant < count; giant++)
      for (let from = 0; from < giant; from += MOST_MET)
        this.meet(giant, from, Math.min(from + MOST_MET, giant), 0);
    return this.length;
  }

  /** The greatest radius of those that go in the grid. */
  private usualRadius(): number {
    const { given, count } = this;
    let [sum, largest, usual, giants] = [0, 0, 0, 0];
    for (let at = 2; at < 3 * count; at += 3) {
      sum += given[at];
      if (given[at] > largest) largest = given[at];
    }
    if (largest * count <= 2 * sum) return largest;
    for (let at = 2; at < 3 * count; at += 3) {
      if (given[at] * count > 2 * sum) giants++;
      else if (given[at] > usual) usual = given[at];
    }
    return giants > MOST_GIANTS ? largest : usual;
  }

  private sort(bits: number): void {
    const { given, cellOf, ids, discs, owners, count } = this;
    const mask = (1 << bits) - 1;
    const cells = 1 << (2 * bits);
    const usual = this.usualRadius();
    const scale = 0.5 / Math.max(usual, 1e-6);
    if (this.starts.length < cells + 3) this.starts = new Int32Array(cells + 3);
    const starts = this.starts.fill(0, 0, cells + 3);
    for (let i = 0; i < count; i++) {
      const cell =
        ((Math.floor(given[3 * i + 1] * scale) & mask) << bits) | (Math.floor(given[3 * i] * scale) & mask);
      starts[(cellOf[i] = given[3 * i + 2] > usual ? cells : cell) + 2]++;
    }
    for (let cell = 2; cell < cells + 3; cell++) starts[cell] += starts[cell - 1];
    for (let i = 0; i < count; i++) {
      const disc = starts[cellOf[i] + 1]++;
      discs[3 * disc] = given[3 * i];
      discs[3 * disc + 1] = given[3 * i + 1];
      discs[3 * disc + 2] = given[3 * i + 2];
      owners[disc] = ids[i];
    }
  }

  private meet(disc: number, from: number, to: number, turn: number): void {
    let { pairs, length } = this;
    if (length + 2 * MOST_MET + 4 > pairs.length) pairs = this.pairs = grown(pairs);
    const { discs } = this;
    const x = discs[3 * disc];
    const y = discs[3 * disc + 1];
    const radius = discs[3 * disc + 2];
    const step = to - from > MOST_MET ? (((to - from) / MOST_MET) | 0) + 1 : 1;
    for (let other = step > 1 ? from + ((disc + turn) % step) : from; other < to; other += step) {
      const apartX = discs[3 * other] - x;
      const apartY = discs[3 * other + 1] - y;
      const reach = discs[3 * other + 2] + radius;
      pairs[length] = disc;
      pairs[length + 1] = other;
      length += 2 * +(apartX * apartX + apartY * apartY < reach * reach);
    }
    this.length = length;
  }
}

function grown(numbers: Int32Array): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(2 * numbers.length);
  larger.set(numbers);
  return larger;
}
