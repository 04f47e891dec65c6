import { defineCache, type KernelBuffer, type World } from '@kinema/ecs-core';
import { BezierPath } from './bezier-path';
import type { Track } from './geometry';
import { trackOf } from './placing';
import { firstPiece } from './table';

/** The tables of the paths that a world's entities follow, copied into its memory for the kernel. */
class Loaded {
  readonly buffer: KernelBuffer;
  private readonly bases = new Map<Track, number>();
  private used = 0;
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
    for (let row = 0; row < size; row++) this.point(row);
    this.crowdedAt = 2 * this.used + 4 * size + 4096;
  }

  private point(row: number): void {
    const { columns } = this.world.storage(BezierPath);
    const track = trackOf(columns.path[row], columns.constantSpeed[row] === 1);
    let base = this.bases.get(track);
    if (base === undefined) {
      this.buffer.reserve(this.used + track.table.length);
      this.buffer.values.set(track.table, (base = this.used));
      this.bases.set(track, base);
      this.used += track.table.length;
    }
    columns.table[row] = base;
    columns.hint[row] = 8 * (base + firstPiece(track.table));
  }
}

export const LoadedTables = defineCache('kinema/path-tables', (world) => new Loaded(world));
