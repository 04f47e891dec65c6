import type { Asset } from '../assets/asset';
import { defineComponent, defineTag, toCell, type ComponentType } from '../components/component';
import { decode, encode, storageOf, type Field } from '../components/field';
import { ARRAYS, type ColumnData } from '../storage/store';
import type { Stores } from '../storage/stores';
import { refuse, type SavedComponent } from './format';
import type { SnapshotReader } from './reader';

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
    this.was = definitionOf(saved);
    this.type = stores.named.get(saved.name)?.type ?? this.was;
    if (this.type === this.was) stores.standIns.add(this.was);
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

  read(reader: SnapshotReader, assets: readonly Asset[]): void {
    const { count, fields } = this.saved;
    this.slots = reader.take(Int32Array, count);
    const stored = new Map(fields.map(({ name }) => [name, this.readColumn(reader, name, assets)]));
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

  private readColumn(reader: SnapshotReader, name: string, assets: readonly Asset[]): ColumnData {
    const { count } = this.saved;
    const field = this.was.fields[name];
    const wrong = (): never => refuse(`it holds a wrong value for ${this.saved.name}.${name}`);
    if (field.type === 'list') {
      const lengths = reader.take(Uint32Array, count);
      const numbers = reader.take(
        Float64Array,
        lengths.reduce((sum, length) => sum + length, 0),
      );
      let at = 0;
      return Array.from(lengths, (length) => Array.from(numbers.subarray(at, (at += length))));
    }
    if (field.type === 'asset' || field.type === 'text') {
      return Array.from(reader.take(Uint32Array, count), (number) => {
        if (number === 0 && field.optional) return undefined;
        const cell = (field.type === 'text' ? reader.header.texts : assets)[number - 1] ?? wrong();
        return field.kind && (cell as Asset).kind !== field.kind ? wrong() : cell;
      });
    }
    const column = reader.take<ColumnData>(ARRAYS[storageOf(field)], count);
    const choices = field.choices?.length ?? 0;
    for (let row = 0; row < count && choices > 0; row++) {
      if ((column[row] as number) >= choices && column[row] !== Infinity) wrong();
    }
    return column;
  }
}
