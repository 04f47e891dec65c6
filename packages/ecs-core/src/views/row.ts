import { toCell, type Column, type ComponentType } from '../components/component';
import { decode, F32, F64 } from '../components/field';
import type { Edits } from '../edits/edits';
import { fail } from '../errors';
import type { Place } from '../storage/place';
import type { ColumnData, Store } from '../storage/store';

/** The state behind a row. A field's name starts with a letter, so none can clash with these. */
interface Cursor {
  readonly $place: Place;
  readonly $store: Store;
  readonly $data: ColumnData[];
  readonly $edits: Edits;
}

function readSlowly({ $place, $store }: Cursor, { field, index }: Column): unknown {
  if ($place.row >= 0) return decode(field, $store.cell(index, $place.row));
  // An entity destroyed in its own turn can still be read, as in "destroy it, then explode where it was".
  return $place.lostBy ? decode(field, $place.last[index]) : stale($store);
}

function writeSlowly({ $place, $store, $edits }: Cursor, { name, field }: Column, value: unknown): void {
  const entity = $place.row >= 0 ? $store.entityAt($place.row) : $place.lostBy || stale($store);
  $edits.set(entity, $store.type, { [name]: value === undefined && !field.optional ? null : value });
}

function stale(store: Store): never {
  fail('STALE_ACCESS', `A row of ${store.name} is valid only during its callback. Keep the entity instead.`);
}

/** The accessors are written out for each array type, so that the engine sees one type in each, and inlines it. */
function accessors(column: Column, validated: boolean): PropertyDescriptor & ThisType<Cursor> {
  const { index, storage, field } = column;
  const [min, max] = validated ? [1, 0] : [column.min, column.max];
  if (storage === F32 && !field.optional) {
    return {
      get() {
        const { row } = this.$place;
        return row >= 0 ? this.$data[index][row] : readSlowly(this, column);
      },
      set(value: unknown) {
        const { row } = this.$place;
        const plain = typeof value === 'number' && value >= min && value <= max;
        if (plain && row >= 0 && this.$store.beginWrite(row)) this.$data[index][row] = value;
        else writeSlowly(this, column, value);
      },
    };
  }
  const direct = storage === F64 && !field.optional;
  return {
    get() {
      const { row } = this.$place;
      return direct && row >= 0 ? this.$data[index][row] : readSlowly(this, column);
    },
    set(value: unknown) {
      const { row } = this.$place;
      const plain = !validated && row >= 0 && this.$store.beginWrite(row) && field.type !== 'asset';
      if (plain && typeof value === 'number' && value >= min && value <= max) this.$data[index][row] = value;
      else if (plain && value !== undefined) this.$data[index][row] = toCell(this.$store.type, column, value);
      else writeSlowly(this, column, value);
    },
  };
}

function prototypeOf({ layout }: ComponentType): object {
  if (!layout.rowPrototype) {
    layout.rowPrototype = {};
    for (const column of layout.visible.values()) {
      const descriptor = { ...accessors(column, layout.validate !== undefined), enumerable: true };
      Object.defineProperty(layout.rowPrototype, column.name, descriptor);
    }
  }
  return layout.rowPrototype;
}

/** The row object of a place. It takes no new properties, so that a misspelt field throws. */
export function cursorOf(place: Place, store: Store, edits: Edits): object {
  const prototype = prototypeOf(store.type);
  if (!place.cursor || Object.getPrototypeOf(place.cursor) !== prototype) {
    const state = {
      $place: { value: place },
      $store: { value: store },
      $data: { value: store.data },
      $edits: { value: edits },
    };
    place.cursor = Object.preventExtensions(Object.create(prototype, state) as object);
  }
  return place.cursor;
}
