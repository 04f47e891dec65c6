import { isPrefab, type Prefab } from '../assets/prefab';
import type { AssetRegistry } from '../assets/registry';
import { cellsAt, checkColumns, checkEach, isColumns, type ColumnsValue } from '../components/columns';
import type { ComponentType, ComponentValue } from '../components/component';
import { checkArgument, u32 } from '../components/field';
import { describeValue, fail, type FirstError } from '../errors';
import { appendRows, evictRows, MOST_EVICTED } from '../storage/bulk';
import { slotOf, type Entity } from '../entity';
import type { Store } from '../storage/store';
import type { Stores } from '../storage/stores';
import { withPrefab, type Edits } from './edits';

/** Called for each entity of a `spawnMany`, after its hooks and before the next is spawned. */
export type EachSpawned = (entity: Entity, index: number) => void;

/** Fewer rows than this are quicker written one by one than column by column. */
const FEWEST_IN_BULK = 8;

const counts = u32();
// Working space. No hook runs while it is in use.
const slots = new Int32Array(MOST_EVICTED);
const touched: number[] = [];

/** Spawning and destroying many entities at once. Each ends in the state that single calls would. */
export class Batches {
  constructor(
    private readonly edits: Edits,
    private readonly stores: Stores,
    private readonly assets: AssetRegistry,
  ) {}

  spawn(prefab: Prefab, count: number, parts: unknown[]): Float64Array {
    if (!isPrefab(prefab))
      fail(
        'INVALID_VALUE',
        `spawnMany takes a prefab first (got ${describeValue(prefab)}). Use definePrefab.`,
      );
    prefab = this.assets.current(prefab);
    if (count !== count >>> 0) checkArgument('The count', counts, count);
    this.stores.entities.needRoom(count);
    const each = isCallback(parts.at(-1)) ? (parts.pop() as EachSpawned) : undefined;
    const values = withPrefab(prefab, [prefab, ...parts]).slice() as ComponentValue[];
    for (let i = 0; i < values.length; i++) {
      const given = values[i];
      if (isCallback(given)) fail('INVALID_VALUE', "spawnMany's function must be its last argument.");
      if (!given?.component && !(given as unknown as ComponentType)?.layout)
        fail(
          'INVALID_VALUE',
          `After the count, spawnMany takes components, tags and columnsOf(…) (got ${describeValue(given)}).`,
        );
      if (!isColumns(given)) continue;
      if (values.some((other, k) => k !== i && other?.component?.name === given.component.name))
        fail(
          'INVALID_VALUE',
          `spawnMany was given ${given.component.name} twice. Put all its fields in one columnsOf.`,
        );
      const base = prefab.values.find(({ component }) => component.name === given.component.name);
      values[i] = checkColumns(given, count, base);
    }
    const stores = this.edits.storesFor(values);
    const inBulk = !each && count >= FEWEST_IN_BULK && stores.every((store) => !store || store.takesBulk);
    for (let k = 0; k < values.length; k++) if (stores[k]) this.check(stores[k]!, values[k], count, inBulk);
    const spawned = new Float64Array(count);
    if (count === 0) return spawned;
    this.reserve(stores, count);
    this.assets.intern(prefab);
    for (let k = 0; k < values.length; k++) if (stores[k]) values[k] = this.intern(values[k]);
    if (inBulk) this.spawnInBulk(stores, values, spawned);
    else this.spawnInTurn(stores, values, spawned, each);
    return spawned;
  }

  destroy(given: Iterable<Entity>): void {
    if (typeof given?.[Symbol.iterator] !== 'function' || typeof given === 'string')
      fail('INVALID_VALUE', `destroyMany takes a list or a view of entities (got ${describeValue(given)}).`);
    const { edits, stores } = this;
    const { entities } = stores;
    // A copy, since the list may be a view or a raw column, or be changed by a hook.
    const doomed = ArrayBuffer.isView(given) ? new Float64Array(given as Float64Array) : Array.from(given);
    const odd = Array.isArray(doomed) ? doomed.findIndex((entity) => typeof entity !== 'number') : -1;
    if (odd >= 0)
      fail(
        'INVALID_VALUE',
        `destroyMany takes entities (got ${describeValue(doomed[odd])} at index ${odd}).`,
      );
    entities.reserveFree(
      entities.freeCount + edits.hooks.dying.length + Math.min(doomed.length, entities.count),
    );
    const singly = doomed.length < FEWEST_IN_BULK || stores.openLoops > 0 || edits.hooks.dying.length > 0;
    let errors: FirstError | undefined;
    for (let at = 0; at < doomed.length; at++) {
      if (!singly) at = this.destroyUnheard(doomed, at);
      if (at < doomed.length) errors = edits.end(doomed[at], errors);
    }
    edits.hooks.report(errors);
  }

  /** Destroys entities from an index on, up to the first whose death a hook may hear of, and returns that one's index. */
  private destroyUnheard(doomed: ArrayLike<Entity>, at: number): number {
    const { stores } = this;
    const { entities } = stores;
    const { hooks } = this.edits;
    for (let count = MOST_EVICTED; count === MOST_EVICTED;) {
      for (count = 0; at < doomed.length && count < MOST_EVICTED; at++) {
        if (!entities.isAlive(doomed[at])) continue;
        const slot = slotOf(doomed[at]);
        if (hooks.mayHearDeath(slot)) break;
        entities.reserveFree(entities.freeCount + 1);
        entities.release((slots[count++] = slot));
      }
      const { masks } = entities;
      for (let word = 0; word < masks.length; word++) {
        const mask = masks[word];
        let bits = 0;
        for (let i = 0; i < count; i++) {
          bits |= mask[slots[i]];
          mask[slots[i]] = 0;
        }
        touched[word] = bits;
      }
      const stamp = ++entities.version;
      for (let word = 0; word < masks.length; word++) {
        for (let bits = touched[word]; bits !== 0; bits &= bits - 1)
          evictRows(stores.atBit(word, bits), slots, count, stamp);
      }
    }
    return at;
  }

  private check(store: Store, value: ComponentValue, count: number, inBulk: boolean): void {
    const { lists } = value as ColumnsValue;
    if (!lists) return this.edits.checkCells(0, store, value.cells);
    for (const list of lists) {
      // Making room can move a raw column, and a hook or a callback could change any list.
      if (!inBulk || (list.cells as Float64Array).buffer === this.stores.heap.buffer)
        list.cells = Array.prototype.slice.call(list.cells, 0, count);
    }
    if (!store.checksAdd && store.type.layout.assets.length === 0) return;
    checkEach(value as ColumnsValue, count, (cells) => this.edits.checkCells(0, store, cells));
  }

  private reserve(stores: readonly (Store | undefined)[], count: number): void {
    const { entities } = this.stores;
    entities.reserveSlots(entities.end + Math.max(count - entities.freeCount, 0));
    for (const store of stores) {
      if (!store) continue;
      store.reserveRows(store.size + count);
      for (let i = 0; i < count; i++) store.sparse.reserve(entities.upcoming(i), entities.hint);
    }
  }

  private intern(value: ComponentValue): ComponentValue {
    const { component, cells, lists } = value as ColumnsValue;
    if (component.layout.assets.length === 0) return value;
    for (const list of lists ?? []) {
      if (component.layout.assets.some(({ index }) => index === list.index))
        list.cells = Array.from(list.cells, (cell) => cell && this.assets.intern(cell as Prefab));
    }
    return { component, cells: this.edits.internAssets(component, cells), lists } as ColumnsValue;
  }

  private spawnInBulk(
    stores: readonly (Store | undefined)[],
    values: ComponentValue[],
    spawned: Float64Array,
  ): void {
    const { entities } = this.stores;
    for (let i = 0; i < spawned.length; i++) spawned[i] = entities.handle(entities.create());
    const joins = stores.map((store) => !!store?.group?.stores.every((other) => stores.includes(other)));
    stores.forEach((store, k) => store && appendRows(store, spawned, values[k], joins[k]));
    const groups = new Set(stores.map((store, k) => (joins[k] ? store!.group : undefined)));
    for (const group of groups) if (group) group.size += spawned.length;
  }

  private spawnInTurn(
    stores: readonly (Store | undefined)[],
    values: readonly ComponentValue[],
    spawned: Float64Array,
    each: EachSpawned | undefined,
  ): void {
    const { edits } = this;
    const { entities } = this.stores;
    const cells = values.map((value) => value.cells);
    let errors: FirstError | undefined;
    for (let i = 0; i < spawned.length; i++) {
      for (let k = 0; k < values.length; k++) {
        const store = stores[k];
        if ((values[k] as ColumnsValue).lists) cellsAt(values[k] as ColumnsValue, i);
        // What a hook checks, such as that a parent is alive, may have changed with the entities before this one.
        if (i > 0 && store?.checksAdd) edits.checkCells(0, store, cells[k]);
      }
      const slot = entities.reserve();
      for (let k = 0; k < stores.length; k++) stores[k]?.reserve(slot);
      const entity = (spawned[i] = edits.create(stores, cells));
      errors = edits.announce(entity, stores, true, errors);
      each?.(entity, i);
    }
    edits.hooks.report(errors);
  }
}

/** A component that is passed bare by mistake is a function too. */
const isCallback = (value: unknown): boolean => typeof value === 'function' && !('layout' in value);
