import type { Asset, ReviveContext } from '../assets/asset';
import { isPlainObject } from '../json';
import type { State } from '../state';
import { SLOTS } from '../entity';
import { RETIRED } from '../storage/entities';
import { grow } from '../storage/growth';
import type { SavedTable } from '../tables';
import { keptWith } from './bulky';
import { readTables } from './columns';
import { unpack, type Reader } from './container';
import { refuse, SNAPSHOT, type Header } from './format';
import { checkPlugins } from './plugins';
import { revive } from './revive';
import { mentions } from './stand-ins';
import { StoredComponent } from './stored-component';

/** A snapshot that has passed every check, so that loading it cannot fail half-way. */
export interface Decoded {
  header: Header;
  generations: Int32Array;
  free: Int32Array;
  components: Map<string, StoredComponent>;
  assets: Asset[];
  tables: SavedTable[];
}

function reviveAssets(
  bytes: Uint8Array,
  header: Header,
  components: Map<string, StoredComponent>,
  state: State,
): Asset[] {
  const revived = new Map<string, Asset>();
  const { byId } = state.assets;
  const all = [...components.values()];
  // An id does not cover the versions of components, so equal text may mean other values.
  const migrating = all.some(({ migration }) => migration.isNeeded);
  const displaced = all.filter(({ displaces }) => displaces);
  const known = (id: string): Asset | undefined => {
    const asset = byId.get(id);
    return asset && displaced.some(({ type }) => mentions(asset, type.name)) ? undefined : asset;
  };
  const inner = (id: string): Asset => revived.get(id) ?? refuse('an asset is missing from the snapshot');
  const context: Omit<ReviveContext, 'name'> = {
    plugins: state.plugins.list,
    component: (type) => components.get(type)!.type,
    upgrade: (type, values) => components.get(type)!.migration.upgrade(values),
  };
  return header.assets.map((saved) => {
    const made =
      saved.json === undefined
        ? (known(saved.id) ?? keptWith(bytes, saved))
        : ((migrating ? undefined : known(saved.id)) ?? revive(saved, inner, context));
    const asset = known(made.id) ?? made;
    revived.set(saved.id, asset);
    return asset;
  });
}

/** Checks that every list names each slot at most once, and only slots that it may. */
function checkSlots(
  living: number,
  generations: Int32Array,
  free: Int32Array,
  components: Iterable<StoredComponent>,
): void {
  const lastList = grow(new Int32Array(0), generations.length);
  let list = 0;
  const check = (slots: Int32Array, alive: boolean): void => {
    list++;
    for (let i = 0; i < slots.length; i++) {
      const generation = generations[slots[i]];
      const fits = alive ? generation >= 0 : generation < 0 && generation !== RETIRED;
      if (!fits || lastList[slots[i]] === list) refuse('its entities do not add up');
      lastList[slots[i]] = list;
    }
  };
  let counted = 0;
  for (let slot = 0; slot < generations.length; slot++) if (generations[slot] >= 0) counted++;
  if (counted !== living || generations.length > SLOTS || generations[0] !== RETIRED)
    refuse('its entities do not add up');
  check(free, false);
  for (const { slots } of components) check(slots, true);
}

function checkScalars({ seed, tick, time, random, resources }: Header): void {
  const sound =
    [seed, tick].every(Number.isFinite) &&
    time >= 0 &&
    random.every(
      ({ name, state }) =>
        typeof name === 'string' && state.filter(Number.isInteger).length === 4 && state.length === 4,
    ) &&
    resources.every(
      ({ name, version, initial, value }) =>
        typeof name === 'string' && version >= 1 && [value, JSON.parse(initial)].every(isPlainObject),
    );
  if (!sound) refuse('its header is malformed');
}

export const decodeSnapshot = (
  bytes: Uint8Array,
  state: State,
  integrity: boolean,
  without: readonly string[],
): Decoded =>
  unpack(SNAPSHOT, bytes, integrity, (reader: Reader<Header>) => {
    const { header } = reader;
    checkScalars(header);
    checkPlugins(header, state.plugins.list, without);
    const components = new Map(
      header.components.map((saved) => [saved.name, new StoredComponent(saved, state.stores)]),
    );
    if (components.size < header.components.length) refuse('it lists a component twice');
    const assets = reviveAssets(bytes, header, components, state);
    const generations = reader.take(Int32Array, header.slots);
    const free = reader.take(Int32Array, header.freeSlots);
    for (const component of components.values()) component.read(reader, assets);
    if (integrity) checkSlots(header.entities, generations, free, components.values());
    return { header, generations, free, components, assets, tables: readTables(reader) };
  });
