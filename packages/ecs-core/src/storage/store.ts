import type { Columns, ComponentType, Fields } from '../components/component';
import { BOXED, decode } from '../components/field';
import { Cells } from './cells';
import { compareSlots } from './compare-slots';
import { slotOf, type Entity } from '../entity';
import type { Entities } from './entities';
import type { Group } from './group';
import { nextCapacity } from './growth';
import type { Block, Heap } from './heap';
import { Journal, type Changes } from './journal';
import { Place } from './place';
import { SparseIndex } from './sparse-index';
import type { Listener } from './listener';

/**
 * Unchecked access to one component's sparse set, hidden fields included, for a plugin's own systems. The object
 * and its `columns` last as long as the world; the arrays in it go stale at the next structural change.
 */
export interface Storage<F extends Fields = Fields> {
  /** How many entities have the component. */
  readonly size: number;
  /** Rises whenever a row is added, replaced, removed or moved, so that what was derived from the rows can be cached. */
  readonly version: number;
  /** How many rows at the front belong to the component's owning group, if it has one. */
  readonly grouped: number;
  /** One array for each field, by row. */
  readonly columns: Columns<F>;
  /** By row: the entity's slot. */
  readonly slots: Int32Array;
  /** The row of an entity, or -1 if it is dead or lacks the component. */
  rowOf(entity: Entity): number;
  /** The row of the entity in a slot, or -1. Cheaper than `rowOf`. */
  rowOfSlot(slot: number): number;
  /** The entity in a row. */
  entityAt(row: number): Entity;
  /** The entity in a slot that has a row. Cheaper than `entityAt`. */
  entityInSlot(slot: number): Entity;
  /** Which entities' rows have changed, so that what was derived from the rows can be mended instead of made again. */
  changes(): Changes;
  /**
   * Whose values may have been written: by `set`, through a row, by a hook of that entity's, or as `noteWrite` says. When a
   * view hands out the raw columns, any may be, so no earlier write is on record any more.
   */
  writes(): Changes;
  /** Adds a slot to `writes`. Call it after writing one entity's raw cell outside a system of your own. */
  noteWrite(slot: number): void;
  /** What a write to a field takes: `set`, since a hook or a rule must hear of it; `noteWrite`; or nothing but the cell. */
  readonly writeNeeds: 'set' | 'noteWrite' | 'nothing';
}

export type ColumnData = Float32Array | Float64Array | Int32Array | Uint32Array | unknown[];

export const ARRAYS = [Float32Array, Float64Array, Int32Array, Uint32Array];

/** The sparse set of one component in one world. */
export class Store implements Storage, Block {
  size = 0;
  version = 0;
  /** Whether it has ever had a row. */
  isUsed = false;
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
  hooks: readonly Listener[] = [];
  gated: readonly { gate: Store; hooks: Listener }[] = [];
  /** True if it has none of those, and nothing has asked for its `writes`. */
  unheard = true;
  /** Whether any of those has a `check`, and whether any has an `onAdd`. */
  checksAdd = false;
  hearsAdd = false;
  hearsSet = false;
  /** False until the component's plugin is known to be installed. */
  writable = false;
  /** True if adding it takes no more than writing its cells: it is writable, and has no assets and no hooks for that. */
  plain = false;
  /** Which bit of the entities' masks is this store's. One is taken when the first row is. */
  bit = -1;
  /** One for each loop that has ever been open on this store at once; the first `openPlaces` are in use. */
  readonly places: Place[] = [];
  openPlaces = 0;
  journal: Journal | undefined = undefined;
  written: Journal | undefined = undefined;
  readonly cells: Cells;

  constructor(
    public type: ComponentType,
    private readonly heap: Heap,
    readonly entities: Entities,
    private readonly takeBit: (store: Store) => void,
  ) {
    const { columns } = type.layout;
    this.data = columns.map(({ storage }) => (storage === BOXED ? [] : new ARRAYS[storage](0)));
    this.columns = Object.fromEntries(columns.map(({ name, index }) => [name, this.data[index]]));
    this.cells = new Cells(columns, this.data, heap);
  }

  get name(): string {
    return this.type.name;
  }

  get grouped(): number {
    return this.group?.size ?? 0;
  }

  get writeNeeds(): Storage['writeNeeds'] {
    return this.hearsSet || this.type.layout.validate ? 'set' : this.written ? 'noteWrite' : 'nothing';
  }

  /** True if many rows can be added at once, since nothing has to hear of each. */
  get takesBulk(): boolean {
    return !this.hearsAdd && this.openPlaces === 0;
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

  entityInSlot(slot: number): Entity {
    return this.entities.handle(slot);
  }

  hooksOf(slot: number): readonly Listener[] {
    let all = this.hooks;
    for (let i = 0; i < this.gated.length; i++) {
      const { gate, hooks } = this.gated[i];
      if (gate.size > 0 && gate.rowOfSlot(slot) >= 0) all = [...all, hooks];
    }
    return all;
  }

  /** Comes before each checked write to a row. Returns true if no hook needs to hear of it. */
  beginWrite(row: number): boolean {
    if (this.unheard) return true;
    this.written?.add(this.slots[row]);
    return this.hooksOf(this.slots[row]).length === 0;
  }

  /** Makes room, so that a `put` for this slot cannot fail. */
  reserve(slot: number): void {
    if (this.size === this.capacity && this.sparse.get(slot) < 0) this.reserveRows(this.size + 1);
    this.sparse.reserve(slot, this.entities.hint);
  }

  reserveRows(count: number): void {
    if (count <= this.capacity) return;
    if (this.bit < 0) this.takeBit(this);
    const before = this.capacity;
    const capacity = nextCapacity(before, count, this.entities.hint);
    const [from, to] = [this.cells.startsFor(before), this.cells.startsFor(capacity)];
    this.heap.resize(this, to.pop()! * 4, () => {
      const base = this.offset / 4;
      for (let i = to.length - 1; i >= 0 && this.size > 0; i--) {
        this.heap.i32.copyWithin(base + to[i], base + from[i], base + from[i + 1]);
      }
      this.capacity = capacity;
    });
    this.cells.clearScratch(this.size > 0 ? before : 0);
  }

  bind(): void {
    const { buffer } = this.heap;
    const starts = this.cells.startsFor(this.capacity);
    this.slots = new Int32Array(buffer, this.offset, this.capacity);
    for (const { name, index, storage } of this.type.layout.columns) {
      if (storage === BOXED) continue;
      const offset = this.offset + starts[index] * 4;
      this.cells.locate(index, offset);
      this.data[index] = new ARRAYS[storage](buffer, offset, this.capacity);
      (this.columns as Record<string, ColumnData>)[name] = this.data[index];
    }
  }

  /** Gives the slot's entity these cells, in a new row if it has none. */
  put(slot: number, cells: readonly unknown[]): void {
    const row = this.sparse.get(slot);
    if (row < 0) {
      this.append(slot, cells);
      this.group?.admit(slot);
    } else {
      // Replacing resets the cached fields too, so it counts as a structural change.
      this.note(slot);
      this.write(row, cells);
    }
  }

  /** Gives a new entity a row. When it has all of them, call `endArrival` on each group. */
  arrive(slot: number, cells: readonly unknown[]): void {
    const { group } = this;
    this.append(slot, cells);
    if (group && ++group.arrivals === group.stores.length) group.admitLast();
  }

  private append(slot: number, cells: readonly unknown[]): void {
    const row = this.size++;
    if (row === 0) this.noteUse();
    this.slots[row] = slot;
    this.sparse.set(slot, row);
    this.entities.masks[this.bit >> 5][slot] |= 1 << this.bit;
    this.cells.write(row, cells);
    this.note(slot);
    for (let i = 0; i < this.openPlaces; i++) {
      const place = this.places[i];
      if (place.row < 0 && place.lostBy === this.entities.handle(slot)) place.row = row;
    }
  }

  /** Removes the slot's row, which must exist. The last row takes its place. */
  drop(slot: number): void {
    this.group?.dismiss(slot);
    const row = this.sparse.get(slot);
    this.evict(slot, row, row);
    this.entities.masks[this.bit >> 5][slot] &= ~(1 << this.bit);
  }

  /**
   * Removes a row, and leaves the entity's mask to the caller. Row `via` takes its place, and the last row takes that
   * one's, so that a group can stay packed.
   */
  evict(slot: number, row: number, via: number): void {
    if (this.openPlaces > 0) this.vacate(slot, row);
    const last = --this.size;
    if (via !== row) this.move(via, row);
    if (last !== via) this.move(last, via);
    this.cells.pop();
    this.sparse.set(slot, -1);
    this.note(slot);
  }

  swap(a: number, b: number): void {
    const { slots } = this;
    const slot = slots[a];
    // A row that joins or leaves a group where it stands has changed too.
    this.note(slot);
    if (a === b) return;
    this.note(slots[b]);
    this.cells.swap(a, b);
    this.sparse.set((slots[a] = slots[b]), a);
    this.sparse.set((slots[b] = slot), b);
    for (let i = 0; i < this.openPlaces; i++) {
      const place = this.places[i];
      place.row = place.row === a ? b : place.row === b ? a : place.row;
    }
  }

  read(row: number, cells: unknown[] = []): unknown[] {
    for (let i = 0; i < this.data.length; i++) cells[i] = this.cells.get(i, row);
    return cells;
  }

  /** A row's public values, as a definition of the component gives them. */
  valuesAt(row: number, { layout }: ComponentType): Record<string, unknown> {
    const values: Record<string, unknown> = {};
    for (const { name, field, index } of layout.written) {
      const value = decode(field, this.cells.get(index, row));
      if (value !== undefined || !field.later) values[name] = value;
    }
    return values;
  }

  cell(index: number, row: number): unknown {
    return this.cells.get(index, row);
  }

  write(row: number, cells: readonly unknown[]): void {
    this.cells.write(row, cells);
  }

  changes(): Journal {
    return (this.journal ??= new Journal());
  }

  writes(): Journal {
    if (!this.written) this.entities.watchers.push((this.written = new Journal()));
    this.unheard = false;
    return this.written;
  }

  noteWrite(slot: number): void {
    this.written?.add(slot);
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
    this.noteUse();
    for (const column of this.data) if (Array.isArray(column)) column.length = slots.length;
    this.version = ++this.entities.version;
    this.journal?.forget();
  }

  /** Call this when it may have got its first row. */
  noteUse(): void {
    if (this.isUsed || this.size === 0) return;
    this.isUsed = true;
    this.entities.usedStores++;
  }

  openPlace(): Place {
    return (this.places[this.openPlaces++] ??= new Place());
  }

  closePlace(): void {
    const place = this.places[--this.openPlaces];
    place.row = -1;
    place.lostBy = 0;
  }

  /** Lets the loops that stand on a row keep its last values. */
  private vacate(slot: number, row: number): void {
    for (let i = 0; i < this.openPlaces; i++) {
      const place = this.places[i];
      if (place.row !== row) continue;
      this.read(row, place.last);
      place.lostBy = this.entities.handle(slot);
      place.row = -1;
    }
  }

  move(from: number, to: number): void {
    const slot = this.slots[from];
    this.cells.copy(from, to);
    this.sparse.set((this.slots[to] = slot), to);
    this.note(slot);
    for (let i = 0; i < this.openPlaces; i++) if (this.places[i].row === from) this.places[i].row = to;
  }

  private note(slot: number): void {
    this.version = ++this.entities.version;
    this.journal?.add(slot);
  }
}
