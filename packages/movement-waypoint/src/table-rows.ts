import { describeValue, type Field } from '@kinema/ecs-core';
import { DataReader, pathTo } from '@kinema/movement-core';
import {
  defineRoute,
  routeFields,
  routeModes,
  routePointFields,
  type Route,
  type RouteMode,
  type RoutePoint,
} from './route';

type Row = Readonly<Record<string, unknown>>;

/** Rows as objects, or a driver's whole result: mysql2's `[rows, fields]`, pg's `{ rows }` or sql.js's `[{ columns, values }]`. */
export type RowSource = readonly unknown[] | { readonly rows: readonly unknown[] };

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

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

/** A row's cells by column, whatever the letter case and the marks between words. An empty cell is there, as `undefined`. */
function cellsOf(row: Row): Map<string, unknown> {
  const clean = (value: unknown): unknown =>
    typeof value === 'string' ? value.trim() || undefined : (value ?? undefined);
  return new Map(
    Object.entries(row).map(([name, value]) => [name.toLowerCase().replace(/[\s_-]/g, ''), clean(value)]),
  );
}

const asNumber = (value: unknown): unknown =>
  typeof value === 'bigint' || (typeof value === 'string' && NUMBER.test(value)) ? Number(value) : value;

/** The same text for 7, 7n and "7.0", with no digit of a long id lost. */
const asId = (value: unknown): string | undefined =>
  value === undefined ? undefined : String(value).replace(/^(-?)0*(0|[1-9]\d*)(\.0*)?$/, '$1$2');

interface Draft {
  zone: string | undefined;
  spawnId: string | undefined;
  mode?: RouteMode;
  steps: Map<number, { point: RoutePoint; label: string }>;
}

/**
 * Makes one route for each zone and spawn, named `zone/spawnID`, in the order in which they first appear. The columns
 * are `zone`, `spawnID`, `step`, `x`, `y` and `z`, and optionally `pause`, `heading`, `speed`, `time` and `mode`.
 */
export function routesFromRows(source: RowSource): Route[] {
  const reader = new DataReader('The table of waypoints');
  const rows = reader
    .list(unwrap(source), 'rows')
    .map((row, i) => reader.object(row, pathTo('rows', i)))
    .map((row) => row && cellsOf(row));
  // A table may do without these altogether, but a single row may not.
  const used = new Set([
    'x',
    'y',
    ...['z', 'step', 'spawnid'].filter((name) => rows.some((cells) => cells?.has(name))),
  ]);
  const drafts = new Map<string, Draft>();
  rows.forEach((cells, i) => {
    if (!cells) return;
    const at = pathTo('rows', i);
    const before = reader.faults.length;
    const [zone, spawnId] = [cells.get('zone')?.toString(), asId(cells.get('spawnid'))];
    const id = asId(cells.get('id'));
    const label = `row ${i + 1}${id === undefined ? '' : `, id ${id}`}`;
    const read = ([name, field]: [string, Field]): [string, unknown] => [
      name,
      reader.field(field, asNumber(cells.get(name)), pathTo(at, name)),
    ];
    for (const name of used)
      if (cells.get(name) === undefined && name !== 'x' && name !== 'y')
        reader.fault(pathTo(at, name), 'is required');
    const point = Object.fromEntries(Object.entries(routePointFields).map(read)) as unknown as RoutePoint;

    const key = JSON.stringify([zone, spawnId]);
    const draft = drafts.get(key) ?? drafts.set(key, { zone, spawnId, steps: new Map() }).get(key)!;
    const twin = reader.faults.length === before && draft.steps.get(point.step ?? i);
    if (twin)
      reader.fault(
        pathTo(at, 'step'),
        `repeats step ${point.step} of spawn ${spawnId ?? '(none)'} in zone ${describeValue(zone ?? '')}, from ${twin.label}`,
      );
    else if (reader.faults.length === before) draft.steps.set(point.step ?? i, { point, label });
    const given = cells.get('mode');
    if (given !== undefined) {
      const known = routeModes.find(
        (each) =>
          each.toLowerCase() ===
          String(given)
            .toLowerCase()
            .replace(/[\s_-]/g, ''),
      );
      const mode = reader.field(routeFields.mode, known ?? given, pathTo(at, 'mode'));
      if (known && (draft.mode ??= mode) !== mode)
        reader.fault(pathTo(at, 'mode'), `is ${mode}, but an earlier row of that route has ${draft.mode}`);
    }
    for (let k = before; k < reader.faults.length; k++)
      reader.faults[k] = { ...reader.faults[k], message: `${reader.faults[k].message} (${label})` };
  });
  reader.finish();
  return [...drafts.values()].map(({ zone, spawnId, mode, steps }) => {
    const points = [...steps].sort(([a], [b]) => a - b).map(([, { point }]) => point);
    return defineRoute({
      name: [zone ?? [], spawnId ?? []].flat().join('/') || 'route',
      zone,
      spawnId,
      mode,
      points,
    });
  });
}
