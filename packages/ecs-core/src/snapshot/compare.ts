import { signatureOf } from '../components/component';
import { decode } from '../components/field';
import type { Difference } from '../errors';
import { SLOTS, type Entity } from '../entity';
import type { ColumnData } from '../storage/store';
import { readColumn, readTables } from './columns';
import { unpack, type Reader } from './container';
import { SNAPSHOT, type Header, type SavedField } from './format';

interface Table {
  /** By entity, in the order of the rows. */
  rows: Map<Entity, number>;
  columns: { field: SavedField; cells: ColumnData }[];
}

interface Contents {
  header: Header;
  living: Set<Entity>;
  free: Int32Array;
  generations: Int32Array;
  tables: Map<string, Table>;
  /** Those of `defineTable`. */
  numbers: Map<string, Float64Array>;
}

const contentsOf = (bytes: Uint8Array): Contents =>
  unpack(SNAPSHOT, bytes, false, (reader: Reader<Header>) => {
    const { header } = reader;
    const generations = reader.take(Int32Array, header.slots);
    const free = reader.take(Int32Array, header.freeSlots);
    const handle = (slot: number): Entity => generations[slot] * SLOTS + slot;
    const tables = new Map<string, Table>();
    for (const saved of header.components) {
      const rows = new Map(
        Array.from(reader.take(Int32Array, saved.count), (slot, row) => [handle(slot), row]),
      );
      const columns = saved.fields.map((field) => ({
        field,
        cells: readColumn(reader, saved, field, header.assets),
      }));
      tables.set(saved.name, { rows, columns });
    }
    const living = new Set([...generations.keys()].filter((slot) => generations[slot] >= 0).map(handle));
    const numbers = new Map(readTables(reader).map(({ name, values }) => [name, values]));
    return { header, living, free, generations, tables, numbers };
  });

type Found = Omit<Difference, 'tick'>;

/** Where two pieces of plain data part. */
export function* differencesIn(
  entity: Entity,
  field: string,
  expected: unknown,
  actual: unknown,
): Generator<Found> {
  if (typeof expected !== 'object' || typeof actual !== 'object' || !expected || !actual) {
    if (!Object.is(expected, actual)) yield { entity, field, expected, actual };
    return;
  }
  const [a, b] = [expected, actual] as Record<string, unknown>[];
  for (const key of new Set([...Object.keys(a), ...Object.keys(b)])) {
    yield* differencesIn(entity, Array.isArray(a) ? `${field}[${key}]` : `${field}.${key}`, a[key], b[key]);
  }
}

function* inMembers(
  field: string,
  a: Set<Entity> | Table['rows'],
  b: Set<Entity> | Table['rows'],
): Generator<Found> {
  for (const entity of [...a.keys(), ...b.keys()])
    yield* differencesIn(entity, field, a.has(entity), b.has(entity));
}

function* inFields(name: string, a: Table, b: Table, hidden: boolean): Generator<Found> {
  for (const { field, cells } of a.columns) {
    const other = b.columns.find((column) => column.field.name === field.name);
    if (!!field.hidden !== hidden || !other) continue;
    const valueOf = (cell: unknown): unknown =>
      field.type === 'asset' ? (cell as { id: string } | undefined)?.id : decode(field, cell);
    for (const [entity, row] of a.rows) {
      const [was, is] = [cells[row], other.cells[b.rows.get(entity)!]];
      if (!Object.is(was, is))
        yield* differencesIn(entity, `${name}.${field.name}`, valueOf(was), valueOf(is));
    }
  }
}

/** The most telling differences come first: a game's own fields before a motion's inner progress, which follows from them. */
function* differences(a: Contents, b: Contents): Generator<Found> {
  const none: Table = { rows: new Map(), columns: [] };
  const pairs = [...new Set([...a.tables.keys(), ...b.tables.keys()])]
    .sort()
    .map((name) => [name, a.tables.get(name) ?? none, b.tables.get(name) ?? none] as const);
  yield* inMembers('alive', a.living, b.living);
  for (const [name, was, is] of pairs) yield* inMembers(name, was.rows, is.rows);
  for (const [name, was, is] of pairs) yield* inFields(name, was, is, false);
  const resources = [a, b].map(({ header }) => new Map(header.resources.map((each) => [each.name, each])));
  for (const [name, { initial }] of new Map([...resources[0], ...resources[1]])) {
    const [was, is] = resources.map((all) => all.get(name)?.value ?? JSON.parse(initial));
    yield* differencesIn(0, `resource ${name}`, was, is);
  }
  for (const [name, was, is] of pairs) yield* inFields(name, was, is, true);
  for (const name of new Set([...a.numbers.keys(), ...b.numbers.keys()]))
    yield* differencesIn(
      0,
      `table ${name}`,
      [...(a.numbers.get(name) ?? [])],
      [...(b.numbers.get(name) ?? [])],
    );
  for (const { name } of [...a.header.random, ...b.header.random]) {
    const [was, is] = [a, b].map(({ header }) =>
      header.random.find((each) => each.name === name)?.state.join(),
    );
    yield* differencesIn(0, `random stream ${name}`, was, is);
  }
  for (const [name, was, is] of pairs) {
    for (const [entity, row] of was.rows)
      yield* differencesIn(entity, `row in ${name}`, row, is.rows.get(entity));
  }
  yield* differencesIn(0, 'free slots', [...a.free], [...b.free]);
  yield* differencesIn(0, 'generations', [...a.generations], [...b.generations]);
  for (const key of ['seed', 'tick', 'time'] as const)
    yield* differencesIn(0, `world.${key}`, a.header[key], b.header[key]);
  for (const [name, ...tables] of pairs) {
    const [was, is] = tables.map(({ columns }) =>
      signatureOf(columns.map(({ field }) => ({ name: field.name, field }))),
    );
    yield* differencesIn(0, `fields of ${name}`, was, is);
  }
}

/** The first difference between two snapshots, such as those of two peers that have parted, or `undefined` if they hold the same state. */
export function compareSnapshots(expected: Uint8Array, actual: Uint8Array): Difference | undefined {
  const [a, b] = [contentsOf(expected), contentsOf(actual)];
  const [first] = differences(a, b);
  return first && { tick: a.header.tick, ...first };
}
