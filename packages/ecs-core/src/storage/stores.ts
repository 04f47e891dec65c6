import type { ComponentType } from '../components/component';
import { describeValue, fail } from '../errors';
import { byName } from '../json';
import type { Entities } from './entities';
import type { Heap } from './heap';
import { Store } from './store';

/** Finds a component's store by its name, and makes one at first need. */
export class Stores {
  readonly named = new Map<string, Store>();
  /** By name, which is the order of everything that must not depend on the order of first use. */
  sorted: Store[] = [];
  readonly byBit: Store[] = [];
  /** Definitions that a snapshot stood in for, until the game shows its own. */
  readonly standIns = new WeakSet<ComponentType>();
  private readonly checked = new Map<ComponentType, Store>();

  constructor(
    readonly heap: Heap,
    readonly entities: Entities,
    private readonly hasPlugin: (name: string) => boolean,
  ) {}

  of(type: ComponentType): Store {
    return this.checked.get(type) ?? this.bind(type);
  }

  /** The store of a component that is about to be added. */
  forWriting(type: ComponentType): Store {
    const store = this.of(type);
    if (!store.writable) {
      if (type.layout.plugin) this.needPlugin(type.layout.plugin, type.name);
      store.writable = true;
    }
    return store;
  }

  needPlugin(plugin: string, who: string): void {
    if (this.hasPlugin(plugin)) return;
    fail('MISSING_PLUGIN', `${who} needs the plugin "${plugin}". Install it with world.use(…) first.`);
  }

  /** Throws unless the definition is one, and agrees with the one of the same name. */
  check(type: ComponentType, known: ComponentType | undefined = this.named.get(type?.name)?.type): void {
    if (!type?.layout) fail('INVALID_VALUE', `Expected a component (got ${describeValue(type)}).`);
    const [was, is] = [known?.layout, type.layout];
    if (!was || (was.signature === is.signature && was.columns.length === is.columns.length)) return;
    const advice = this.standIns.has(known!) ? 'List it in a plugin before restoring' : 'Rename one';
    fail('COMPONENT_CONFLICT', `"${type.name}" is both ${was.signature} and ${is.signature}. ${advice}.`);
  }

  private bind(type: ComponentType): Store {
    this.check(type);
    let store = this.named.get(type.name);
    if (!store) {
      store = new Store(type, this.heap, this.entities, (owner) => this.takeBit(owner));
      this.named.set(type.name, store);
      this.sorted = [...this.sorted, store].sort(byName);
    } else if (this.standIns.has(store.type)) {
      store.type = type;
    }
    this.checked.set(type, store);
    return store;
  }

  private takeBit(store: Store): number {
    const { masks, generations } = this.entities;
    masks[this.byBit.length >> 5] ??= new Int32Array(generations.length);
    return this.byBit.push(store) - 1;
  }
}
