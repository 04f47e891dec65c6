// A snapshot may hold a component that the game has yet to use. Its rows are kept under a stand-in definition until then.
import type { Asset } from '../assets/asset';
import type { ComponentType } from '../components/component';
import { fail } from '../errors';
import type { State } from '../state';
import type { Store } from '../storage/store';
import { conflictOf } from '../storage/stores';
import { Migration } from './migration';
import { revive } from './revive';
import { describes } from './stored-component';

export const mentions = ({ components }: Asset, name: string): boolean =>
  components.some((type) => type.name === name);

/** Makes the assets that hold values of a component again, with its new definition. They come by their old ids. */
function reviveFor(state: State, type: ComponentType, migration: Migration): Map<string, Asset> {
  const { byId } = state.assets;
  const made = new Map<string, Asset>();
  const remake = (asset: Asset): Asset => {
    if (!mentions(asset, type.name)) return asset;
    if (made.has(asset.id)) return made.get(asset.id)!;
    const next = revive(asset, (id) => remake(asset.dependencies.find((each) => each.id === id)!), {
      plugins: state.plugins.list,
      component: (name) => (name === type.name ? type : asset.components.find((each) => each.name === name)!),
      upgrade: (name, values) => (name === type.name ? migration.upgrade(values) : values),
    });
    return made.set(asset.id, next).get(asset.id)!;
  };
  for (const asset of byId.values()) remake(asset);
  return made;
}

/** Puts the game's definition in a stand-in's place, and migrates its rows and assets. If that throws, nothing has changed. */
export function supersede(state: State, old: Store, type: ComponentType): Store {
  const { stores, assets } = state;
  const { version = 1, columns } = old.type.layout;
  const saved = columns.filter(({ field }) => field.access !== 'cached');
  const migration = new Migration(old.type, type);
  const store = stores.create(type);
  if (type.kind !== 'attachment' && (migration.isNeeded || describes(version, saved, type))) {
    const stored = new Map(saved.map(({ name, index }) => [name, old.data[index]]));
    const rows = Array.from({ length: old.size }, (_, row) => migration.cellsAt(stored, row));
    const successors = reviveFor(state, type, migration);
    store.reserveFor(old.slots.slice(0, old.size));
    rows.forEach((cells, row) => store.put(old.slots[row], cells));
    stores.replace(store);
    assets.succeed(successors);
  } else if (old.size > 0 || [...assets.inUse().values()].some((asset) => mentions(asset, type.name))) {
    const advice = 'The first is from the snapshot that was restored. Give the second a higher version';
    fail('COMPONENT_CONFLICT', `${conflictOf(old.type, type)}. ${advice}.`);
  } else {
    stores.replace(store);
    assets.forget((asset) => mentions(asset, type.name));
  }
  return store;
}
