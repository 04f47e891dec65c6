import type { Columns, ComponentType, Values } from '../components/component';
import type { Edits } from '../edits/edits';
import { fail } from '../errors';
import { slotOf, type Entity } from '../entity';
import type { Place } from '../storage/place';
import type { Store } from '../storage/store';
import type { Stores } from '../storage/stores';
import { Matches } from './matches';
import { cursorOf } from './row';

/** What `each` passes after the entity: one row for each component, and nothing for a tag. */
export type Rows<Types extends readonly ComponentType[]> = Types extends readonly [
  infer First,
  ...infer Rest extends readonly ComponentType[],
]
  ? First extends { kind: 'tag' }
    ? Rows<Rest>
    : [First extends ComponentType<infer Data> ? Data : never, ...Rows<Rest>]
  : Types extends readonly []
    ? []
    : unknown[];

/** The entities that have some components and lack others. It is live, and cheap to ask for again. */
export interface View<
  Types extends readonly ComponentType[] = readonly ComponentType[],
> extends Iterable<Entity> {
  /** How many entities match. */
  readonly size: number;
  /** Leaves out the entities that have any of these. */
  exclude(...types: ComponentType[]): View<Types>;
  /**
   * Visits each entity that matches now, once, unless it stops matching before its turn. Any change to the world is
   * legal in the callback. A row is a reused cursor, valid only during the callback.
   */
  each(callback: (entity: Entity, ...rows: Rows<Types>) => void): void;
  /** A component's raw, unchecked columns, to be indexed by `rows`. They go stale at the next structural change. */
  columns<T extends Types[number]>(
    type: T,
  ): Pick<Columns<T['fields']>, keyof Values<T['fields']> & keyof T['fields']>;
  /** For each of the `size` matches, its row in a component's columns. Stale at the next structural change. */
  rows(type: Types[number]): Int32Array;
  /** True if match `i` is row `i` of every component, as for one component or an owning group. */
  readonly packed: boolean;
}

type Callback = (entity: Entity, ...rows: never[]) => void;

export class StoreView implements View {
  private matches = new Matches();
  /** Views with one more component included or excluded, so that asking for a view again allocates nothing. */
  private readonly narrower = [new Map<Store, StoreView>(), new Map<Store, StoreView>()];

  constructor(
    private readonly stores: Stores,
    private readonly edits: Edits,
    private readonly included: readonly Store[] = [],
    private readonly excluded: readonly Store[] = [],
  ) {}

  get packed(): boolean {
    const { included } = this;
    if (this.excluded.length > 0 || included.length === 0) return false;
    const { group } = included[0];
    return (
      included.length === 1 ||
      (group?.stores.length === included.length && included.every((store) => store.group === group))
    );
  }

  get size(): number {
    const { included } = this;
    if (this.packed) return included.length === 1 ? included[0].size : included[0].grouped;
    return included.length + this.excluded.length === 0 ? this.stores.entities.count : this.current().size;
  }

  narrow(type: ComponentType, exclude: boolean): StoreView {
    const store = this.stores.of(type);
    const views = this.narrower[exclude ? 1 : 0];
    let view = views.get(store);
    if (!view) {
      const { included, excluded } = this;
      if (!exclude && included.includes(store)) fail('INVALID_VALUE', `A view names ${store.name} twice.`);
      view = exclude
        ? new StoreView(this.stores, this.edits, included, [...excluded, store])
        : new StoreView(this.stores, this.edits, [...included, store], excluded);
      views.set(store, view);
    }
    return view;
  }

  exclude(...types: ComponentType[]): StoreView {
    return types.reduce<StoreView>((view, type) => view.narrow(type, true), this);
  }

  columns<T extends ComponentType>(type: T): Columns<T['fields']> {
    const store = this.included[this.indexOf(type)];
    store.written?.forget();
    return store.columns as Columns<T['fields']>;
  }

  rows(type: ComponentType): Int32Array {
    return this.current().rows[this.indexOf(type)];
  }

  *[Symbol.iterator](): Iterator<Entity> {
    const matches = this.current();
    matches.readers++;
    try {
      for (let i = 0; i < matches.size; i++) if (this.holds(matches.entities[i])) yield matches.entities[i];
    } finally {
      matches.readers--;
    }
  }

  each(callback: Callback): void {
    const matches = this.current();
    const stores = this.included.filter((store) => store.type.kind !== 'tag');
    const places = stores.map((store) => store.openPlace());
    matches.readers++;
    this.stores.openLoops++;
    try {
      this.walk(matches, stores, places, callback as (entity: Entity, ...rows: unknown[]) => void);
    } finally {
      matches.readers--;
      this.stores.openLoops--;
      for (const store of stores) store.closePlace();
    }
  }

  private walk(
    matches: Matches,
    stores: Store[],
    places: Place[],
    visit: (entity: Entity, ...rows: unknown[]) => void,
  ): void {
    const table = this.stores.entities;
    const { version } = table;
    const { entities, size } = matches;
    const rows = stores.map((store) => matches.rows[this.included.indexOf(store)]);
    const cursors: unknown[] = stores.map((store, k) => cursorOf(places[k], store, this.edits));
    const [a, b, c] = cursors;
    const count = stores.length;
    // Spreading the rows is several times slower than naming them, so it is kept for the rare shapes.
    const spread = count > 3 || stores.some((store) => store.type.kind === 'attachment');
    let i = 0;
    // The commonest shapes have loops of their own, which run until the first structural change.
    if (count === 1 && !spread) {
      const [place] = places;
      const [own] = rows;
      for (; i < size && table.version === version; i++) {
        place.row = own[i];
        visit(entities[i], a);
      }
    } else if (count === 2 && !spread) {
      const [first, second] = places;
      const [firstRows, secondRows] = rows;
      for (; i < size && table.version === version; i++) {
        first.row = firstRows[i];
        second.row = secondRows[i];
        visit(entities[i], a, b);
      }
    }
    for (; i < size; i++) {
      const entity = entities[i];
      if (table.version === version) {
        for (let k = 0; k < count; k++) places[k].row = rows[k][i];
      } else if (this.holds(entity)) {
        for (let k = 0; k < count; k++) places[k].row = stores[k].rowOfSlot(slotOf(entity));
      } else {
        continue;
      }
      if (spread) {
        for (let k = 0; k < count; k++) {
          if (stores[k].type.kind === 'attachment') cursors[k] = stores[k].data[0][places[k].row];
        }
        visit(entity, ...cursors);
      } else if (count === 2) visit(entity, a, b);
      else if (count === 1) visit(entity, a);
      else if (count === 3) visit(entity, a, b, c);
      else visit(entity);
    }
  }

  private holds(entity: Entity): boolean {
    if (!this.stores.entities.isAlive(entity)) return false;
    for (const store of this.included) if (store.rowOfSlot(slotOf(entity)) < 0) return false;
    for (const store of this.excluded) if (store.rowOfSlot(slotOf(entity)) >= 0) return false;
    return true;
  }

  private indexOf(type: ComponentType): number {
    const index = this.included.indexOf(this.stores.of(type));
    return index >= 0 ? index : fail('MISSING_COMPONENT', `This view does not include ${type.name}.`);
  }

  private current(): Matches {
    const { entities } = this.stores;
    let changedAt = this.included.length === 0 ? entities.version : 0;
    for (const store of this.included) changedAt = Math.max(changedAt, store.version);
    for (const store of this.excluded) changedAt = Math.max(changedAt, store.version);
    if (changedAt > this.matches.version) {
      if (this.matches.readers > 0) this.matches = new Matches();
      this.matches.fill(entities, this.included, this.excluded);
    }
    return this.matches;
  }
}
