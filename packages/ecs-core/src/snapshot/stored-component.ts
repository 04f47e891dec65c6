import type { Asset } from '../assets/asset';
import {
  defineComponent,
  defineTag,
  signatureOf,
  toCell,
  validateCells,
  type Column,
  type ComponentType,
} from '../components/component';
import { decode, encode, type Field } from '../components/field';
import { fail } from '../errors';
import type { ColumnData } from '../storage/store';
import type { Stores } from '../storage/stores';
import { suggest } from '../suggest';
import { readColumn } from './columns';
import type { Reader } from './container';
import { refuse, type Header, type SavedComponent } from './format';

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
  readonly outdated: boolean;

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

  /** The public values that an asset holds, as today's definition takes them. */
  upgrade(stored: Record<string, unknown>): Record<string, unknown> {
    if (!this.outdated) return stored;
    const { columns, defaults } = this.was.layout;
    const unstated = columns.map(({ name, field, index }) => [name, decode(field, defaults[index])] as const);
    const values = this.migrate({ ...Object.fromEntries(unstated), ...stored });
    return Object.fromEntries([...this.type.layout.visible.keys()].map((name) => [name, values[name]]));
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
    const rows = Array.from({ length: count }, (_, row) => {
      const values = this.migrate(
        Object.fromEntries(
          [...stored].map(([name, column]) => [name, decode(this.was.fields[name], column[row])]),
        ),
      );
      const cells = columns.map((column) => this.cellOf(column, values[column.name]));
      validateCells(this.type, cells);
      return cells;
    });
    this.columns = columns.map(({ index }) => rows.map((cells) => cells[index]));
  }

  private cellOf(column: Column, value: unknown): unknown {
    const { field } = column;
    if (field.type === 'list') return value ?? [];
    return value === undefined && field.access !== 'required'
      ? encode(field, field.initial)
      : toCell(this.type, column, value);
  }

  private migrate(stored: Record<string, unknown>): Record<string, unknown> {
    const { name, fields, layout } = this.type;
    const known = Object.keys(fields);
    const had = Object.keys(stored);
    let changed;
    try {
      changed = layout.migrate?.(stored, this.saved.version);
    } catch (error) {
      // Left alone, it would pass for a fault of the snapshot's.
      fail('INVALID_DEFINITION', `The migrate of ${name} threw: ${error}`);
    }
    for (const key in changed) {
      if (!known.includes(key) && !had.includes(key))
        fail(
          'UNKNOWN_FIELD',
          `The migrate of ${name} gave "${key}", which is no field. ${suggest(key, known)}`,
        );
    }
    return { ...stored, ...changed };
  }
}
