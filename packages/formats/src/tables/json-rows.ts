import { describeValue } from '@kinema/ecs-core';
import { pathTo } from '@kinema/movement-core';
import { defineRoute, RouteTable, type Route, type RouteData } from '@kinema/movement-waypoint';
import { isData, type Data, type JsonFile } from '../json/json-file';
import { locatedTable, type Mappings } from './located-table';

/** The columns that a route may state once, beside its points. */
const shared = ['mode', 'zone', 'spawnid'];

const nameFor = (data: Data, key: string): string | undefined =>
  Object.keys(data).find((name) => RouteTable.keyOf(name) === key);

/** The key of an object's points, if it is a route. */
export const pointsKeyOf = (data: unknown): string | undefined =>
  isData(data)
    ? Object.keys(data).find((key) => /^(way)?points$/i.test(key) && Array.isArray(data[key]))
    : undefined;

/** A cell that a route states once for all its points: the column's name, and the value's path. */
type Shared = readonly [name: string, value: unknown, path: string];

/** A whole number keeps all its digits, since it may be an id. */
const exact = (file: JsonFile, value: unknown, path: () => string): unknown =>
  typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER ? file.textOf(path()) : value;

function readRows(
  file: JsonFile,
  columns: Mappings,
  rows: readonly unknown[],
  path: string,
  defaults: readonly Shared[] = [],
): Route[] {
  const firstRows = new Map<string, number>();
  rows.forEach((row, i) => {
    if (!isData(row))
      return file.fault({ path: pathTo(path, i), message: `must be an object (got ${describeValue(row)})` });
    for (const name of Object.keys(row)) if (!firstRows.has(name)) firstRows.set(name, i);
  });
  file.source.finish();
  if (rows.length === 0) return [];
  const own = [...firstRows.keys()];
  const pathOf = (row: number, index: number): string =>
    defaults[index]?.[2] ?? pathTo(pathTo(path, row), own[index - defaults.length]);
  const names = [...defaults.map(([name]) => name), ...own];
  const table: RouteTable = locatedTable(file.source, names, columns, {
    head: (index) => file.offsetOf(pathOf(firstRows.get(names[index]) ?? 0, index), true),
    cell(row, key) {
      const stated = names.findIndex(
        (name, i) => i >= defaults.length && table.keys[i] === key && name in (rows[row] as Data),
      );
      const index = stated < 0 ? table.keys.indexOf(key) : stated;
      return file.offsetOf(index < 0 ? pathTo(path, row) : pathOf(row, index));
    },
  });
  file.source.finish();
  (rows as Data[]).forEach((row, i) =>
    table.add(
      names.map((name, k) =>
        exact(file, k < defaults.length ? defaults[k][1] : row[name], () => pathOf(i, k)),
      ),
    ),
  );
  const routes = table.routes();
  file.source.finish();
  return routes;
}

/** A route as `defineRoute` takes it, with points that are as free as any rows. */
function readRoute(file: JsonFile, columns: Mappings, data: Data, path: string): Route[] {
  const keys = Object.keys(data);
  const head = (i: number): number => file.offsetOf(pathTo(path, keys[i]), true);
  const defaults = locatedTable(file.source, keys, undefined, { head, cell: head }).keys.flatMap(
    (key, i): Shared[] =>
      shared.includes(key!) && data[keys[i]] !== null ? [[key!, data[keys[i]], pathTo(path, keys[i])]] : [],
  );
  const points = pointsKeyOf(data)!;
  const routes = readRows(file, columns, data[points] as unknown[], pathTo(path, points), defaults);
  const [name, properties] = ['name', 'properties'].map(
    (key) => data[nameFor(data, key) ?? key] ?? undefined,
  );
  if (routes.length > 1 && name !== undefined)
    file.warn({
      path,
      message: `holds ${routes.length} routes, so they are named by zone and spawn instead`,
    });
  const own = (routes.length === 1 && (typeof name === 'number' ? String(name) : name)) || undefined;
  const named = file.attempt(path, () =>
    routes.map((route) =>
      defineRoute({ ...(route.source as object), name: own ?? route.name, properties } as RouteData),
    ),
  );
  file.source.finish();
  return named!;
}

/**
 * A list of rows; an object with one, as DBeaver writes; phpMyAdmin's list of parts, one of which is the table; or a
 * route, or a list of them.
 */
export function readJsonRows(file: JsonFile, columns: Mappings): Route[] {
  const { data } = file;
  if (Array.isArray(data)) {
    const table = data.findIndex((part) => isData(part) && part.type === 'table' && Array.isArray(part.data));
    if (table >= 0)
      return readRows(file, columns, (data[table] as { data: unknown[] }).data, `[${table}].data`);
    return readList(file, columns, data, '');
  }
  const lists = isData(data) ? Object.keys(data).filter((key) => Array.isArray(data[key])) : [];
  if (!lists.includes('rows') && pointsKeyOf(data)) return readRoute(file, columns, data as Data, '');
  const key = lists.includes('rows') ? 'rows' : lists.length === 1 ? lists[0] : undefined;
  if (key === undefined) return file.source.stop(file.offsetOf(''), 'must hold a list of rows');
  return readList(file, columns, (data as Data)[key] as unknown[], pathTo('', key));
}

const readList = (file: JsonFile, columns: Mappings, list: readonly unknown[], path: string): Route[] =>
  list.every((item) => pointsKeyOf(item) && !nameFor(item as Data, 'x'))
    ? list.flatMap((route, i) => readRoute(file, columns, route as Data, pathTo(path, i)))
    : readRows(file, columns, list, path);
