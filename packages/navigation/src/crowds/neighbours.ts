// Finds the pairs of discs that overlap, each once. The discs are sorted into a grid that repeats over the world, so their spread costs nothing.
import type { World } from '@kinema/ecs-core';
import { Position, positionRows } from '@kinema/movement-core';
import { pairsKernel } from './pairs-kernel';

type Owners = Parameters<typeof positionRows>[1] & { columns: { radius: Float32Array | Float64Array } };

/** `find` may move the world's memory, after which raw columns are stale. */
export class Neighbours {
  count = 0;
  /** In the order of their rows: x, y and the radius, and the row. */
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

  /**
   * Returns twice the number of pairs. The discs are those of a component's rows whose `Position` is in a row below `limit`, with a
   * `share` of their radius. Each tick has other samples.
   */
  find(owners: Owners, limit: number, share: number): number {
    const { world, buffer } = this;
    const { size } = owners;
    if (size > this.room) this.room = size + (size >> 2) + 16;
    buffer.reserve(12 * this.room + 4096, 0);
    const rows = positionRows(world, owners);
    const { x, y } = world.storage(Position).columns;
    const { radius } = owners.columns;
    this.bind();
    const kernel = world.kernel(pairsKernel);
    const count = (this.count = kernel.collect(
      size,
      limit,
      share,
      radius.BYTES_PER_ELEMENT === 8,
      rows,
      x,
      y,
      radius,
      this.given,
      this.ids,
    ));
    const bits = Math.max((33 - Math.clz32(count)) >> 1, 2);
    this.starts.fill(0, 0, (1 << (2 * bits)) + 3);
    kernel.sort(
      count,
      bits,
      kernel.usualRadius(count, this.given),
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
}
