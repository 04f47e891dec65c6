import { f64, i32, scratch, slotOf, type ComponentType, type Field, type World } from '@kinema/ecs-core';
import { referencesKernel } from './references-kernel';

/** What `referenceFields()` gives. */
export type ReferenceFields = Record<'reference' | 'todo', Field<number, Int32Array, 'cached'>> &
  Record<'referred' | 'referent' | 'referentX' | 'referentY', Field<number, Float64Array, 'cached'>>;

/**
 * The fields that `createReferences` needs. `referent` lists the entities that the rows name, and `reference` is each
 * row's index in that list, as found for the entity in `referred`. `referentX` and `referentY` are for the plugin to note where those are, and `todo` is a
 * list of rows that it may use too.
 */
export const referenceFields = (): ReferenceFields => ({
  reference: scratch(i32()),
  referred: scratch(f64(-1)),
  referent: scratch(f64()),
  referentX: scratch(f64()),
  referentY: scratch(f64()),
  todo: scratch(i32()),
});

/** The entities that a field names, such as the targets of missiles. Each is looked up once, however many rows name it. */
export interface References {
  /**
   * Brings `reference` and `referent` up to date, and returns the length of that list. It may hold 0, dead entities and
   * some that no row names any more. If no row names any entity, the length is 0 and `reference` means nothing.
   */
  update(): number;
}

/** The list is made afresh when it has cost as much as this many passes over the rows, to drop what is no longer named. */
const PASSES_BETWEEN_SWEEPS = 32;

/** For a plugin's cache: keeps the list of the entities that one field of a component names. */
export function createReferences<Name extends string>(
  world: World,
  component: ComponentType<unknown, ReferenceFields & Record<NoInfer<Name>, Field<number, Float64Array>>>,
  field: Name,
): References {
  const storage = world.storage(component as ComponentType<unknown, ReferenceFields>);
  const { columns } = storage;
  /** By slot: where in the list an entity of that slot was last put. */
  let places = new Int32Array(0);
  let known = 0;
  let spent = 0;

  function note(row: number, named: Float64Array): void {
    const slot = slotOf(named[row]);
    if (slot >= places.length) {
      const grown = new Int32Array(slot + (slot >> 1) + 16);
      grown.set(places);
      places = grown;
    }
    if (places[slot] >= known || columns.referent[places[slot]] !== named[row])
      columns.referent[(places[slot] = known++)] = named[row];
    columns.reference[row] = places[slot];
    columns.referred[row] = named[row];
  }

  return {
    update() {
      const { size } = storage;
      const named = (columns as unknown as Record<Name, Float64Array>)[field];
      const kernel = world.kernel(referencesKernel);
      if (!kernel.namesAny(size, named)) return (known = 0);
      const stale = kernel.findStale(size, named, columns);
      // Where every row is new, the storage may have grown while it was empty, and lost the list.
      const usable = known > 0 && stale < size;
      if (
        usable &&
        known + stale <= columns.referent.length &&
        (spent += known) <= PASSES_BETWEEN_SWEEPS * size
      ) {
        for (let i = 0; i < stale; i++) note(columns.todo[i], named);
        return known;
      }
      known = spent = 0;
      columns.referred.fill(-1, size);
      for (let row = 0; row < size; row++) note(row, named);
      return known;
    },
  };
}
