import type { Discs } from './discs';
import type { GridKernel } from './grid-kernel';
import type { Room } from './room';

/** The discs that are read at a time. They stay in the processor's nearest cache. */
const CHUNK = 1024;
/** A kernel reads and writes whole vectors, so a list has room for this many discs more. */
const PADDING = 12;
/** Fewer discs than this are quicker tested one after another. */
const FEWEST_IN_CELLS = 24;

export function countOf(sources: readonly Discs[]): number {
  let count = 0;
  for (let i = 0; i < sources.length; i++) count += sources[i].count;
  return count;
}

export function largestOf(sources: readonly Discs[]): number {
  let largest = 0;
  for (let i = 0; i < sources.length; i++) largest = Math.max(largest, sources[i].largest);
  return largest;
}

/** Discs, sorted by the cells that their centres are in. */
export class Grid {
  count = 0;
  largest = 0.5;
  /** Cells to a pixel. It is a power of two, so that scaling rounds nothing. */
  private scale = 0.5;
  private mask = 0;
  private stride = 0;

  constructor(
    private readonly kernel: GridKernel,
    readonly sorted: Room,
    private readonly starts: Room,
    /** Several grids can share it. */
    private readonly chunk: Room,
  ) {
    chunk.reserve(4 * (CHUNK + PADDING));
  }

  /** `others` is the largest radius that it will be probed with. `flat` saves the sorting, for a grid that is probed only a few times. */
  build(sources: readonly Discs[], others: number, flat: boolean): void {
    const { kernel, sorted, starts, chunk } = this;
    const most = countOf(sources);
    let cells = flat || most < FEWEST_IN_CELLS ? 1 : 64;
    while (cells > 1 && cells < (most < 8192 ? 4 * most : most)) cells *= 2;
    sorted.reserve(4 * (most + PADDING));
    starts.reserve(cells + 4);
    this.largest = largestOf(sources);
    const mask = (this.mask = cells - 1);
    // By the golden ratio, so that the rows of an area of any width spread evenly over the table.
    const stride = (this.stride = Math.round(cells * 0.618034) | 1);
    let scale = 64;
    while (scale > 1e-30 && 2 * Math.max(this.largest, others) * scale > 1) scale /= 2;
    this.scale = scale;
    const ends = starts.ints.fill(0, 0, cells + 1);
    if (cells === 1) {
      for (const source of sources) ends[1] = source.write(kernel, 0, source.count, sorted.floats, ends[1]);
    } else {
      this.stream(sources, (count) => void kernel.countCells(chunk.floats, count, scale, mask, stride, ends));
      kernel.sumCells(ends, cells + 1);
      this.stream(
        sources,
        (count) => void kernel.place(chunk.floats, count, scale, mask, stride, ends, sorted.floats),
      );
    }
    this.count = ends[cells];
    // So that a kernel takes the cells at the table's end for crowded, and looks closer.
    ends.fill(0x3fffffff, cells + 1, cells + 4);
  }

  /** Passes discs through the chunk, until `use` returns true. */
  stream(sources: readonly Discs[], use: (count: number) => boolean | undefined): boolean {
    for (const source of sources) {
      for (let from = 0; from < source.count; from += CHUNK)
        if (use(source.write(this.kernel, from, Math.min(from + CHUNK, source.count), this.chunk.floats, 0)))
          return true;
    }
    return false;
  }

  joinSelf(from: number, pairs: Int32Array, room: number): number {
    const { count, largest, scale, mask, stride, starts, sorted } = this;
    return this.kernel.joinSelf(
      from,
      count,
      largest,
      scale,
      mask,
      stride,
      starts.ints,
      sorted.floats,
      pairs,
      room,
    );
  }

  probe(discs: Float32Array, from: number, to: number, pairs: Int32Array, room: number): number {
    const { largest, scale, mask, stride, starts, sorted } = this;
    return this.kernel.probe(
      discs,
      from,
      to,
      largest,
      scale,
      mask,
      stride,
      starts.ints,
      sorted.floats,
      pairs,
      room,
    );
  }
}
