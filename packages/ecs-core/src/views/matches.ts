import { SLOTS } from '../entity';
import type { Entities } from '../storage/entities';
import type { Store } from '../storage/store';

/** The smallest store leads, of those that snapshots hold, so that the order is the same after a restore. */
const costOf = ({ type, size }: Store): number => (type.kind === 'attachment' ? SLOTS + size : size);

/** The entities that matched a view at one moment, with their rows. Loops walk this, never the stores themselves. */
export class Matches {
  size = 0;
  entities = new Float64Array(0);
  /** By included store, then by match. */
  rows: Int32Array[] = [];
  /** The world's structural version when it was filled. */
  version = -1;
  /** How many loops are walking it. While any is, it must not be filled again. */
  readers = 0;

  fill(entities: Entities, included: readonly Store[], excluded: readonly Store[]): void {
    const lead = included.reduce<Store | undefined>(
      (a, b) => (a && costOf(a) <= costOf(b) ? a : b),
      undefined,
    );
    const count = lead ? lead.size : entities.end;
    if (this.entities.length < count || this.version < 0) {
      this.entities = new Float64Array(count + (count >> 2));
      this.rows = included.map(() => new Int32Array(this.entities.length));
    }
    let size = 0;
    candidates: for (let i = 0; i < count; i++) {
      const slot = lead ? lead.slots[i] : i;
      if (entities.generations[slot] < 0) continue;
      for (let k = 0; k < included.length; k++) {
        if ((this.rows[k][size] = included[k] === lead ? i : included[k].rowOfSlot(slot)) < 0)
          continue candidates;
      }
      for (let k = 0; k < excluded.length; k++) if (excluded[k].rowOfSlot(slot) >= 0) continue candidates;
      this.entities[size++] = entities.handle(slot);
    }
    this.size = size;
    this.version = entities.version;
  }
}
