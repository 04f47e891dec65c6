import type { Columns, ComponentType, Fields } from '../components/component';
import { BOXED, F32, F64, I32 } from '../components/field';
import type { ComponentHooks } from '../plugins/plugin';
import { compareSlots } from './compare-slots';
import { slotOf, type Entities, type Entity } from './entities';
import type { Group } from './group';
import { nextCapacity } from './growth';
import type { Block, Heap } from './heap';
import { Place } from './place';
import { SparseIndex } from './sparse-index';

/**
 * Unchecked access to one component's sparse set, hidden fields included, for a plugin's own systems. The object
 * and its `columns` last as long as the world; the arrays in it go stale at the next structural change.
 */
export interface Storage<F extends Fields = Fields> {
  readonly size: number;
  /** Rises whenever a row is added, replaced, removed or moved, so that what was derived from the rows can be cached. */
  readonly version: number;
  /** How many rows at the front belong to the component's owning group, if it has one. */
  readonly grouped: number;
  readonly columns: Columns<F>;
  /** By row: the entity's slot. */
  readonly slots: Int32Array;
  /** The row of an entity, or -1 if it is dead or lacks the component. */
  rowOf(entity: Entity): number;
  /** The row of the entity in a slot, or -1. Cheaper than `rowOf`. */
  rowOfSlot(slot: number): number;
  entityAt(row: number): Entity;
}

export type ColumnData = Float32Array | Float64Array | Int32Array | Uint32Array | unknown[];

export const ARRAYS = [Float32Array, Float64Array, Int32Array, Uint32Array];

/** Words between columns. Without them, equal rows of different columns can fall into the same cache set. */
const GAP = 16;

/** The sparse set of one component in one world. */
export class Store implements Storage, Block {
  size = 0;
  version = 0;
  capacity = 0;
  offset = 0;
  bytes = 0;
  slots: Int32Array = new Int32Array(0);
  /** The columns by index, and by name. */
  readonly data: ColumnData[];
  readonly columns: Columns<Fields>;
  readonly sparse = new SparseIndex();
  group: Group | undefined = undefined;
  /** The hooks for every entity, and those for the entities in some other store. */
  hooks: readonly ComponentHooks[] = [];
  gated: readonly { gate: Store; hooks: ComponentHooks }[] = [];
  /** False until the component's plugin is known to be installed. */
  writable = false;
  /** Which bit of the entities' masks is this store's. One is taken when the first row is. */
  bit = -1;
  /** One for each loop that has ever been open on this store at once; the first `openPlaces` are in use. */
  readonly places: Place[] = [];
  openPlaces = 0;
  private readonly storages: Int32Array;
  /** By column: its index in the heap's array of that width. Going through the heap keeps each access monomorphic. */
  private readonly bases: Int32Array;

  constructor(
    public type: ComponentType,
    private readonly heap: Heap,
    private readonly entities: Entities,
    private readonly takeBit: (store: Store) => number,
  ) {
    const { columns } = type.layout;
    this.storages = Int32Array.from(columns, (column) => column.storage);
    this.bases = new Int32Array(columns.length);
    this.data = columns.map(({ storage }) => (storage === BOXED ? [] : new ARRAYS[storage](0)));
    this.columns = Object.fromEntries(columns.map(({ name, index }) => [name, this.data[index]]));
  }

  get name(): string {
    return this.type.name;
  }

  get grouped(): number {
    return this.group?.size ?? 0;
  }

  rowOf(entity: Entity): number {
    return this.entities.isAlive(entity) ? this.sparse.get(slotOf(entity)) : -1;
  }

  rowOfSlot(slot: number): number {
    return this.sparse.get(slot);
  }

  entityAt(row: number): Entity {
    return this.entities.handle(this.slots[row]);
  }

  hooksOf(slot: number): readonly ComponentHooks[] {
    let all = this.hooks;
    for (let i = 0; i < this.gated.length; i++) {
      if (this.gated[i].gate.rowOfSlot(slot) >= 0) all = [...all, this.gated[i].hooks];
    }
    return all;
  }

  /** True if no hook needs to hear of a write to this row. */
  isBare(row: number): boolean {
    return (this.gated.length === 0 ? this.hooks : this.hooksOf(this.slots[row])).length === 0;
  }

  /** Makes room, so that a `put` for this slot cannot fail. */
  reserve(slot: number): void {
    if (this.size === this.capacity && this.sparse.get(slot) < 0) this.reserveRows(this.size + 1);
    this.sparse.reserve(slot, this.entities.hint);
  }

  reserveRows(count: number): void {
    if (count <= this.capacity) return;
    if (this.bit < 0) this.bit = this.takeBit(this);
    const capacity = nextCapacity(this.capacity, count, this.entities.hint);
    const [from, to] = [this.startsFor(this.capacity), this.startsFor(capacity)];
    this.heap.resize(this, to.pop()! * 4, () => {
      const base = this.offset / 4;
      for (let i = to.length - 1; i >= 0 && this.size > 0; i--) {
        this.heap.i32.copyWithin(base + to[i], base + from[i], base + from[i + 1]);
      }
      this.capacity = capacity;
    });
  }

  bind(): void {
    const { buffer } = this.heap;
    const starts = this.startsFor(this.capacity);
    this.slots = new Int32Array(buffer, this.offset, this.capacity);
    for (const { name, index, storage } of this.type.layout.columns) {
      if (storage === BOXED) continue;
      const offset = this.offset + starts[index] * 4;
      this.bases[index] = offset / (storage === F64 ? 8 : 4);
      this.data[index] = new ARRAYS[storage](buffer, offset, this.capacity);
      (this.columns as Record<string, ColumnData>)[name] = this.data[index];
    }
  }

  /** Gives the slot's entity these cells, in a new row if it has none. */
  put(slot: number, cells: readonly unknown[]): void {
    let row = this.sparse.get(slot);
    // Replacing resets the cached fields too, so it counts as a structural change.
    this.touch();
    if (row >= 0) return this.write(row, cells);
    row = this.size++;
    this.slots[row] = slot;
    this.sparse.set(slot, row);
    this.entities.masks[this.bit >> 5][slot] |= 1 << this.bit;
    this.write(row, cells);
    for (let i = 0; i < this.openPlaces; i++) {
      const place = this.places[i];
      if (place.row < 0 && place.lostBy === this.entities.handle(slot)) place.row = row;
    }
    this.group?.admit(slot);
  }

  /** Removes the slot's row, which must exist. The last row takes its place. */
  drop(slot: number): void {
    this.group?.dismiss(slot);
    const row = this.sparse.get(slot);
    const last = --this.size;
    for (let i = 0; i < this.openPlaces; i++) {
      const place = this.places[i];
      if (place.row !== row) continue;
      this.read(row, place.last);
      place.lostBy = this.entities.handle(slot);
      place.row = -1;
    }
    this.swap(row, last);
    for (let i = 0; i < this.storages.length; i++)
      if (this.storages[i] === BOXED) (this.data[i] as unknown[]).pop();
    this.sparse.set(slot, -1);
    this.entities.masks[this.bit >> 5][slot] &= ~(1 << this.bit);
  }

  swap(a: number, b: number): void {
    // A row that joins or leaves a group where it stands has changed too.
    this.touch();
    if (a === b) return;
    const { storages, bases, slots } = this;
    const { i32, f64 } = this.heap;
    for (let i = 0; i < storages.length; i++) {
      const base = bases[i];
      if (storages[i] === F64) {
        const kept = f64[base + a];
        f64[base + a] = f64[base + b];
        f64[base + b] = kept;
      } else if (storages[i] === BOXED) {
        const column = this.data[i] as unknown[];
        [column[a], column[b]] = [column[b], column[a]];
      } else {
        const kept = i32[base + a];
        i32[base + a] = i32[base + b];
        i32[base + b] = kept;
      }
    }
    const slot = slots[a];
    this.sparse.set((slots[a] = slots[b]), a);
    this.sparse.set((slots[b] = slot), b);
    for (let i = 0; i < this.openPlaces; i++) {
      const place = this.places[i];
      place.row = place.row === a ? b : place.row === b ? a : place.row;
    }
  }

  read(row: number, cells: unknown[] = []): unknown[] {
    for (let i = 0; i < this.storages.length; i++) cells[i] = this.cell(i, row);
    return cells;
  }

  cell(index: number, row: number): unknown {
    const storage = this.storages[index];
    const at = this.bases[index] + row;
    if (storage === F32) return this.heap.f32[at];
    if (storage === F64) return this.heap.f64[at];
    if (storage === BOXED) return this.data[index][row];
    return storage === I32 ? this.heap.i32[at] : this.heap.i32[at] >>> 0;
  }

  write(row: number, cells: readonly unknown[]): void {
    const { storages, bases, heap } = this;
    for (let i = 0; i < storages.length; i++) {
      const storage = storages[i];
      if (storage === F32) heap.f32[bases[i] + row] = cells[i] as number;
      else if (storage === F64) heap.f64[bases[i] + row] = cells[i] as number;
      else if (storage !== BOXED) heap.i32[bases[i] + row] = cells[i] as number;
      // A list's default is shared, so each row gets a list of its own.
      else
        this.data[i][row] = cells[i] ?? (this.type.layout.columns[i].field.type === 'list' ? [] : cells[i]);
    }
  }

  /** Makes room, so that a `load` of these slots cannot fail. Returns the rows that it will change. */
  reserveFor(slots: Int32Array): number[] {
    const changed: number[] = [];
    const shared = Math.min(this.size, slots.length);
    this.reserveRows(slots.length);
    compareSlots(this.slots, slots, shared, (row) => changed.push(row) < 0);
    for (let row = shared; row < Math.max(this.size, slots.length); row++) changed.push(row);
    for (const row of changed) if (row < slots.length) this.sparse.reserve(slots[row], this.entities.hint);
    return changed;
  }

  /** Takes on a snapshot's list of entities, and indexes the changed rows anew. The caller then fills the columns. */
  load(slots: Int32Array, changed: readonly number[]): void {
    const { size, slots: old, sparse } = this;
    const mask = this.entities.masks[this.bit >> 5];
    for (let i = 0; i < changed.length && changed[i] < size; i++) {
      sparse.set(old[changed[i]], -1);
      mask[old[changed[i]]] &= ~(1 << this.bit);
    }
    for (let i = 0; i < changed.length && changed[i] < slots.length; i++) {
      sparse.set(slots[changed[i]], changed[i]);
      mask[slots[changed[i]]] |= 1 << this.bit;
    }
    old.set(slots);
    this.size = slots.length;
    for (const column of this.data) if (Array.isArray(column)) column.length = slots.length;
    this.touch();
  }

  openPlace(): Place {
    return (this.places[this.openPlaces++] ??= new Place());
  }

  closePlace(): void {
    const place = this.places[--this.openPlaces];
    place.row = -1;
    place.lostBy = 0;
  }

  private touch(): void {
    this.version = ++this.entities.version;
  }

  /** Where each column starts in the block, in words, and then where the block ends. The slots come first. */
  private startsFor(capacity: number): number[] {
    const starts = [capacity + GAP];
    this.storages.forEach((storage, i) => {
      starts.push(starts[i] + (storage === BOXED ? 0 : capacity * (storage === F64 ? 2 : 1) + GAP));
    });
    return starts;
  }
}
