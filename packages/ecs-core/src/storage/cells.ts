import type { Column } from '../components/component';
import { BOXED, encode, F32, F64, I32 } from '../components/field';
import type { Heap } from './heap';

/**
 * Words between columns. Without them, equal rows of different columns can fall into the same cache set. Kernels also
 * count on them, to read and write rows -1 and -2 of a column without harm.
 */
const GAP = 16;

/**
 * Reads, writes and moves the rows of one store's columns. It goes through the heap's three arrays, and has a loop for
 * each kind of column, so that the engine sees one type at each access whatever the component.
 */
export class Cells {
  /** By column: how it is stored, and where it starts in the heap's array of that width. */
  private readonly storages: number[];
  private readonly bases: number[];
  /** The indexes of the columns of each kind. Scratch columns are in none. */
  private readonly floats: number[];
  private readonly integers: number[];
  private readonly doubles: number[];
  private readonly boxed: number[];
  private readonly narrow: number[];
  /** For a component of 32-bit floats alone, such as `Position`: how many, and the words from one column to the next. */
  private readonly even: number;
  private readonly first: number;
  private stride = 0;
  private start = 0;

  constructor(
    private readonly columns: readonly Column[],
    private readonly data: readonly unknown[],
    private readonly heap: Heap,
  ) {
    const where = (test: (storage: number) => boolean): number[] => {
      const indexes: number[] = [];
      for (const { storage, index, field } of columns)
        if (!field.scratch && test(storage)) indexes.push(index);
      return indexes;
    };
    this.storages = columns.map(({ storage }) => storage);
    this.bases = columns.map(() => 0);
    this.floats = where((storage) => storage === F32);
    this.doubles = where((storage) => storage === F64);
    this.boxed = where((storage) => storage === BOXED);
    this.narrow = where((storage) => storage !== F64 && storage !== BOXED);
    const { floats } = this;
    const adjacent = floats.every((index, k) => index === floats[0] + k);
    this.even = adjacent && floats.length === where(() => true).length ? floats.length : -1;
    this.first = floats[0] ?? 0;
    this.integers = where((storage) => storage >= I32 && storage !== BOXED);
  }

  /** Where each column starts in the store's block, in words, and then where the block ends. The slots come first. */
  startsFor(capacity: number): number[] {
    const starts = [capacity + GAP];
    this.storages.forEach((storage, i) => {
      starts.push(starts[i] + (storage === BOXED ? 0 : capacity * (storage === F64 ? 2 : 1) + GAP));
    });
    return starts;
  }

  locate(index: number, byteOffset: number): void {
    this.bases[index] = byteOffset >>> (this.storages[index] === F64 ? 3 : 2);
    if (index === this.first) this.start = this.bases[index];
    if (index === this.first + 1) this.stride = this.bases[index] - this.start;
  }

  get(index: number, row: number): unknown {
    const storage = this.storages[index];
    const at = this.bases[index] + row;
    if (storage === F32) return this.heap.f32[at];
    if (storage === F64) return this.heap.f64[at];
    if (storage === BOXED) return (this.data[index] as unknown[])[row];
    return storage === I32 ? this.heap.i32[at] : this.heap.i32[at] >>> 0;
  }

  write(row: number, cells: readonly unknown[]): void {
    const { even, stride, first } = this;
    if (even < 0) return this.writeMixed(row, cells);
    const { f32 } = this.heap;
    for (let k = 0, at = this.start + row; k < even; k++, at += stride) f32[at] = cells[first + k] as number;
  }

  /** Writes some of a row's 32-bit and 64-bit floats. */
  setFloats(row: number, indexes: Int32Array, values: Float64Array, count: number): void {
    for (let k = 0; k < count; k++) {
      const at = this.bases[indexes[k]] + row;
      if (this.storages[indexes[k]] === F32) this.heap.f32[at] = values[k];
      else this.heap.f64[at] = values[k];
    }
  }

  copy(from: number, to: number): void {
    const { even, stride } = this;
    if (even < 0) return this.copyMixed(from, to);
    const { i32 } = this.heap;
    for (let k = 0, at = this.start; k < even; k++, at += stride) i32[at + to] = i32[at + from];
  }

  /** Makes the first `count` copies of a list, in order, and then lets go of what the rows from `size` on hold. */
  copyMany(from: Int32Array, to: Int32Array, count: number, size: number): void {
    const { bases, narrow, doubles, boxed } = this;
    const { f64, i32 } = this.heap;
    for (let k = 0; k < narrow.length; k++) {
      const base = bases[narrow[k]];
      for (let i = 0; i < count; i++) i32[base + to[i]] = i32[base + from[i]];
    }
    for (let k = 0; k < doubles.length; k++) {
      const base = bases[doubles[k]];
      for (let i = 0; i < count; i++) f64[base + to[i]] = f64[base + from[i]];
    }
    for (let k = 0; k < boxed.length; k++) {
      const column = this.list(k);
      for (let i = 0; i < count; i++) column[to[i]] = column[from[i]];
      column.length = size;
    }
  }

  /** Gives a range of rows the same cells. */
  fill(from: number, to: number, cells: readonly unknown[]): void {
    for (const index of this.narrow)
      (this.data[index] as Float32Array).fill(cells[index] as number, from, to);
    for (const index of this.doubles)
      (this.data[index] as Float64Array).fill(cells[index] as number, from, to);
    // One change of length takes just the room that is needed, where growing row by row leaves up to half more.
    for (let k = 0; k < this.boxed.length; k++) this.list(k).length = Math.max(to, this.list(k).length);
    for (let row = from; this.boxed.length > 0 && row < to; row++) this.writeBoxed(row, cells);
  }

  /** Gives the scratch columns their defaults, from a row on. */
  clearScratch(from: number): void {
    for (const { index, field } of this.columns)
      if (field.scratch)
        (this.data[index] as Float64Array).fill(encode(field, field.initial) as number, from);
  }

  private writeMixed(row: number, cells: readonly unknown[]): void {
    const { bases, floats, doubles, integers, boxed } = this;
    const { f32, f64, i32 } = this.heap;
    for (let k = 0; k < floats.length; k++) f32[bases[floats[k]] + row] = cells[floats[k]] as number;
    for (let k = 0; k < doubles.length; k++) f64[bases[doubles[k]] + row] = cells[doubles[k]] as number;
    for (let k = 0; k < integers.length; k++) i32[bases[integers[k]] + row] = cells[integers[k]] as number;
    if (boxed.length > 0) this.writeBoxed(row, cells);
  }

  private copyMixed(from: number, to: number): void {
    const { bases, narrow, doubles, boxed } = this;
    const { f64, i32 } = this.heap;
    for (let k = 0; k < narrow.length; k++) {
      const base = bases[narrow[k]];
      i32[base + to] = i32[base + from];
    }
    for (let k = 0; k < doubles.length; k++) {
      const base = bases[doubles[k]];
      f64[base + to] = f64[base + from];
    }
    for (let k = 0; k < boxed.length; k++) this.list(k)[to] = this.list(k)[from];
  }

  swap(a: number, b: number): void {
    const { bases, narrow, doubles, boxed } = this;
    const { f64, i32 } = this.heap;
    for (let k = 0; k < narrow.length; k++) {
      const base = bases[narrow[k]];
      const kept = i32[base + a];
      i32[base + a] = i32[base + b];
      i32[base + b] = kept;
    }
    for (let k = 0; k < doubles.length; k++) {
      const base = bases[doubles[k]];
      const kept = f64[base + a];
      f64[base + a] = f64[base + b];
      f64[base + b] = kept;
    }
    for (let k = 0; k < boxed.length; k++) {
      const column = this.list(k);
      const kept = column[a];
      column[a] = column[b];
      column[b] = kept;
    }
  }

  /** Lets go of what the last row holds. */
  pop(): void {
    for (let k = 0; k < this.boxed.length; k++) this.list(k).pop();
  }

  private list(k: number): unknown[] {
    return this.data[this.boxed[k]] as unknown[];
  }

  private writeBoxed(row: number, cells: readonly unknown[]): void {
    for (let k = 0; k < this.boxed.length; k++) {
      const cell = cells[this.boxed[k]];
      // A list's default is shared, so each row gets a list of its own.
      this.list(k)[row] = cell ?? (this.columns[this.boxed[k]].field.type === 'list' ? [] : cell);
    }
  }
}
