// Turns columns of lists, texts and assets into sections of numbers.
import type { Section } from './container';

const SPACE_BYTES = 32_768;

// Working space, filled before each use. To allocate a small section takes longer than to fill it, and a rollback saves at every tick.
let space: ArrayBuffer | undefined;
let used = 0;

/** Gives up the sections that were packed before. */
export const beginPacking = (): void => void (used = 0);

function sectionOf<T>(
  type: { new (buffer: ArrayBuffer, offset: number, length: number): T; BYTES_PER_ELEMENT: number },
  length: number,
): T {
  const bytes = Math.ceil((length * type.BYTES_PER_ELEMENT) / 8) * 8;
  if (used + bytes > SPACE_BYTES) return new type(new ArrayBuffer(bytes), 0, length);
  return new type((space ??= new ArrayBuffer(SPACE_BYTES)), (used += bytes) - bytes, length);
}

export function packLists(lists: readonly number[][]): Section[] {
  const lengths = sectionOf(Int32Array, lists.length);
  let total = 0;
  for (let row = 0; row < lists.length; row++) total += lengths[row] = lists[row].length;
  const numbers = sectionOf(Float64Array, total);
  let at = 0;
  for (const list of lists) for (let i = 0; i < list.length; i++) numbers[at++] = list[i];
  return [lengths, numbers];
}

/** Neighbouring rows mostly hold the same text or asset, which spares the look-up. */
export function packCells(cells: readonly unknown[], numberOf: (cell: unknown) => number): Section {
  const numbers = sectionOf(Int32Array, cells.length);
  let last: unknown;
  for (let row = 0, number = 0; row < cells.length; row++) {
    if (cells[row] !== last) number = (last = cells[row]) === undefined ? 0 : numberOf(last);
    numbers[row] = number;
  }
  return numbers;
}
