import type { Asset } from '../assets/asset';
import { defineComponent, defineTag, signatureOf, toCell, type ComponentType } from '../components/component';
import { decode, encode, type Field } from '../components/field';
import type { ColumnData } from '../storage/store';
import type { Stores } from '../storage/stores';
import { readColumn } from './columns';
import type { Reader } from './container';
import { refuse, type Header, type SavedComponent } from './format';

/** A definition made from what a snapshot says of a component. */
function definitionOf({ name, version, plugin, fields }: SavedComponent): ComponentType {
  const entries = fields.map(({ name, hidden, type, optional, choices, kind, initial }): [string, Field] => [
    name,
    { type, optional, choices, kind, initial, access: hidden ? 'hidden' : 'public' },
  ]);
  return fields.length
    ? defineComponent(name, Object.fromEntries(entries), { version, plugin })
    : defineTag(name, { plugin });
}

function describes({ version, fields }: SavedComponent, { layout, kind }: ComponentType): boolean {
  return (
    kind !== 'attachment' &&
    version === (layout.version ?? 1) &&
    layout.signature === signatureOf(fields.map((field) => ({ name: field.name, field })))
  );
}

/** One component of a snapshot, matched with the world's definition of that name. */
export class StoredComponent {
  /** As it was saved. */
  private readonly was: ComponentType;
  /** The world's, or where it has none yet, the saved one as a stand-in. */
  readonly type: ComponentType;
  slots: Int32Array = new Int32Array(0);
  /** By index of today's columns. A cached column has none. */
  columns: (ColumnData | undefined)[] = [];
  private readonly outdated: boolean;

  constructor(
    private readonly saved: SavedComponent,
    stores: Stores,
  ) {
    const known = stores.named.get(saved.name)?.type;
    // A rollback meets the world's own definitions every time, and need not build them again.
    this.was = known && describes(saved, known) ? known : definitionOf(saved);
    this.type = known ?? this.was;
    if (!known) stores.standIns.add(this.was);
    const { version = 1, signature } = this.type.layout;
    this.outdated = saved.version < version;
    if (saved.version > version)
      refuse(`it has version ${saved.version} of ${saved.name}, and this world ${version}`);
    if (!this.outdated && signature !== this.was.layout.signature) {
      refuse(
        `it has ${saved.name} as ${this.was.layout.signature}, and this world as ${signature}, with no higher version`,
      );
    }
  }

  /** Stored values as today's definition takes them. */
  upgrade(stored: Record<string, unknown>): Record<string, unknown> {
    if (!this.outdated) return stored;
    const values = this.type.layout.migrate?.(stored, this.saved.version) ?? stored;
    return Object.fromEntries(
      Object.entries(values).filter(([name]) => Object.hasOwn(this.type.fields, name)),
    );
  }

  read(reader: Reader<Header>, assets: readonly Asset[]): void {
    const { count, fields } = this.saved;
    this.slots = reader.take(Int32Array, count);
    const stored = new Map(
      fields.map((field) => [field.name, readColumn(reader, this.saved, field, assets)]),
    );
    const { columns } = this.type.layout;
    if (!this.outdated) {
      this.columns = columns.map(({ name }) => stored.get(name));
      return;
    }
    const rows = Array.from({ length: count }, (_, row) =>
      this.upgrade(
        Object.fromEntries(
          [...stored].map(([name, column]) => [name, decode(this.was.fields[name], column[row])]),
        ),
      ),
    );
    this.columns = columns.map((column) =>
      rows.map(({ [column.name]: value }) =>
        column.field.type === 'list'
          ? (value ?? [])
          : value === undefined && column.field.access !== 'required'
            ? encode(column.field, column.field.initial)
            : toCell(this.type, column, value),
      ),
    );
  }
}
