import { storageOf } from '../components/field';
import { ARRAYS, type ColumnData } from '../storage/store';
import type { SavedTable } from '../tables';
import type { Reader } from './container';
import { refuse, type Header, type SavedComponent, type SavedField } from './format';

/** The next column of a snapshot, with its cells as a store holds them. Numbers stay in place. */
export function readColumn(
  reader: Reader<Header>,
  { name, count }: SavedComponent,
  field: SavedField,
  assets: readonly { kind: string }[],
): ColumnData {
  const wrong = (): never => refuse(`it holds a wrong value for ${name}.${field.name}`);
  if (field.type === 'list') {
    const lengths = reader.take(Uint32Array, count);
    const numbers = reader.take(
      Float64Array,
      lengths.reduce((sum, length) => sum + length, 0),
    );
    let at = 0;
    return Array.from(lengths, (length) => {
      const list: number[] = [];
      while (list.length < length) list.push(numbers[at++]);
      return list;
    });
  }
  if (field.type === 'asset' || field.type === 'text') {
    const cellOf = (number: number): unknown => {
      if (number === 0 && field.optional) return undefined;
      const cell = (field.type === 'text' ? reader.header.texts : assets)[number - 1] ?? wrong();
      return field.kind && (cell as { kind: string }).kind !== field.kind ? wrong() : cell;
    };
    const numbers = reader.take(Uint32Array, count);
    const cells = new Array<unknown>(count);
    for (let row = 0; row < count; row++)
      cells[row] = row > 0 && numbers[row] === numbers[row - 1] ? cells[row - 1] : cellOf(numbers[row]);
    return cells;
  }
  const column = reader.take<ColumnData>(ARRAYS[storageOf(field)], count);
  const choices = field.choices?.length ?? 0;
  for (let row = 0; row < count && choices > 0; row++) {
    if ((column[row] as number) >= choices && column[row] !== Infinity) wrong();
  }
  return column;
}

/** The sections after the components. */
export const readTables = (reader: Reader<Header>): SavedTable[] =>
  (reader.header.tables ?? []).map(({ name, length }) =>
    typeof name === 'string'
      ? { name, values: reader.take(Float64Array, length) }
      : refuse('its header is malformed'),
  );
