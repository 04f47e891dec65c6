import type { Asset } from './assets/asset';
import { checkValue, isPrefab, type Prefab } from './assets/prefab';
import type { AssetRegistry } from './assets/registry';
import {
  fillCells,
  validateCells,
  valuesOf,
  type ComponentType,
  type ComponentValue,
} from './components/component';
import { describeValue, fail, FirstError, KinemaError } from './errors';
import type { ComponentHooks, RemovalCause } from './plugins/plugin';
import { slotOf, type Entities, type Entity } from './storage/entities';
import type { Store } from './storage/store';
import type { Stores } from './storage/stores';
import type { World } from './world';

/**
 * Spawning, destroying, adding, removing and setting. Each checks and reserves all that it needs before it changes
 * anything, and finishes its change even when a hook throws.
 */
export class Edits {
  /** While systems or hooks run: where a hook's error waits for their end, so that it cannot cut them short. */
  deferred: FirstError | undefined = undefined;
  /** How many hooks are running. */
  hooking = 0;
  private readonly entities: Entities;
  private readonly plain: Store[] = [];
  /** Entities whose remove hooks are running because they are being destroyed. */
  private readonly dying: Entity[] = [];
  /** Components whose remove hooks have begun, so that a hook which removes again does not run twice. */
  private readonly leaving: { entity: Entity; store: Store }[] = [];

  constructor(
    private readonly world: World,
    private readonly stores: Stores,
    private readonly assets: AssetRegistry,
  ) {
    this.entities = stores.entities;
  }

  spawn(parts: readonly (Prefab | ComponentValue)[]): Entity {
    const prefab = isPrefab(parts[0]) ? parts[0] : undefined;
    const values = (prefab ? withPrefab(prefab, parts) : parts) as readonly ComponentValue[];
    if (!prefab?.dependencies.length && this.reservePlain(values)) return this.spawnPlain(prefab, values);
    const stores = this.prepare(0, values);
    const slot = this.entities.reserve();
    for (let i = 0; i < stores.length; i++) stores[i]?.reserve(slot);
    if (prefab) this.assets.intern(prefab);
    const entity = this.entities.handle(this.entities.create());
    this.commit(entity, stores, values, true);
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
    const stores = this.prepare(entity, values);
    const slot = slotOf(entity);
    let errors: FirstError | undefined;
    for (const store of stores) store?.reserve(slot);
    for (const store of stores) {
      if (!store?.hooksOf(slot).length || store.rowOf(entity) < 0 || this.isLeaving(entity, store)) continue;
      this.announceRemoval(entity, store, 'replaced', (errors ??= new FirstError()));
      this.leaving.pop();
    }
    if (this.entities.isAlive(entity)) {
      // A hook may have used up the room.
      if (errors) for (const store of stores) store?.reserve(slot);
      this.commit(entity, stores, values, false);
    }
    this.report(errors);
  }

  remove(entity: Entity, type: ComponentType): void {
    const store = this.stores.of(type);
    this.needAlive(entity, 'remove from');
    const slot = slotOf(entity);
    if (store.rowOfSlot(slot) < 0) return;
    if (store.hooksOf(slot).length === 0) return store.drop(slot);
    if (this.isLeaving(entity, store)) return;
    const errors = new FirstError();
    this.announceRemoval(entity, store, 'removed', errors);
    this.leaving.pop();
    if (store.rowOf(entity) >= 0) store.drop(slot);
    this.report(errors);
  }

  destroy(entity: Entity): void {
    if (!this.entities.isAlive(entity) || (this.dying.length > 0 && this.dying.includes(entity))) return;
    const slot = slotOf(entity);
    this.entities.reserveFree(this.entities.freeCount + this.dying.length + 1);
    const errors = this.isHooked(slot) ? this.announceDeath(entity) : undefined;
    const { masks } = this.entities;
    for (let word = 0; word < masks.length; word++) {
      const mask = masks[word];
      for (let bits = mask[slot]; bits !== 0; bits &= bits - 1) {
        const store = this.storeAt(word, bits);
        const row = store.rowOfSlot(slot);
        if (row < 0) continue;
        if (row < store.grouped) store.group!.expel(slot, row);
        else store.evict(slot, row, row);
      }
      mask[slot] = 0;
    }
    this.entities.release(slot);
    this.report(errors);
  }

  set(entity: Entity, type: ComponentType, values: unknown): void {
    const store = this.stores.of(type);
    this.needAlive(entity, 'set a field of');
    const row = store.rowOfSlot(slotOf(entity));
    if (row < 0) fail('MISSING_COMPONENT', `Entity ${entity} has no ${type.name} to set. Use add.`);
    const cells = store.read(row);
    const before = !store.isBare(row) ? valuesOf(type, cells) : undefined;
    fillCells(type, cells, values);
    validateCells(type, cells);
    this.checkCells(entity, store, cells);
    store.write(row, this.internAssets(type, cells));
    if (!before) return;
    const errors = new FirstError();
    this.runHooks(entity, store, errors, (hooks) =>
      hooks.onSet?.(this.world, entity, before, values as object),
    );
    this.report(errors);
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
    for (let i = 0; i < values.length; i++) {
      const { group } = plain[i];
      plain[i].append(slot, values[i].cells);
      if (group && ++group.arrivals === group.stores.length) group.admitLast();
    }
    for (let i = 0; i < values.length; i++) if (plain[i].group) plain[i].group!.arrivals = 0;
    return this.entities.handle(slot);
  }

  private report(errors: FirstError | undefined): void {
    if (!this.deferred) errors?.rethrow();
  }

  private needAlive(entity: Entity, action: string): void {
    if (this.entities.isAlive(entity)) return;
    fail(
      'DEAD_ENTITY',
      `Cannot ${action} entity ${describeValue(entity)}: it is not alive. Ask isAlive first.`,
    );
  }

  /** The store for each value, or `undefined` for one that a later value of the same component replaces. */
  private prepare(entity: Entity, values: readonly ComponentValue[]): (Store | undefined)[] {
    const stores = new Array<Store | undefined>(values.length);
    for (let i = values.length - 1; i >= 0; i--) {
      checkValue(values[i]);
      let store: Store | undefined = this.stores.forWriting(values[i].component);
      for (let later = i + 1; later < values.length; later++) if (stores[later] === store) store = undefined;
      if (store) this.checkCells(entity, store, values[i].cells);
      stores[i] = store;
    }
    return stores;
  }

  private checkCells(entity: Entity, store: Store, cells: readonly unknown[]): void {
    const { type } = store;
    const hooks = store.hooksOf(slotOf(entity));
    const { assets } = type.layout;
    for (let i = 0; i < assets.length; i++) {
      if (cells[assets[i].index]) this.assets.check(cells[assets[i].index] as Asset);
    }
    for (let i = 0; i < hooks.length; i++) hooks[i].check?.(this.world, entity, valuesOf(type, cells));
  }

  private internAssets({ layout }: ComponentType, cells: readonly unknown[]): readonly unknown[] {
    if (layout.assets.length === 0) return cells;
    const own = cells.slice();
    for (const { index } of layout.assets) own[index] &&= this.assets.intern(own[index] as Asset);
    return own;
  }

  /** Every component is in place before the first hook runs. */
  private commit(
    entity: Entity,
    stores: readonly (Store | undefined)[],
    values: readonly ComponentValue[],
    isNew: boolean,
  ): void {
    let hooked = false;
    for (let i = 0; i < stores.length; i++) {
      const store = stores[i];
      if (!store) continue;
      store.put(slotOf(entity), this.internAssets(store.type, values[i].cells));
    }
    for (let i = 0; i < stores.length; i++) hooked ||= !!stores[i]?.hooksOf(slotOf(entity)).length;
    if (!hooked) return;
    const errors = new FirstError();
    for (const store of stores) {
      const limit =
        store && this.runHooks(entity, store, errors, (hooks) => hooks.onAdd?.(this.world, entity));
      if (limit) this.undo(entity, stores, isNew, limit);
    }
    this.report(errors);
  }

  /** Takes back components that their hooks had no memory to set up, since systems count on that having been done. */
  private undo(
    entity: Entity,
    stores: readonly (Store | undefined)[],
    isNew: boolean,
    cause: KinemaError,
  ): never {
    const { deferred } = this;
    this.deferred = new FirstError();
    try {
      for (const store of stores)
        if (store?.hooks.length && this.entities.isAlive(entity)) this.remove(entity, store.type);
      if (isNew) this.destroy(entity);
    } finally {
      this.deferred = deferred;
    }
    throw cause;
  }

  private isLeaving(entity: Entity, store: Store): boolean {
    for (const each of this.leaving) if (each.entity === entity && each.store === store) return true;
    return false;
  }

  /** Leaves an entry on `leaving`, for the caller to take off. */
  private announceRemoval(entity: Entity, store: Store, cause: RemovalCause, errors: FirstError): void {
    this.leaving.push({ entity, store });
    this.runHooks(entity, store, errors, (hooks) => hooks.onRemove?.(this.world, entity, cause));
  }

  /**
   * A hook's own changes finish too, whatever their hooks throw: the first error comes out of the outermost call.
   * Returns the error of a hook that ran into a limit, such as of memory.
   */
  private runHooks(
    entity: Entity,
    store: Store,
    errors: FirstError,
    call: (hooks: ComponentHooks) => void,
  ): KinemaError | undefined {
    const { deferred } = this;
    const sink = (this.deferred ??= errors);
    let limit: KinemaError | undefined;
    this.hooking++;
    for (const hooks of store.hooksOf(slotOf(entity))) {
      try {
        if (store.rowOf(entity) >= 0) call(hooks);
      } catch (error) {
        sink.keep(error);
        if (error instanceof KinemaError && error.code === 'LIMIT_EXCEEDED') limit = error;
      }
    }
    this.hooking--;
    this.deferred = deferred;
    return limit;
  }

  /** Runs the remove hooks while the entity is still whole, and those of any component that they add. */
  private announceDeath(entity: Entity): FirstError {
    const errors = new FirstError();
    const depth = this.leaving.length;
    this.dying.push(entity);
    for (let store; (store = this.nextToAnnounce(entity));)
      this.announceRemoval(entity, store, 'destroyed', errors);
    this.dying.pop();
    this.leaving.length = depth;
    return errors;
  }

  private isHooked(slot: number): boolean {
    const { masks } = this.entities;
    for (let word = 0; word < masks.length; word++)
      if (masks[word][slot] & this.stores.hooked[word]) return true;
    return false;
  }

  /** The first by name of the entity's components whose hooks have yet to run. */
  private nextToAnnounce(entity: Entity): Store | undefined {
    const { masks } = this.entities;
    let first: Store | undefined;
    for (let word = 0; word < masks.length; word++) {
      for (let bits = masks[word][slotOf(entity)] & this.stores.hooked[word]; bits !== 0; bits &= bits - 1) {
        const store = this.storeAt(word, bits);
        if (store.hooksOf(slotOf(entity)).length === 0 || (first && first.name < store.name)) continue;
        if (!this.isLeaving(entity, store)) first = store;
      }
    }
    return first;
  }

  /** The store of the lowest bit that is set. */
  private storeAt(word: number, bits: number): Store {
    return this.stores.byBit[word * 32 + 31 - Math.clz32(bits & -bits)];
  }
}

function withPrefab(prefab: Prefab, parts: readonly unknown[]): readonly unknown[] {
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
