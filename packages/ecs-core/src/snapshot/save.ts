import type { Asset } from '../assets/asset';
import type { Column, ComponentType } from '../components/component';
import { isPublic } from '../components/field';
import { Hash } from '../hash';
import { byName, exactJson } from '../json';
import { optionsText } from '../plugins/resolve';
import type { State } from '../state';
import { pack, type Section, type SnapshotOptions } from './container';
import { SIMULATION_VERSION, SNAPSHOT, type Header, type SavedComponent } from './format';

const storedColumns = (type: ComponentType): Column[] =>
  type.layout.columns.filter(({ field }) => field.access !== 'cached');

/** A `SavedComponent` as JSON. All but the count is written once, since a rollback saves at every tick. */
function describe(type: ComponentType, count: number): string {
  type.layout.description ??= exactJson(
    {
      name: type.name,
      version: type.layout.version ?? 1,
      plugin: type.layout.plugin,
      fields: storedColumns(type).map(({ name, field }) => {
        const { type, optional, choices, kind } = field;
        const initial = [Infinity, -Infinity].find((infinity) => infinity === field.initial);
        return { name, type, optional, choices, kind, initial, hidden: isPublic(field) ? undefined : true };
      }),
    } satisfies Omit<SavedComponent, 'count'>,
    type.name,
  );
  return `{"count":${count},${type.layout.description.slice(1)}`;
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

  // The simulation version is no part of the state, so that a replay can tell where two versions part.
  const header: Omit<Header, 'simulation' | 'components'> = {
    seed: state.seed,
    tick: state.tick,
    time: state.time,
    entities: entities.count,
    slots: entities.end,
    freeSlots: entities.freeCount,
    plugins: state.plugins.list.map((plugin) => ({ name: plugin.name, options: optionsText(plugin) })),
    assets: assets.map(({ id, kind, name, json }) => ({ id, kind, name, json })),
    texts: [...texts.keys()],
    resources: state.resources.save(),
    random: [...state.streams.values()]
      .filter((stream) => stream.used)
      .sort(byName)
      .map(({ name, state }) => ({ name, state: [...state] })),
  };
  return {
    header: `${exactJson(header, 'The world').slice(0, -1)},"components":[${components.join()}]}`,
    sections,
  };
}

const wordsOf = (section: Section): Int32Array =>
  new Int32Array(section.buffer, section.byteOffset, section.byteLength / 4);

export function checksumOf(state: State): string {
  const { header, sections } = capture(state);
  return sections.reduce((hash, section) => hash.words(wordsOf(section)), new Hash().text(header)).hex();
}

export function save(state: State, options?: SnapshotOptions): Uint8Array<ArrayBuffer> {
  const { header, sections } = capture(state);
  return pack(SNAPSHOT, `{"simulation":${SIMULATION_VERSION},${header.slice(1)}`, sections, options);
}
