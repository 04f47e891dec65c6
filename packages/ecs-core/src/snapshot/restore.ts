import type { ComponentType } from '../components/component';
import { defineEvent } from '../events';
import type { State } from '../state';
import { slotOf, type Entity } from '../entity';
import type { Store } from '../storage/store';
import { decodeSnapshot } from './decode';
import type { StoredComponent } from './stored-component';
import { describeValue, fail } from '../errors';
import { mentions } from './stand-ins';

/** An attachment that a restore took off its entity. The game should dispose of its object. */
export interface Orphan {
  readonly entity: Entity;
  readonly component: ComponentType;
  readonly object: unknown;
}

/** The options of `world.restore`. */
export interface RestoreOptions {
  /** False trusts the bytes, and skips the checks that read all of them. Default true. */
  integrity?: boolean;
  /** False makes an orphan of every attachment: for a snapshot of another game, whose handles mean other things. Default true. */
  keepAttachments?: boolean;
  /**
   * The names of plugins that the snapshot was saved with and that this world may lack, such as one that only helps to
   * debug. Their components are kept as plain data.
   */
  withoutPlugins?: readonly string[];
}

/** What `world.restore` returns, and `Restored` carries. */
export interface RestoreReport {
  /** The attachments that were not kept. */
  readonly orphans: readonly Orphan[];
  /** The simulation version that the snapshot was saved with. Bits are promised only within one version. */
  readonly simulationVersion: number;
}

/** Delivered at the end of `restore`. */
export const Restored = defineEvent<RestoreReport>('kinema/Restored');

function loadColumns(store: Store, { slots, columns }: Pick<StoredComponent, 'slots' | 'columns'>): void {
  store.data.forEach((target, index) => {
    const source = columns[index];
    if (store.type.layout.columns[index].field.scratch) return;
    if (!source) (target as unknown[]).fill(store.type.layout.defaults[index], 0, slots.length);
    else if (Array.isArray(target)) for (let row = 0; row < slots.length; row++) target[row] = source[row];
    else target.set(source as ArrayLike<number>);
  });
}

export function restore(
  bytes: Uint8Array,
  state: State,
  { integrity = true, keepAttachments = true, withoutPlugins = [] }: RestoreOptions = {},
): RestoreReport {
  if (!Array.isArray(withoutPlugins) || withoutPlugins.some((name) => typeof name !== 'string'))
    fail(
      'INVALID_VALUE',
      `withoutPlugins takes a list of plugins' names, as in [plugin.name] (got ${Array.isArray(withoutPlugins) ? 'one that holds other things' : describeValue(withoutPlugins)}).`,
    );
  const { header, generations, free, components, assets, tables } = decodeSnapshot(
    bytes,
    state,
    integrity,
    withoutPlugins,
  );
  const { entities, stores } = state;

  // Memory can run out, so all of it is taken before the first change.
  entities.reserveSlots(generations.length);
  entities.reserveFree(free.length);
  const renewed: Store[] = [];
  for (const { type, displaces } of components.values()) {
    if (displaces) renewed.push(stores.create(type));
    else stores.of(type);
  }
  const none = { slots: new Int32Array(0), columns: [] };
  const loads = stores.sorted
    .filter((store) => store.size > 0 || components.has(store.name))
    .map((store) => renewed.find(({ name }) => name === store.name) ?? store)
    .map((store) => {
      const content = components.get(store.name) ?? none;
      return { store, content, changed: store.reserveFor(content.slots) };
    });

  const attached = stores.sorted
    .filter((store) => store.type.kind === 'attachment')
    .flatMap((store) =>
      (store.data[0] as unknown[]).map((object, row) => ({
        entity: store.entityAt(row),
        component: store.type,
        object,
      })),
    );
  for (const store of renewed) {
    stores.replace(store);
    state.assets.forget((asset) => mentions(asset, store.name));
  }
  entities.load(generations, free, header.entities);
  for (const { store, content, changed } of loads) {
    store.load(content.slots, changed);
    loadColumns(store, content);
  }
  for (const group of new Set(stores.sorted.map((store) => store.group))) group?.rebuild();
  const orphans: Orphan[] = [];
  for (const each of attached) {
    if (keepAttachments && entities.isAlive(each.entity))
      stores.of(each.component).put(slotOf(each.entity), [each.object]);
    else orphans.push(each);
  }
  for (const asset of assets) state.assets.intern(asset, false);

  state.seed = header.seed;
  state.tick = header.tick;
  state.time = header.time;
  state.tables.load(tables);
  state.resources.load(header.resources);
  for (const stream of state.streams.values()) stream.reseed(header.seed);
  for (const saved of header.random) {
    const stream = state.stream(saved.name);
    stream.state.set(saved.state);
    stream.used = true;
  }
  return { orphans, simulationVersion: header.simulation };
}
