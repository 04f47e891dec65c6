import type { Entities } from '../storage/entities';
import type { Store } from '../storage/store';
import type { Stores } from '../storage/stores';
import type { System } from './plugin';

/**
 * Finds the systems that have something to do. Most of those with `onlyWith` name components that a given game never
 * uses, so a step leaps over them, and looks at the sizes of only those stores that have had a row.
 */
export class Agenda {
  /** By system, and one more: the first from there on that may be wanted. */
  private readonly candidates: Int32Array;
  private usedStores = -1;
  /** By system: the stores of its `onlyWith`, if it has that. */
  private readonly subjects: readonly (readonly Store[] | undefined)[];
  /** By system: its `run`. Systems come in many shapes, so to look that up in each step would be slow. */
  readonly runs: readonly System['run'][];

  constructor(systems: readonly System[], stores?: Stores) {
    this.subjects = systems.map(({ onlyWith }) => onlyWith?.map((type) => stores!.of(type)));
    this.runs = systems.map(({ run }) => run);
    this.candidates = new Int32Array(systems.length + 1);
  }

  /** The first wanted system from an index on, or the count of systems if there is none. */
  next(from: number, entities: Entities): number {
    const { subjects, candidates } = this;
    if (this.usedStores !== entities.usedStores) this.survey(entities.usedStores);
    let at = candidates[from];
    for (; at < subjects.length; at = candidates[at + 1]) {
      const stores = subjects[at];
      if (stores === undefined) break;
      for (let i = 0; i < stores.length; i++) if (stores[i].size > 0) return at;
    }
    return at;
  }

  private survey(usedStores: number): void {
    const { subjects, candidates } = this;
    this.usedStores = usedStores;
    candidates[subjects.length] = subjects.length;
    for (let at = subjects.length - 1; at >= 0; at--)
      candidates[at] = (subjects[at]?.some(({ isUsed }) => isUsed) ?? true) ? at : candidates[at + 1];
  }
}
