import { checkOptions, type Fault } from '@kinema/ecs-core';
import { DataReader, pathTo } from '@kinema/movement-core';
import type { Route } from '../route';
import type { ColumnMapping } from './layouts';
import { RouteTable } from './route-table';

/** Rows as objects, or a driver's whole result: mysql2's `[rows, fields]`, pg's `{ rows }` or sql.js's `[{ columns, values }]`. */
export type RowSource = readonly unknown[] | { readonly rows: readonly unknown[] };

/** How to read a table of waypoints. */
export interface RowOptions {
  /** What the table's own columns hold, by their names: `{ path_id: 'spawnID', wait: 'pause (ms)' }`. */
  columns?: Readonly<Record<string, ColumnMapping>>;
  /** Told of likely mistakes that are not errors, such as an unknown column that looks like a route's id. */
  onWarning?(warning: Fault): void;
}

function unwrap(source: unknown): unknown {
  if (!Array.isArray(source)) return (source as { rows?: unknown } | null)?.rows ?? source;
  const [first] = source as unknown[];
  if (
    source.length === 2 &&
    Array.isArray(first) &&
    Array.isArray(source[1]) &&
    !first.some((cell) => typeof cell !== 'object')
  )
    return first;
  const { columns, values } = (first ?? {}) as { columns?: string[]; values?: unknown[][] };
  if (source.length !== 1 || !Array.isArray(columns) || !Array.isArray(values)) return source;
  return values.map((cells) => Object.fromEntries(columns.map((name, i) => [name, cells[i]])));
}

/**
 * Makes one route for each zone and spawn, named `zone/spawnID`, in the order in which they first appear. The columns
 * are `zone`, `spawnID`, `step`, `x`, `y` and `z`, and optionally `pause`, `heading`, `speed`, `time` and `mode`. The tables of
 * EQEmu, TrinityCore and AzerothCore are known too, and `columns` maps any other.
 */
export function routesFromRows(source: RowSource, given: RowOptions | number = {}): Route[] {
  // `results.map(routesFromRows)` passes an index.
  const options = typeof given === 'number' ? {} : given;
  const { columns, onWarning } = options;
  checkOptions('routesFromRows', options, ['columns', 'onWarning']);
  const reader = new DataReader('The table of waypoints');
  const rows = reader.list(unwrap(source), 'rows').map((row, i) => reader.object(row, pathTo('rows', i)));
  const found = new Set<string>();
  for (const row of rows) for (const name of Object.keys(row ?? {})) found.add(name);
  reader.finish();
  if (rows.length === 0) return [];
  const names = [...found];
  const table = new RouteTable(names, {
    columns,
    report({ isFault, message, row, key }) {
      const path = row === undefined ? 'rows' : pathTo(pathTo('rows', row), key!);
      if (isFault) reader.fault(path, message);
      else onWarning?.({ path, message });
    },
  });
  for (const key of ['x', 'y'].filter((each) => !table.keys.includes(each)))
    reader.fault(
      pathTo('rows[0]', key),
      `is required. If the table has it under another name, map that with { columns }`,
    );
  reader.finish();
  for (const row of rows) table.add(names.map((name) => row![name]));
  const routes = table.routes();
  reader.finish();
  return routes;
}
