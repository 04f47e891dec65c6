// Gives the kernel its map, and marks where any other terrain is.
import type { World } from '@kinema/ecs-core';
import { Contacts, Position, Velocity } from '@kinema/movement-core';
import type { Block, WorldBlocks } from '../geometry/blocks';
import type { Grid } from '../maps/grids';
import { MOST_KINDS } from '../maps/map-asset';
import { OUTLINE } from '../maps/tiles';
import { Solid } from './solid';
import { cellAt, MARK_SIZE, MARKS, STRIP_BYTES, strideKernel } from './stride-kernel';

/** The buffer holds the outlines, the marks and the cells, from these bytes on. */
const MARKS_AT = 8 * MOST_KINDS * OUTLINE;
const CELLS_AT = MARKS_AT + MARKS * MARKS;

export class Striding {
  private readonly buffer;
  private outlines: Float64Array = new Float64Array(0);
  private marks: Uint8Array = new Uint8Array(0);
  private cells: Uint8Array = new Uint8Array(0);
  private main: Block | undefined;
  private hasMarks = false;
  /** The grid that the buffer holds, and those that tell it of their changes. */
  private grid: Grid | undefined;
  private readonly watched = new WeakSet<Grid>();

  constructor(
    private readonly world: World,
    private readonly blocks: WorldBlocks,
  ) {
    this.buffer = world.createBuffer();
    this.buffer.reserve(CELLS_AT / 8 + 2, 0);
  }

  /** Chooses the largest map that stands still. The world's memory may move. */
  prepare(): void {
    const { blocks } = this;
    let main: Block | undefined;
    let others = 0;
    for (let i = 0; i < blocks.count; i++) {
      const block = blocks.all[i];
      if (!isInTheWay(block)) continue;
      others++;
      if (block.grid && !block.carries && block.grid.cells.length > (main?.grid!.cells.length ?? 0))
        main = block;
    }
    if (main && main.grid !== this.grid) this.adopt(main.grid!);
    this.main = main;
    this.hasMarks = others > (main ? 1 : 0);
  }

  /** Runs the kernel, and returns how many rows it has listed. */
  run(): number {
    const { world, blocks, main, hasMarks } = this;
    this.bind();
    if (hasMarks) this.marks.fill(0);
    for (let i = 0; i < blocks.count && hasMarks; i++)
      if (blocks.all[i] !== main && isInTheWay(blocks.all[i])) this.mark(blocks.all[i]);
    const [solids, positions, map] = [world.storage(Solid), world.storage(Position), main?.grid!.map];
    // prettier-ignore
    return world.kernel(strideKernel).stride(
      solids.size, positions.grouped, solids.columns, positions.columns, world.storage(Velocity).columns, world.storage(Contacts).columns,
      hasMarks, this.marks, this.cells, this.outlines,
      main?.x ?? 0, main?.y ?? 0, map?.columns ?? 0, map?.rows ?? 0, map?.tileWidth ?? 16, map?.tileHeight ?? 16,
    );
  }

  private bind(): void {
    const { values } = this.buffer;
    if (values === this.outlines) return;
    this.outlines = values;
    this.marks = new Uint8Array(values.buffer, values.byteOffset + MARKS_AT, MARKS * MARKS);
    this.cells = new Uint8Array(values.buffer, values.byteOffset + CELLS_AT, values.byteLength - CELLS_AT);
  }

  private adopt(grid: Grid): void {
    const { columns, rows, outlines } = grid.map;
    // The kernel may read three rows past the last.
    this.buffer.reserve(Math.ceil((CELLS_AT + (Math.ceil(columns / 16) * rows + 4) * STRIP_BYTES) / 8), 0);
    this.bind();
    this.outlines.set(outlines);
    this.grid = grid;
    const [strips, { cells }] = [this.cells, grid];
    // Rows are taken a few at a time, so that both the reading and the writing stay in the processor's cache.
    for (let top = 0; top < rows; top += 64) {
      for (let left = 0; left < columns; left += 16) {
        const width = Math.min(STRIP_BYTES, columns - left);
        for (let row = top; row < top + 64 && row < rows; row++)
          for (let k = 0, to = cellAt(rows, left, row), from = row * columns + left; k < width; k++)
            strips[to + k] = cells[from + k];
      }
    }
    if (this.watched.has(grid)) return;
    this.watched.add(grid);
    grid.watch((cell) => {
      if (this.grid !== grid) return;
      this.bind();
      const [column, row] = [cell % columns, Math.floor(cell / columns)];
      this.cells[cellAt(rows, column, row)] = grid.cells[cell];
      if (column >= 16 && (column & 15) < STRIP_BYTES - 16)
        this.cells[cellAt(rows, column - 16, row) + 16] = grid.cells[cell];
    });
  }

  /** Where it is, and where it has passed. */
  private mark({ left, top, right, bottom, byX, byY }: Block): void {
    const first = Math.floor((left - Math.max(byX, 0)) / MARK_SIZE);
    const highest = Math.floor((top - Math.max(byY, 0)) / MARK_SIZE);
    const columns = Math.min(Math.floor((right - Math.min(byX, 0)) / MARK_SIZE) - first + 1, MARKS);
    const rows = Math.min(Math.floor((bottom - Math.min(byY, 0)) / MARK_SIZE) - highest + 1, MARKS);
    for (let row = 0; row < rows; row++)
      for (let column = 0; column < columns; column++)
        this.marks[((highest + row) & (MARKS - 1)) * MARKS + ((first + column) & (MARKS - 1))] = 1;
  }
}

/** A map of ladders and water is in nothing's way. */
const isInTheWay = ({ isHidden, grid }: Block): boolean => !isHidden && grid?.filled !== 0;
