import { signatureOf, type ComponentType, type Layout } from '../components/component';
import { describeValue, fail } from '../errors';
import { byName } from '../json';
import type { Entities } from './entities';
import type { Heap } from './heap';
import { Store } from './store';

const RECENT = 128;

/** Equal for two definitions that can share one store: cached columns count, and so does what the values mean. */
const shapeOf = ({ columns, signature, version = 1 }: Layout): string =>
  (signature === 'attachment' ? signature : signatureOf(columns)) +
  (version > 1 ? ` version ${version}` : '');

export const conflictOf = (was: ComponentType, is: ComponentType): string =>
  `"${is.name}" is both ${shapeOf(was.layout)} and ${shapeOf(is.layout)}`;

/** Finds a component's store by its name, and makes one at first need. */
export class Stores {
  readonly named = new Map<string, Store>();
  /** By name, which is the order of everything that must not depend on the order of first use. */
  sorted: Store[] = [];
  readonly byBit: Store[] = [];
  /** By word of the entities' masks: the bits of the stores that have hooks. */
  hooked: number[] = [];
  /** Likewise, those without one of which no remove hook hears of an entity's death. */
  mourned: number[] = [];
  /** How many `each` loops are under way. */
  openLoops = 0;
  /** Definitions that a snapshot stood in for, until the game shows its own. */
  readonly standIns = new WeakSet<ComponentType>();
  private readonly checked = new Map<ComponentType, Store>();
  /** In front of that map, by a layout's key: nearly every call on a world begins with this look-up. */
  private readonly recentTypes = new Array<object>(RECENT).fill(this);
  private readonly recentStores = new Array<Store>(RECENT);

  constructor(
    readonly heap: Heap,
    readonly entities: Entities,
    private readonly hasPlugin: (name: string) => boolean,
    /** Gives a definition the rows of a stand-in that has another shape. */
    private readonly supersede: (standIn: Store, type: ComponentType) => Store,
  ) {}

  of(type: ComponentType): Store {
    const at = (type?.layout?.key ?? 0) & (RECENT - 1);
    return this.recentTypes[at] === type ? this.recentStores[at] : this.find(type, at);
  }

  /** The store of the lowest bit that is set in a word of an entity's mask. */
  atBit(word: number, bits: number): Store {
    return this.byBit[word * 32 + 31 - Math.clz32(bits & -bits)];
  }

  /** The store of a component that is about to be added. */
  forWriting(type: ComponentType): Store {
    const store = this.of(type);
    if (!store.writable) {
      if (type.layout.plugin) this.needPlugin(type.layout.plugin, type.name);
      store.writable = true;
      this.review();
    }
    return store;
  }

  /** Works out what the fast paths go by. Call it when a store's hooks have changed. */
  review(): void {
    this.hooked = this.entities.masks.map(() => 0);
    this.mourned = [...this.hooked];
    const mark = (words: number[], { bit }: Store): void => void (bit >= 0 && (words[bit >> 5] |= 1 << bit));
    for (const store of this.sorted) {
      const all = [...store.hooks, ...store.gated.map(({ hooks }) => hooks)];
      const heard = all.some(({ only, check, onAdd }) => !only || check || onAdd);
      store.unheard = all.length === 0 && !store.written;
      store.checksAdd = all.some(({ check }) => check);
      store.hearsSet = all.some(({ check, onSet }) => check ?? onSet);
      store.hearsAdd = all.some(({ onAdd }) => onAdd);
      store.plain = store.writable && store.type.layout.assets.length === 0 && !heard;
      if (all.length > 0) mark(this.hooked, store);
      if (store.hooks.some(({ onRemove }) => onRemove)) mark(this.mourned, store);
      for (const { gate, hooks } of store.gated) if (hooks.onRemove) mark(this.mourned, gate);
    }
  }

  needPlugin(plugin: string, who: string): void {
    if (this.hasPlugin(plugin)) return;
    fail('MISSING_PLUGIN', `${who} needs the plugin "${plugin}". Install it with world.use(…) first.`);
  }

  /** Throws unless the definition is one, and agrees with the one of the same name. */
  check(type: ComponentType, known: ComponentType | undefined = this.named.get(type?.name)?.type): void {
    if (!type?.layout) fail('INVALID_VALUE', `Expected a component (got ${describeValue(type)}).`);
    if (
      !known ||
      known === type ||
      this.standIns.has(known) ||
      shapeOf(known.layout) === shapeOf(type.layout)
    )
      return;
    fail('COMPONENT_CONFLICT', `${conflictOf(known, type)}. Rename one.`);
  }

  /** A store that no look-up finds yet. */
  create(type: ComponentType): Store {
    return new Store(type, this.heap, this.entities, (owner) => this.takeBit(owner));
  }

  /** Puts a store in the place of the stand-in of its name, and empties that. */
  replace(store: Store): void {
    const old = this.named.get(store.name)!;
    while (old.size > 0) old.drop(old.slots[old.size - 1]);
    this.named.set(store.name, store);
    this.sorted = this.sorted.map((each) => (each === old ? store : each));
    for (const [type, each] of this.checked) if (each === old) this.checked.delete(type);
    this.recentTypes.fill(this);
  }

  private find(type: ComponentType, at: number): Store {
    const store = this.checked.get(type) ?? this.bind(type);
    this.recentTypes[at] = type;
    return (this.recentStores[at] = store);
  }

  private bind(type: ComponentType): Store {
    this.check(type);
    let store = this.named.get(type.name);
    if (!store) {
      store = this.create(type);
      this.named.set(type.name, store);
      this.sorted = [...this.sorted, store].sort(byName);
    } else if (this.standIns.has(store.type)) {
      if (shapeOf(store.type.layout) === shapeOf(type.layout)) store.type = type;
      else store = this.supersede(store, type);
    }
    this.checked.set(type, store);
    return store;
  }

  private takeBit(store: Store): void {
    const { masks, generations } = this.entities;
    masks[this.byBit.length >> 5] ??= new Int32Array(generations.length);
    store.bit = this.byBit.push(store) - 1;
    this.review();
  }
}
