// Finds the pairs of discs that overlap, each once. The discs are sorted into a grid that repeats over the world, so their spread costs nothing.
import type { World } from '@kinema/ecs-core';
import { pairsKernel } from './pairs-kernel';

/** This many discs that are far larger than the rest are left out of the grid, and meet every other. */
const MOST_GIANTS = 32;

/** `begin` and `find` may move the world's memory, after which raw columns are stale. */
export class Neighbours {
  count = 0;
  /** By the order of `add`: x, y and the radius, and the number that it was added with. */
  private given: Float64Array = new Float64Array(0);
  private ids: Int32Array = new Int32Array(0);
  private cellOf = this.ids;
  private starts = this.ids;
  /** After `find`: the same in the grid's order, and two discs for each pair. */
  discs = this.given;
  owners = this.ids;
  pairs = this.ids;
  /** The discs that there is room for. The pairs have the rest of the buffer. */
  private room = 0;
  private readonly buffer;

  constructor(private readonly world: World) {
    this.buffer = world.createBuffer();
  }

  begin(most: number): void {
    this.count = 0;
    if (most > this.room) this.room = most + (most >> 2) + 16;
    this.buffer.reserve(12 * this.room + 4096, 0);
    this.bind();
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

  /** Returns twice the number of pairs. Each tick has other samples. */
  find(): number {
    const { world, buffer, count } = this;
    const kernel = world.kernel(pairsKernel);
    const bits = Math.max((33 - Math.clz32(count)) >> 1, 2);
    this.starts.fill(0, 0, (1 << (2 * bits)) + 3);
    kernel.sort(
      count,
      bits,
      this.usualRadius(),
      this.given,
      this.ids,
      this.cellOf,
      this.starts,
      this.discs,
      this.owners,
    );
    for (;;) {
      const length = kernel.pairUp(
        count,
        bits,
        world.tick % 1e9,
        this.pairs.length,
        this.starts,
        this.discs,
        this.pairs,
      );
      if (length >= 0) return length;
      buffer.reserve(buffer.values.length + Math.ceil(this.pairs.length / 2), 0);
      this.bind();
    }
  }

  private bind(): void {
    const { room } = this;
    const { buffer, byteOffset, length } = this.buffer.values;
    const isBound =
      this.given.buffer === buffer && this.given.byteOffset === byteOffset && this.ids.length === room;
    if (isBound && this.pairs.length === 2 * length - 19 * room - 20) return;
    const whole = (from: number, size: number): Int32Array =>
      new Int32Array(buffer, byteOffset + 4 * from, size);
    [this.given, this.discs] = [0, 1].map(
      (k) => new Float64Array(buffer, byteOffset + 24 * room * k, 3 * room),
    );
    [this.ids, this.cellOf, this.owners] = [12, 13, 14].map((k) => whole(k * room, room));
    // The grid has at most four cells for each disc.
    this.starts = whole(15 * room, 4 * room + 20);
    this.pairs = whole(19 * room + 20, 2 * length - 19 * room - 20);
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
}
