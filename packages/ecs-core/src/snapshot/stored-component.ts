import type { Asset } from '../assets/asset';
import {
  defineComponent,
  defineTag,
  signatureOf,
  storedWith,
  type ComponentType,
} from '../components/component';
import type { Field } from '../components/field';
import type { ColumnData } from '../storage/store';
import type { Stores } from '../storage/stores';
import { readColumn } from './columns';
import type { Reader } from './container';
import { refuse, type Header, type SavedComponent } from './format';
import { Migration } from './migration';

/** A definition made from what a snapshot says of a component. */
function definitionOf({ name, version, plugin, fields, cached = [] }: SavedComponent): ComponentType {
  const entries = [...fields, ...cached].map(({ name, hidden, ...field }, i): [string, Field] => [
    name,
    { ...field, access: i >= fields.length ? 'cached' : hidden ? 'hidden' : 'public' },
  ]);
  return entries.length
    ? defineComponent(name, Object.fromEntries(entries), { version, plugin })
    : defineTag(name, { plugin });
}

/** Whether a definition has the saved version and columns. A snapshot may lack any of its `later` ones. */
export function describes(
  version: number,
  fields: readonly { name: string; field: Omit<Field, 'access'> }[],
  { layout, kind }: ComponentType,
): boolean {
  const columns = storedWith(layout, (column) => fields.some(({ name }) => name === column.name));
  const signature = columns === layout.stored ? layout.signature : signatureOf(columns);
  return kind !== 'attachment' && version === (layout.version ?? 1) && signature === signatureOf(fields);
}

/** One component of a snapshot, matched with the world's definition of that name. */
export class StoredComponent {
  /** The world's, or where the game has shown none yet, the saved one as a stand-in. */
  readonly type: ComponentType;
  /** Whether the world has a stand-in from some other snapshot, which has to make way. */
  readonly displaces: boolean;
  readonly migration: Migration;
  slots: Int32Array = new Int32Array(0);
  /** By index of today's columns. One that the snapshot lacks has none. */
  columns: (ColumnData | undefined)[] = [];

  constructor(
    private readonly saved: SavedComponent,
    stores: Stores,
  ) {
    const known = stores.named.get(saved.name)?.type;
    const fields = saved.fields.map((field) => ({ name: field.name, field }));
    // A rollback meets the world's own definitions every time, and need not build them again.
    const was = known && describes(saved.version, fields, known) ? known : definitionOf(saved);
    this.displaces = known !== was && stores.standIns.has(known!);
    this.type = known && !this.displaces ? known : was;
    if (this.type !== known) stores.standIns.add(was);
    this.migration = new Migration(was, this.type);
    const { version = 1, signature } = this.type.layout;
    if (saved.version > version)
      refuse(`it has version ${saved.version} of ${saved.name}, and this world ${version}`);
    if (this.type !== was && !this.migration.isNeeded) {
      refuse(
        `it has ${saved.name} as ${signatureOf(fields)}, and this world as ${signature}, with no higher version`,
      );
    }
  }

  read(reader: Reader<Header>, assets: readonly Asset[]): void {
    const { count, fields } = this.saved;
    this.slots = reader.take(Int32Array, count);
    const stored = new Map(
      fields.map((field) => [field.name, readColumn(reader, this.saved, field, assets)]),
    );
    const { columns } = this.type.layout;
    if (!this.migration.isNeeded) {
      this.columns = columns.map(({ name }) => stored.get(name));
      return;
    }
    const rows = Array.from({ length: count }, (_, row) => this.migration.cellsAt(stored, row));
    this.columns = columns.map(({ index }) => rows.map((cells) => cells[index]));
  }
}
