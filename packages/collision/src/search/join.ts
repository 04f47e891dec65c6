import type { World } from '@kinema/ecs-core';
import type { Discs } from './discs';
import { countOf, Grid, largestOf } from './grid';
import { gridKernel } from './grid-kernel';
import { Bucket, Kinds, ROUND } from './kinds';
import { Room } from './room';

/** Takes a list of pairs from the kernel. With `swapped`, each has the second side's entity first. It returns true to end the search. */
export type TakePairs = (pairs: Int32Array, swapped: boolean, areExact: boolean) => boolean;

/** Against so few discs, a bucket is tested where it lies. */
const FEW = 12;

const isExact = ({ areExact }: Discs): boolean => areExact;

/** Finds the discs that overlap, within one side or between two. Its methods return true if the search was ended. */
export class Joiner {
  private readonly kernel;
  private readonly kinds;
  private readonly chunk;
  readonly grid;
  private readonly pairs;
  private room = 4096;

  constructor(
    world: World,
    private readonly take: TakePairs,
  ) {
    const room = (): Room => new Room(world.createBuffer());
    this.kernel = world.kernel(gridKernel);
    this.kinds = world.cache(Kinds);
    this.chunk = room();
    this.grid = new Grid(this.kernel, room(), room(), this.chunk);
    this.pairs = room();
    this.pairs.reserve(2 * this.room + 1);
  }

  within(side: readonly Discs[]): boolean {
    const { grid, pairs } = this;
    if (countOf(side) < 2) return false;
    grid.build(side, 0, false);
    return this.drain(0, grid.count, false, side.every(isExact), (from) =>
      grid.joinSelf(from, pairs.ints, this.room),
    );
  }

  /** The smaller side goes into the grid, and the larger streams past it. */
  between(first: readonly Discs[], second: readonly Discs[]): boolean {
    const { grid, pairs, chunk } = this;
    const swapped = countOf(first) < countOf(second);
    const [many, few] = swapped ? [second, first] : [first, second];
    grid.build(few, largestOf(many), false);
    if (grid.count === 0) return false;
    for (const source of many) {
      const exact = source.areExact && few.every(isExact);
      const isEnded =
        grid.count <= FEW && source instanceof Bucket
          ? this.scan(source, swapped, exact)
          : grid.stream([source], (count) =>
              this.drain(0, count, swapped, exact, (from) =>
                grid.probe(chunk.floats, from, count, pairs.ints, this.room),
              ),
            );
      if (isEnded) return true;
    }
    return false;
  }

  private scan({ start, count, form, margin, largest }: Bucket, swapped: boolean, exact: boolean): boolean {
    const { grid, pairs, kernel } = this;
    const { colliders, positions } = this.kinds;
    return this.drain(start, start + count, swapped, exact, (from) =>
      kernel.scan(
        from,
        start + count,
        form === ROUND,
        margin,
        largest,
        colliders.columns,
        colliders.slots,
        positions.columns,
        grid.sorted.floats,
        grid.count,
        pairs.ints,
        this.room,
      ),
    );
  }

  /** Runs a search to its end, though its list of pairs may fill up many times. That grows only if one disc's pairs do not fit. */
  private drain(
    from: number,
    to: number,
    swapped: boolean,
    exact: boolean,
    search: (from: number) => number,
  ): boolean {
    while (from < to) {
      const next = search(from);
      if (next === from) this.pairs.reserve(2 * (this.room *= 2) + 1);
      else if (this.pairs.ints[0] > 0 && this.take(this.pairs.ints, swapped, exact)) return true;
      from = next;
    }
    return false;
  }
}
