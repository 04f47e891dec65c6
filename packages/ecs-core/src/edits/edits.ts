import type { Asset } from '../assets/asset';
import { checkValue, isPrefab, type Prefab } from '../assets/prefab';
import type { AssetRegistry } from '../assets/registry';
import {
  fillCells,
  validateCells,
  valuesOf,
  type ComponentType,
  type ComponentValue,
} from '../components/component';
import { describeValue, fail, FirstError, type KinemaError } from '../errors';
import { slotOf, type Entity } from '../entity';
import type { Entities } from '../storage/entities';
import type { Store } from '../storage/store';
import type { Stores } from '../storage/stores';
import type { World } from '../world';
import { Hooks, hooksOn } from './hooks';

/**
 * Spawning, destroying, adding, removing and setting. Each checks and reserves all that it needs before it changes
 * anything, and finishes its change even when a hook throws.
 */
export class Edits {
  readonly hooks: Hooks;
  private readonly entities: Entities;
  private readonly plain: Store[] = [];

  constructor(
    private readonly world: World,
    private readonly stores: Stores,
    private readonly assets: AssetRegistry,
  ) {
    this.entities = stores.entities;
    this.hooks = new Hooks(world, stores);
  }

  spawn(parts: readonly (Prefab | ComponentValue)[]): Entity {
    const prefab = isPrefab(parts[0]) ? this.assets.current(parts[0]) : undefined;
    const values = (prefab ? withPrefab(prefab, parts) : parts) as readonly ComponentValue[];
    if (!prefab?.dependencies.length && this.reservePlain(values)) return this.spawnPlain(prefab, values);
    const stores = this.prepare(0, values);
    const slot = this.entities.reserve();
    for (let i = 0; i < stores.length; i++) stores[i]?.reserve(slot);
    if (prefab) this.assets.intern(prefab);
    const cells = values.map(({ component, cells }, i) =>
      stores[i] ? this.internAssets(component, cells) : cells,
    );
    const entity = this.create(stores, cells);
    this.hooks.report(this.announce(entity, stores, true, undefined));
    return entity;
  }

  add(entity: Entity, values: readonly ComponentValue[]): void {
    this.needAlive(entity, 'add to');
    if (values.length === 1 && values[0]?.cells) {
      const store = this.stores.of(values[0].component);
      if (store.plain && store.gated.length === 0) {
        store.reserve(slotOf(entity));
        return store.put(slotOf(entity), values[0].cells);
      }
    }
    const { hooks } = this;
    const stores = this.prepare(entity, values);
    const slot = slotOf(entity);
    let errors: FirstError | undefined;
    for (const store of stores) store?.reserve(slot);
    for (const store of stores) {
      if (!store?.hooksOf(slot).length || store.rowOf(entity) < 0 || hooks.isLeaving(entity, store)) continue;
      hooks.removing(entity, store, 'replaced', (errors ??= hooks.collector()));
    }
    if (this.entities.isAlive(entity)) {
      // A hook may have used up the room.
      if (errors) for (const store of stores) store?.reserve(slot);
      // Every component is in place before the first hook runs.
      for (let i = 0; i < stores.length; i++)
        stores[i]?.put(slot, this.internAssets(values[i].component, values[i].cells));
      hooks.report(this.announce(entity, stores, false, undefined));
    }
    hooks.report(errors);
  }

  remove(entity: Entity, type: ComponentType): void {
    const { hooks } = this;
    const store = this.stores.of(type);
    this.needAlive(entity, 'remove from');
    const slot = slotOf(entity);
    if (store.rowOfSlot(slot) < 0) return;
    if (store.hooksOf(slot).length === 0) return store.drop(slot);
    if (hooks.isLeaving(entity, store)) return;
    const errors = hooks.collector();
    hooks.removing(entity, store, 'removed', errors);
    if (store.rowOf(entity) >= 0) store.drop(slot);
    hooks.report(errors);
  }

  destroy(entity: Entity): void {
    this.hooks.report(this.end(entity, undefined));
  }

  /** Destroys an entity. Returns the errors of its hooks with those given, for the caller to report. */
  end(entity: Entity, errors: FirstError | undefined): FirstError | undefined {
    const { entities, hooks } = this;
    const { dying } = hooks;
    if (!entities.isAlive(entity) || (dying.length > 0 && dying.includes(entity))) return errors;
    const slot = slotOf(entity);
    entities.reserveFree(entities.freeCount + dying.length + 1);
    if (hooks.mayHearDeath(slot)) hooks.destroying(entity, (errors ??= hooks.collector()));
    const { masks } = entities;
    for (let word = 0; word < masks.length; word++) {
      const mask = masks[word];
      for (let bits = mask[slot]; bits !== 0; bits &= bits - 1) {
        const store = this.stores.atBit(word, bits);
        const row = store.rowOfSlot(slot);
        if (row < 0) continue;
        if (row < store.grouped) store.group!.expel(slot, row);
        else store.evict(slot, row, row);
      }
      mask[slot] = 0;
    }
    entities.release(slot);
    return errors;
  }

  set(entity: Entity, type: ComponentType, values: unknown): void {
    const store = this.stores.of(type);
    this.needAlive(entity, 'set a field of');
    const row = store.rowOfSlot(slotOf(entity));
    if (row < 0) fail('MISSING_COMPONENT', `Entity ${entity} has no ${type.name} to set. Use add.`);
    const isBare = store.beginWrite(row);
    if (isBare && setNumbers(store, type, row, values)) return;
    const cells = store.read(row, type.layout.defaults.slice());
    const before = !isBare ? valuesOf(type, cells) : undefined;
    fillCells(type, cells, values);
    validateCells(type, cells);
    this.checkCells(entity, store, cells);
    store.write(row, this.internAssets(type, cells));
    if (!before) return;
    const errors = this.hooks.collector();
    this.hooks.changed(entity, store, before, values, errors);
    this.hooks.report(errors);
  }

  /**
   * Most spawns are of components that have no hooks or assets, each named once. For those this makes room, and leaves
   * their stores in `plain`. For any other it returns false, and the full checks follow.
   */
  private reservePlain(values: readonly ComponentValue[]): boolean {
    const { plain } = this;
    for (let i = 0; i < values.length; i++) {
      if (!values[i]?.cells) return false;
      const store = this.stores.of(values[i].component);
      if (!store.plain) return false;
      for (let earlier = 0; earlier < i; earlier++) if (plain[earlier] === store) return false;
      plain[i] = store;
    }
    const slot = this.entities.reserve();
    for (let i = 0; i < values.length; i++) plain[i].reserve(slot);
    return true;
  }

  private spawnPlain(prefab: Prefab | undefined, values: readonly ComponentValue[]): Entity {
    const { plain } = this;
    if (prefab) this.assets.intern(prefab);
    const slot = this.entities.create();
    for (let i = 0; i < values.length; i++) plain[i].arrive(slot, values[i].cells);
    for (let i = 0; i < values.length; i++) plain[i].group?.endArrival();
    return this.entities.handle(slot);
  }

  /** Makes an entity with a row in each store, for which there must be room. No hook runs. */
  create(stores: readonly (Store | undefined)[], cells: readonly (readonly unknown[])[]): Entity {
    const slot = this.entities.create();
    for (let i = 0; i < stores.length; i++) stores[i]?.arrive(slot, cells[i]);
    for (let i = 0; i < stores.length; i++) stores[i]?.group?.endArrival();
    return this.entities.handle(slot);
  }

  needAlive(entity: Entity, action: string): void {
    if (this.entities.isAlive(entity)) return;
    fail(
      'DEAD_ENTITY',
      `Cannot ${action} entity ${describeValue(entity)}: it is not alive. Ask isAlive first.`,
    );
  }

  /** The store for each value, or `undefined` for one that a later value of the same component replaces. */
  storesFor(values: readonly ComponentValue[]): (Store | undefined)[] {
    const stores = new Array<Store | undefined>(values.length);
    for (let i = values.length - 1; i >= 0; i--) {
      checkValue(values[i]);
      let store: Store | undefined = this.stores.forWriting(values[i].component);
      for (let later = i + 1; later < values.length; later++) if (stores[later] === store) store = undefined;
      stores[i] = store;
    }
    return stores;
  }

  private prepare(entity: Entity, values: readonly ComponentValue[]): (Store | undefined)[] {
    const stores = this.storesFor(values);
    for (let i = values.length - 1; i >= 0; i--)
      if (stores[i]) this.checkCells(entity, stores[i]!, values[i].cells);
    return stores;
  }

  checkCells(entity: Entity, store: Store, cells: readonly unknown[]): void {
    const { type } = store;
    const hooks = hooksOn(store, slotOf(entity));
    const { assets } = type.layout;
    for (let i = 0; i < assets.length; i++) {
      if (cells[assets[i].index]) this.assets.check(cells[assets[i].index] as Asset);
    }
    for (let i = 0; i < hooks.length; i++) hooks[i].check?.(this.world, entity, valuesOf(type, cells));
  }

  internAssets({ layout }: ComponentType, cells: readonly unknown[]): readonly unknown[] {
    if (layout.assets.length === 0) return cells;
    const own = cells.slice();
    for (const { index } of layout.assets) own[index] &&= this.assets.intern(own[index] as Asset);
    return own;
  }

  /** Runs the add hooks of components that are in place. Returns their errors with those given, for the caller to report. */
  announce(
    entity: Entity,
    stores: readonly (Store | undefined)[],
    isNew: boolean,
    errors: FirstError | undefined,
  ): FirstError | undefined {
    for (let i = 0; i < stores.length; i++) {
      if (!stores[i]?.hearsAdd) continue;
      const limit = this.hooks.added(entity, stores[i]!, (errors ??= this.hooks.collector()));
      if (limit) this.undo(entity, stores, isNew, limit);
    }
    return errors;
  }

  /** Takes back components that their hooks had no memory to set up, since systems count on that having been done. */
  private undo(
    entity: Entity,
    stores: readonly (Store | undefined)[],
    isNew: boolean,
    cause: KinemaError,
  ): never {
    const { deferred } = this.hooks;
    this.hooks.deferred = new FirstError();
    try {
      for (const store of stores)
        if (store?.hooks.length && this.entities.isAlive(entity)) this.remove(entity, store.type);
      if (isNew) this.destroy(entity);
    } finally {
      this.hooks.deferred = deferred;
    }
    throw cause;
  }
}

// Working space, filled before each use.
const indexes = new Int32Array(8);
const numbers = new Float64Array(8);

/** Most calls of `set` give a few floats that are in range, in the order of their fields. It writes those, and returns false for any other. */
function setNumbers(store: Store, { layout }: ComponentType, row: number, values: unknown): boolean {
  if (layout.validate || typeof values !== 'object') return false;
  const { written } = layout;
  let [next, count] = [0, 0];
  for (const key in values) {
    while (next < written.length && written[next].name !== key) next++;
    if (next === written.length || count === indexes.length) return false;
    const value = (values as Record<string, unknown>)[key];
    if (typeof value !== 'number' || !(value >= written[next].min && value <= written[next].max))
      return false;
    indexes[count] = written[next].index;
    numbers[count++] = value;
  }
  store.cells.setFloats(row, indexes, numbers, count);
  return count > 0;
}

/** A prefab's values that `parts` does not replace, and then those parts. The first of them is the prefab itself. */
export function withPrefab(prefab: Prefab, parts: readonly unknown[]): readonly unknown[] {
  if (parts.length === 1) return prefab.values;
  const given = parts as readonly (ComponentValue | undefined)[];
  const values: unknown[] = [];
  own: for (const value of prefab.values) {
    for (let i = 1; i < given.length; i++) if (given[i]?.component === value.component) continue own;
    values.push(value);
  }
  for (let i = 1; i < parts.length; i++) values.push(parts[i]);
  return values;
}
