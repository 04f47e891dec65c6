import { defineCache, type KernelBuffer, type World } from '@kinema/ecs-core';
import { BezierPath } from './bezier-path';
import type { Track } from './geometry';
import { trackOf } from './placing';
import { firstPiece } from './table';

/** The tables of the paths that a world's entities follow, copied into its memory for the kernels. Before each stand its markers, their count, and x and y of its first point and of its last. */
class Loaded {
  readonly buffer: KernelBuffer;
  private readonly bases = new Map<Track, number>();
  private used = 0;
  /** Whether any of them has markers. */
  marked = false;
  /** Once this much is used, the tables that no entity follows any more are dropped. */
  private crowdedAt = 4096;

  constructor(private readonly world: World) {
    this.buffer = world.createBuffer();
  }

  /** Points a row at its table. */
  load(row: number): void {
    if (this.used > this.crowdedAt) this.reload();
    else this.point(row);
  }

  reload(): void {
    const { size } = this.world.storage(BezierPath);
    this.bases.clear();
    this.used = 0;
    this.marked = false;
    for (let row = 0; row < size; row++) this.point(row);
    this.crowdedAt = 2 * this.used + 4 * size + 4096;
  }

  private point(row: number): void {
    const { columns } = this.world.storage(BezierPath);
    const track = trackOf(columns.path[row], columns.constantSpeed[row] === 1);
    let base = this.bases.get(track);
    if (base === undefined) {
      const { markers, first, last, table } = track;
      base = this.used + markers.length + 5;
      this.buffer.reserve(base + table.length);
      this.buffer.values.set([...markers, markers.length, first.x, first.y, last.x, last.y], this.used);
      this.buffer.values.set(table, base);
      this.bases.set(track, base);
      this.used = base + table.length;
      this.marked ||= markers.length > 0;
    }
    columns.table[row] = base;
    columns.hint[row] = 8 * (base + firstPiece(track.table));
  }
}

export const LoadedTables = defineCache('kinema/path-tables', (world) => new Loaded(world));
