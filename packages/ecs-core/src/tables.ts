import { checkName } from './components/component';
import { byName } from './json';

/** A list of numbers that belongs to a world as a whole, for a plugin's state that is too large for a resource. */
export interface TableType {
  readonly name: string;
  readonly isTable: true;
}

/** One world's numbers of a `TableType`. They are in snapshots, and the object outlives a restore. */
export interface Table {
  /** Only the first `length` mean anything. `resize` and a restore may replace the array. */
  readonly values: Float64Array;
  readonly length: number;
  /** Sets the length, and keeps the numbers that still fit. The caller must write any new ones. */
  resize(length: number): void;
}

/** For plugins: defines a list of 64-bit floats, for `world.table`. It begins empty. The name must be unique. */
export function defineTable(name: string): TableType {
  checkName('A table', name);
  return { name, isTable: true };
}

class Numbers implements Table {
  values = new Float64Array(0);
  length = 0;

  constructor(readonly name: string) {}

  resize(length: number): void {
    if (length > this.values.length || (length < this.values.length >> 3 && this.values.length > 4096)) {
      const values = new Float64Array(length + (length >> 3) + 64);
      values.set(this.values.subarray(0, Math.min(length, this.length)));
      this.values = values;
    }
    this.length = length;
  }
}

export interface SavedTable {
  readonly name: string;
  readonly values: Float64Array;
}

export class Tables {
  private readonly named = new Map<string, Numbers>();

  get(name: string): Table {
    return this.named.get(name) ?? this.named.set(name, new Numbers(name)).get(name)!;
  }

  /** An empty table is left out, so that installing its plugin changes no checksum. */
  save(): SavedTable[] {
    return [...this.named.values()]
      .filter(({ length }) => length > 0)
      .sort(byName)
      .map(({ name, values, length }) => ({ name, values: values.subarray(0, length) }));
  }

  load(saved: readonly SavedTable[]): void {
    for (const table of this.named.values()) table.length = 0;
    for (const { name, values } of saved) {
      const table = this.get(name);
      table.resize(values.length);
      table.values.set(values);
    }
  }
}
