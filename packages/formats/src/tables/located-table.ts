import type { SourceText } from '@kinema/movement-core';
import { RouteTable, type RowOptions } from '@kinema/movement-waypoint';

export type Mappings = RowOptions['columns'];

/** Where a table's parts are in its file. */
export interface Places {
  head(index: number): number;
  cell(row: number, key: string): number;
}

/** A table that reports each problem at its place in a file. */
export const locatedTable = (
  source: SourceText,
  names: readonly string[],
  columns: Mappings,
  places: Places,
): RouteTable =>
  new RouteTable(names, {
    columns,
    mergedCells: true,
    report({ isFault, message, row, key, index = 0 }) {
      const offset = row === undefined ? places.head(index) : places.cell(row, key!);
      source[isFault ? 'fault' : 'warn'](offset, message, key);
    },
  });
