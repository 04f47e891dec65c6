import type { Asset } from '../assets/asset';
import type { Column, ComponentType } from '../components/component';
import { isPublic } from '../components/field';
import { Hash } from '../hash';
import { byName, exactJson } from '../json';
import { optionsText } from '../plugins/resolve';
import type { State } from '../state';
import {
  FORMAT_VERSION,
  MAGIC,
  padded,
  PREFIX_BYTES,
  sealOf,
  SIMULATION_VERSION,
  type Header,
  type SavedComponent,
} from './format';

type Section = Float32Array | Float64Array | Int32Array | Uint32Array;

const storedColumns = (type: ComponentType): Column[] =>
  type.layout.columns.filter(({ field }) => field.access !== 'cached');

function describe(type: ComponentType, count: number): SavedComponent {
  const fields = storedColumns(type).map(({ name, field }) => {
    const { type, optional, choices, kind } = field;
    const initial = [Infinity, -Infinity].find((infinity) => infinity === field.initial);
    return { name, type, optional, choices, kind, initial, hidden: isPublic(field) ? undefined : true };
  });
  return { name: type.name, version: type.layout.version ?? 1, plugin: type.layout.plugin, count, fields };
}

function packLists(lists: readonly number[][]): Section[] {
  const lengths = Int32Array.from(lists, (list) => list.length);
  const numbers = new Float64Array(lengths.reduce((sum, length) => sum + length, 0));
  let at = 0;
  for (const list of lists) for (let i = 0; i < list.length; i++) numbers[at++] = list[i];
  return [lengths, numbers];
}

/** The state as a header and the arrays that follow it. Nothing in it depends on the order of `use` or `register`. */
function capture(state: State): { header: string; sections: Section[] } {
  const { entities, stores } = state;
  const assets = [...state.assets.inUse().values()];
  const assetNumbers = new Map(assets.map(({ id }, i) => [id, i + 1]));
  const texts = new Map<string, number>();
  const textNumber = (text: string): number => texts.get(text) ?? texts.set(text, texts.size + 1).size;
  const types = new Map(assets.flatMap((asset) => asset.components).map((type) => [type.name, type]));
  for (const { type, size } of stores.sorted)
    if (size > 0 && type.kind !== 'attachment') types.set(type.name, type);

  const sections: Section[] = [
    entities.generations.subarray(0, entities.end),
    entities.free.subarray(0, entities.freeCount),
  ];
  const components = [...types.values()].sort(byName).map((type) => {
    const { size, slots, data } = stores.of(type);
    sections.push(slots.subarray(0, size));
    for (const { index, field } of storedColumns(type)) {
      const column = data[index];
      if (!Array.isArray(column)) sections.push(column.subarray(0, size));
      else if (field.type === 'list') sections.push(...packLists(column as number[][]));
      else {
        const numberOf = (cell: unknown): number =>
          cell === undefined
            ? 0
            : typeof cell === 'string'
              ? textNumber(cell)
              : assetNumbers.get((cell as Asset).id)!;
        sections.push(Int32Array.from(column, numberOf));
      }
    }
    return describe(type, size);
  });

  const header: Header = {
    simulation: SIMULATION_VERSION,
    seed: state.seed,
    tick: state.tick,
    time: state.time,
    slots: entities.end,
    freeSlots: entities.freeCount,
    plugins: state.plugins.list.map((plugin) => ({ name: plugin.name, options: optionsText(plugin) })),
    components,
    assets: assets.map(({ id, kind, name, json }) => ({ id, kind, name, json })),
    texts: [...texts.keys()],
    resources: state.resources.save(),
    random: [...state.streams.values()]
      .filter((stream) => stream.used)
      .sort(byName)
      .map(({ name, state }) => ({ name, state: [...state] })),
  };
  return { header: exactJson(header, 'The world'), sections };
}

const wordsOf = (section: Section): Int32Array =>
  new Int32Array(section.buffer, section.byteOffset, section.byteLength / 4);

export function checksumOf(state: State): string {
  const { header, sections } = capture(state);
  return sections.reduce((hash, section) => hash.words(wordsOf(section)), new Hash().text(header)).hex();
}

export function save(state: State): Uint8Array {
  const { header, sections } = capture(state);
  const text = new TextEncoder().encode(header);
  let at = PREFIX_BYTES + padded(text.length);
  const bytes = new Uint8Array(sections.reduce((sum, section) => sum + padded(section.byteLength), at));
  const words = new Uint32Array(bytes.buffer);
  bytes.set(text, PREFIX_BYTES);
  for (const section of sections) {
    words.set(wordsOf(section), at / 4);
    at += padded(section.byteLength);
  }
  words.set([MAGIC, FORMAT_VERSION, bytes.length, text.length, ...sealOf(words)]);
  return bytes;
}
