import { toCell, validateCells, type Column, type ComponentType } from '../components/component';
import { decode, encode } from '../components/field';
import { fail } from '../errors';
import { suggest } from '../suggest';

type Values = Record<string, unknown>;

/** Takes values from the definition of a component that they were saved with to today's. */
export class Migration {
  /** Whether today's has a higher version. */
  readonly isNeeded: boolean;

  constructor(
    private readonly was: ComponentType,
    private readonly type: ComponentType,
  ) {
    this.isNeeded = (was.layout.version ?? 1) < (type.layout.version ?? 1);
  }

  /** The public values that an asset holds, as today's definition takes them. */
  upgrade(stored: Values): Values {
    if (!this.isNeeded) return stored;
    const { columns, defaults } = this.was.layout;
    const unstated = columns.map(({ name, field, index }) => [name, decode(field, defaults[index])] as const);
    const values = this.migrate({ ...Object.fromEntries(unstated), ...stored });
    return Object.fromEntries([...this.type.layout.visible.keys()].map((name) => [name, values[name]]));
  }

  /** Today's cells for one row of the saved columns, which are given by name. */
  cellsAt(columns: ReadonlyMap<string, ArrayLike<unknown>>, row: number): unknown[] {
    const { was, type } = this;
    if (!this.isNeeded)
      return type.layout.columns.map(
        ({ name, index }) => columns.get(name)?.[row] ?? type.layout.defaults[index],
      );
    const stored = [...columns].map(([name, column]) => [name, decode(was.fields[name], column[row])]);
    const values = this.migrate(Object.fromEntries(stored));
    const cells = type.layout.columns.map((column) => this.cellOf(column, values[column.name]));
    validateCells(type, cells);
    return cells;
  }

  private cellOf(column: Column, value: unknown): unknown {
    const { field } = column;
    if (field.type === 'list') return value ?? [];
    return value === undefined && field.access !== 'required'
      ? encode(field, field.initial)
      : toCell(this.type, column, value);
  }

  private migrate(stored: Values): Values {
    const { name, fields, layout } = this.type;
    const known = Object.keys(fields);
    const had = Object.keys(stored);
    let changed;
    try {
      changed = layout.migrate?.(stored, this.was.layout.version ?? 1);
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
