import type { Asset } from '../assets/asset';
import { type Column, type ComponentType, signatureOf, storedWith } from '../components/component';
import { encode, F32, isPublic } from '../components/field';
import { Hash } from '../hash';
import { byName, exactJson } from '../json';
import { optionsText } from '../plugins/resolve';
import type { State } from '../state';
import type { Store } from '../storage/store';
import { keepWith } from './bulky';
import { pack, type Section, type SnapshotOptions } from './container';
import { SIMULATION_VERSION, SNAPSHOT, type Header, type SavedComponent, type SavedField } from './format';
import { beginPacking, packCells, packLists } from './packing';

/** A component's rows, and the columns of them that are saved. */
interface Rows {
  store: Store;
  columns: readonly Column[];
}

function isInUse({ size, data, type }: Store, { index, storage }: Column): boolean {
  const [column, given] = [data[index], type.layout.defaults[index]];
  const initial = storage === F32 ? Math.fround(given as number) : given;
  for (let row = 0; row < size; row++) if (!Object.is(column[row], initial)) return true;
  return false;
}

const rowsOf = (store: Store): Rows => ({
  store,
  columns: storedWith(store.type.layout, (column) => isInUse(store, column)),
});

function describeField({ name, field }: Column): SavedField {
  const { type, optional, choices, kind, later } = field;
  const initial = Object.is(encode(field, field.initial), 0) ? undefined : field.initial;
  return { name, type, optional, choices, kind, later, initial, hidden: isPublic(field) ? undefined : true };
}

/** A `SavedComponent` as JSON. All but the count is written once, since a rollback saves at every tick. */
function describe({ store: { type, size }, columns: saving }: Rows): string {
  const { layout, name } = type;
  const usual = saving === layout.stored;
  let description = usual ? layout.description : undefined;
  if (!description) {
    const { version = 1, plugin, columns } = layout;
    const fields = saving.map(describeField);
    const cached = columns.filter(({ field }) => field.access === 'cached' && !plugin).map(describeField);
    const saved = { name, version, plugin, fields, cached: cached.length > 0 ? cached : undefined };
    description = exactJson(saved satisfies Omit<SavedComponent, 'count'>, name);
    if (usual) layout.description = description;
  }
  return `{"count":${size},${description.slice(1)}`;
}

/** What a snapshot and a checksum have in common. Nothing in it depends on the order of `use` or `register`. */
interface Captured {
  common: Omit<Header, 'simulation' | 'plugins' | 'components' | 'resources' | 'assets'>;
  assets: Asset[];
  components: Rows[];
  sections: Section[];
}

function capture(state: State): Captured {
  const { entities, stores } = state;
  const assets = [...state.assets.inUse().values()];
  const assetNumbers = new Map<string, number>();
  const types = new Map<string, ComponentType>();
  for (const { id, components } of assets) {
    assetNumbers.set(id, assetNumbers.size + 1);
    for (const type of components) types.set(type.name, type);
  }
  const texts = new Map<string, number>();
  const textNumber = (text: string): number => texts.get(text) ?? texts.set(text, texts.size + 1).size;
  const numberOf = (cell: unknown): number =>
    typeof cell === 'string' ? textNumber(cell) : assetNumbers.get((cell as Asset).id)!;
  for (const { type, size } of stores.sorted)
    if (size > 0 && type.kind !== 'attachment') types.set(type.name, type);

  beginPacking();
  const sections: Section[] = [
    entities.generations.subarray(0, entities.end),
    entities.free.subarray(0, entities.freeCount),
  ];
  const components = [...types.values()].sort(byName).map((type) => rowsOf(stores.of(type)));
  for (const { store, columns } of components) {
    const { size, slots, data } = store;
    sections.push(slots.subarray(0, size));
    for (const { index, field } of columns) {
      const column = data[index];
      if (!Array.isArray(column)) sections.push(column.subarray(0, size));
      else if (field.type === 'list') sections.push(...packLists(column as number[][]));
      else sections.push(packCells(column, numberOf));
    }
  }
  const tables = state.tables.save();
  sections.push(...tables.map(({ values }) => values));

  const common = {
    seed: state.seed,
    tick: state.tick,
    time: state.time,
    entities: entities.count,
    slots: entities.end,
    freeSlots: entities.freeCount,
    texts: [...texts.keys()],
    random: [...state.streams.values()]
      .filter((stream) => stream.used)
      .sort(byName)
      .map(({ name, state }) => ({ name, state: [...state] })),
    ...(tables.length > 0 && { tables: tables.map(({ name, values }) => ({ name, length: values.length })) }),
  };
  return { common, assets, components, sections };
}

const wordsOf = (section: Section): Int32Array =>
  new Int32Array(section.buffer, section.byteOffset, section.byteLength / 4);

/**
 * It covers values alone, and no version, plugin or default. So a replay shows where a changed game really parts from
 * the recorded one, and a peer may have plugins that only draw.
 */
function toHash(state: State): { hash: Hash; sections: Section[] } {
  const { common, assets, components, sections } = capture(state);
  const header = [
    common,
    assets.map(({ id }) => id),
    state.resources.changed(),
    components.map(({ store: { name, size, type }, columns }) => [
      name,
      size,
      columns === type.layout.stored ? type.layout.signature : signatureOf(columns),
    ]),
  ];
  return { hash: new Hash().text(exactJson(header, 'The world')), sections };
}

export function checksumOf(state: State): string {
  const { hash, sections } = toHash(state);
  for (const section of sections) hash.words(wordsOf(section));
  return hash.hex();
}

/** Copies the values now, and hashes them when it is first asked. */
export function laterChecksumOf(state: State): () => string {
  const { hash, sections } = toHash(state);
  const words = new Int32Array(sections.reduce((sum, { byteLength }) => sum + byteLength / 4, 0));
  sections.reduce((at, section) => (words.set(wordsOf(section), at), at + section.byteLength / 4), 0);
  let checksum: string | undefined;
  return () => (checksum ??= hash.words(words).hex());
}

export function save(state: State, options?: SnapshotOptions): Uint8Array<ArrayBuffer> {
  const { common, assets, components, sections } = capture(state);
  const isLean = options?.integrity === false && assets.some(({ isBulky }) => isBulky);
  const header: Omit<Header, 'resources' | 'components'> = {
    simulation: SIMULATION_VERSION,
    ...common,
    plugins: state.plugins.list.map((plugin) => ({
      name: plugin.name,
      options: optionsText(plugin),
      version: plugin.version === 1 ? undefined : plugin.version,
    })),
    assets: assets.map(({ id, kind, name, json, isBulky }) => ({
      id,
      kind,
      name,
      json: isLean && isBulky ? undefined : json,
    })),
  };
  const resources = state.resources.save().map((each) => exactJson(each, `Resource "${each.name}"`));
  const rest = `"resources":[${resources.join()}],"components":[${components.map(describe).join()}]}`;
  const bytes = pack(SNAPSHOT, `${exactJson(header, 'The world').slice(0, -1)},${rest}`, sections, options);
  if (isLean) keepWith(bytes, assets);
  return bytes;
}
