import { pathTo } from '@kinema/movement-core';
import { defineRoute, type Route, type RouteData } from '@kinema/movement-waypoint';
import { isData, type Data, type JsonFile } from '../json/json-file';
import { parseName, readColumns } from './columns';
import { routesAt } from './located-rows';

/** The columns that a route may state once, beside its points. */
const shared = ['mode', 'zone', 'spawnid'];

const nameFor = (data: Data, key: string): string | undefined =>
  Object.keys(data).find((name) => parseName(name).key === key);

/** The key of an object's points, if it is a route. */
export const pointsKeyOf = (data: unknown): string | undefined =>
  isData(data)
    ? Object.keys(data).find((key) => /^(way)?points$/i.test(key) && Array.isArray(data[key]))
    : undefined;

/** `defaults` fill the cells that a row lacks: each is a column, a value, and that value's path. */
function readRows(
  file: JsonFile,
  rows: readonly unknown[],
  path: string,
  defaults: readonly [string, unknown, string][] = [],
): Route[] {
  const firstRows = new Map<string, number>();
  rows.forEach((row, i) => {
    for (const name of isData(row) ? Object.keys(row) : []) if (!firstRows.has(name)) firstRows.set(name, i);
  });
  const names = [...firstRows.keys()];
  const found = readColumns(file.source, names, (i) =>
    file.offsetOf(pathTo(pathTo(path, firstRows.get(names[i])!), names[i]), true),
  );
  const columns = new Map(names.map((name, i) => [name, found[i]]));
  const plain = rows.map((row) => {
    if (!isData(row)) return row;
    const cells = Object.fromEntries(
      Object.entries(row).map(([name, value]) => {
        const column = columns.get(name);
        return column ? [column.key, column.convert(value)] : [name, value];
      }),
    ) as Data;
    for (const [key, value] of defaults) cells[key] ??= value;
    return cells;
  });
  return routesAt(file.source, plain, (row, key) => {
    const name = isData(rows[row]) && Object.keys(rows[row]).find((each) => columns.get(each)?.key === key);
    const otherwise = defaults.find(([each]) => each === key)?.[2] ?? pathTo(path, row);
    return file.offsetOf(name ? pathTo(pathTo(path, row), name) : otherwise);
  });
}

/** A route as `defineRoute` takes it, with points that are as free as any rows. */
function readRoute(file: JsonFile, data: Data, path: string): Route[] {
  const keys = Object.keys(data);
  const defaults = readColumns(file.source, keys, (i) => file.offsetOf(pathTo(path, keys[i]), true)).flatMap(
    (column, i): [string, unknown, string][] =>
      column && shared.includes(column.key) && data[keys[i]] !== null
        ? [[column.key, data[keys[i]], pathTo(path, keys[i])]]
        : [],
  );
  const points = pointsKeyOf(data)!;
  const routes = readRows(file, data[points] as unknown[], pathTo(path, points), defaults);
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
export function readJsonRows(file: JsonFile): Route[] {
  const { data } = file;
  if (Array.isArray(data)) {
    const table = data.findIndex((part) => isData(part) && part.type === 'table' && Array.isArray(part.data));
    if (table >= 0) return readRows(file, (data[table] as { data: unknown[] }).data, `[${table}].data`);
    return readList(file, data, '');
  }
  const lists = isData(data) ? Object.keys(data).filter((key) => Array.isArray(data[key])) : [];
  if (!lists.includes('rows') && pointsKeyOf(data)) return readRoute(file, data as Data, '');
  const key = lists.includes('rows') ? 'rows' : lists.length === 1 ? lists[0] : undefined;
  if (key === undefined) return file.source.stop(file.offsetOf(''), 'must hold a list of rows');
  return readList(file, (data as Data)[key] as unknown[], pathTo('', key));
}

const readList = (file: JsonFile, list: readonly unknown[], path: string): Route[] =>
  list.every((item) => pointsKeyOf(item) && !nameFor(item as Data, 'x'))
    ? list.flatMap((route, i) => readRoute(file, route as Data, pathTo(path, i)))
    : readRows(file, list, path);
