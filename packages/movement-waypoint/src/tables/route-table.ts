import { checkField, describeValue, type Field } from '@kinema/ecs-core';
import { fromDegrees, TAU } from '@kinema/movement-core';
import { defineRoute, routeFields, routeModes, routePointFields } from '../route';
import type { Route, RouteMode, RoutePoint } from '../route';
import { fillBlankZones } from './blank-zones';
import { readColumns, type Column } from './columns';
import type { ColumnMapping } from './layouts';
import { parseName } from './units';

/** A problem in a table. It lies in a `row`'s cell for `key`, or in the head of the column at `index`, or else in the whole. */
export interface TableProblem {
  readonly isFault: boolean;
  readonly message: string;
  readonly row?: number;
  readonly key?: string;
  readonly index?: number;
}

/** The options of a `RouteTable`. */
export interface RouteTableOptions {
  /** What the table's own columns hold, by their names. */
  columns?: Readonly<Record<string, ColumnMapping>>;
  /** Whether a blank zone may stand for a spreadsheet's merged cell, and so take the zone of its spawn's other rows. */
  mergedCells?: boolean;
  report?(problem: TableProblem): void;
}

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const TOTAL = /^(grand ?|sub-?)?(totals?|sum):?$/i;
const ROUNDED = /^\d(\.\d+)?e\+\d\d$/i;

const asNumber = (value: unknown): unknown =>
  typeof value === 'bigint' || (typeof value === 'string' && NUMBER.test(value)) ? Number(value) : value;

/** The same text for 7, 7n and "7.0", with no digit of a long id lost. */
const asId = (value: unknown): string | undefined =>
  value === undefined ? undefined : String(value).replace(/^(-?)0*(0|[1-9]\d*)(\.0*)?$/, '$1$2');

/** For readers of files: takes a table of waypoints row by row, and makes its routes. It keeps no object for a row. */
export class RouteTable {
  /** For each of the names: which of Kinema's columns it is, in lower case, or `undefined`. */
  readonly keys: readonly (string | undefined)[];
  private readonly columns: (Column | undefined)[];
  /** A point's fields that the table has. An empty cell is NaN. */
  private readonly measures: { key: string; field: Field; values: number[] }[];
  private readonly ids: unknown[] = [];
  private readonly zones: (string | undefined)[] = [];
  private readonly spawnIds: (string | undefined)[] = [];
  private readonly modes: (RouteMode | undefined)[] = [];
  private readonly texts = new Map<string | undefined, string | undefined>();
  private readonly faulty = new Set<number>();
  private readonly warned = new Set<string>();
  private readonly cells = new Map<string, unknown>();

  constructor(
    names: readonly string[],
    private readonly options: RouteTableOptions = {},
  ) {
    const at = (isFault: boolean) => (index: number, message: string) =>
      options.report?.({ isFault, message, index: index < 0 ? undefined : index });
    this.columns = readColumns(names, options.columns ?? {}, { warn: at(false), fault: at(true) });
    this.keys = this.columns.map((column) => column?.key);
    this.measures = Object.entries(routePointFields)
      .filter(([key]) => key === 'x' || key === 'y' || this.keys.includes(key))
      .map(([key, field]) => ({ key, field, values: [] }));
  }

  /** A name as a table compares it: in lower case, and without a unit or marks between its words. */
  static keyOf(name: string): string {
    return parseName(name).key;
  }

  /** Takes the next row, with a cell for each name. Of two cells for one column, the later counts unless it is empty. */
  add(given: readonly unknown[]): void {
    const { cells, columns, ids } = this;
    const row = this.zones.length;
    cells.clear();
    columns.forEach((column, i) => {
      let cell: unknown =
        typeof given[i] === 'string' ? given[i].trim() || undefined : (given[i] ?? undefined);
      if (column?.convert && typeof asNumber(cell) === 'number') cell = column.convert(Number(cell));
      if (column && cell !== undefined) cells.set(column.key, cell);
    });
    ids.push(cells.get('id'));
    for (const { key, field, values } of this.measures) {
      const value = field.angle ? fromDegrees(asNumber(cells.get(key))) : asNumber(cells.get(key));
      // A table may do without these altogether, but a single row may not.
      const problem =
        value === undefined && (key === 'z' || key === 'step') ? 'is required' : checkField(field, value);
      if (problem) this.fault(row, key, problem);
      values.push(problem ? NaN : ((value as number | undefined) ?? NaN));
    }
    this.zones.push(this.shared(this.exact(row, 'zone')?.toString()));
    this.spawnIds.push(this.shared(asId(this.exact(row, 'spawnid'))));
    this.modes.push(this.modeIn(row));
    this.doubt(row);
  }

  /** One route for each zone and spawn, in the order in which they first appear. After a fault there are none. */
  routes(): Route[] {
    const { zones, spawnIds, options } = this;
    const steps = this.measures.find(({ key }) => key === 'step')?.values;
    if (options.mergedCells)
      fillBlankZones(zones, spawnIds, steps, (row, message) =>
        options.report?.({ isFault: false, message, row, key: 'zone' }),
      );
    const groups = new Map<string, number[]>();
    let rows: number[] = [];
    for (let row = 0; row < zones.length; row++) {
      if (row === 0 || zones[row] !== zones[row - 1] || spawnIds[row] !== spawnIds[row - 1]) {
        const name = JSON.stringify([zones[row], spawnIds[row]]);
        groups.set(name, (rows = groups.get(name) ?? []));
      }
      if (!this.faulty.has(row)) rows.push(row);
    }
    const modes = [...groups.values()].map((each) => this.arrange(each, steps));
    return this.faulty.size > 0 ? [] : [...groups.values()].map((each, i) => this.routeOf(each, modes[i]));
  }

  /** Puts a route's rows in order, and returns its mode. */
  private arrange(rows: number[], steps: readonly number[] | undefined): RouteMode | undefined {
    let mode: RouteMode | undefined;
    for (const row of rows) {
      const own = this.modes[row];
      if (own && (mode ??= own) !== own)
        this.fault(row, 'mode', `is ${own}, but an earlier row of that route has ${mode}`);
    }
    if (!steps) return mode;
    rows.sort((a, b) => steps[a] - steps[b]);
    for (let i = 1, first = rows[0]; i < rows.length; i++) {
      const row = rows[i];
      if (steps[row] !== steps[first]) first = row;
      else {
        const route = `spawn ${this.spawnIds[row] ?? '(none)'} in zone ${describeValue(this.zones[row] ?? '')}`;
        this.fault(row, 'step', `repeats step ${steps[row]} of ${route}, from ${this.labelOf(first)}`);
      }
    }
    return mode;
  }

  private routeOf(rows: readonly number[], mode: RouteMode | undefined): Route {
    const [zone, spawnId] = [this.zones[rows[0]], this.spawnIds[rows[0]]];
    const points = rows.map((row) => {
      const point: Record<string, number> = {};
      for (const { key, values } of this.measures) if (!Number.isNaN(values[row])) point[key] = values[row];
      return point as unknown as RoutePoint;
    });
    const name = [zone ?? [], spawnId ?? []].flat().join('/') || 'route';
    return defineRoute({ name, zone, spawnId, mode, points });
  }

  /** A cell that names a route, unless it is a number whose last digits have been lost on the way here. */
  private exact(row: number, key: string): unknown {
    const cell = this.cells.get(key);
    if (cell === undefined && key === 'spawnid' && this.keys.includes(key))
      this.fault(row, key, 'is required');
    else if (typeof cell === 'number' && Math.abs(cell) > Number.MAX_SAFE_INTEGER)
      this.fault(
        row,
        key,
        `is too large for a number, so routes could merge (got ${cell}). Have the driver give it as text or a BigInt`,
      );
    else if (typeof cell === 'string' && ROUNDED.test(cell))
      this.fault(
        row,
        key,
        `has been rounded, so routes could merge (got ${describeValue(cell)}). Format that column as text`,
      );
    return cell;
  }

  private modeIn(row: number): RouteMode | undefined {
    const given = this.cells.get('mode');
    if (given === undefined) return undefined;
    const known = routeModes.find((each) => each.toLowerCase() === parseName(String(given)).key);
    if (!known) this.fault(row, 'mode', checkField(routeFields.mode, given)!);
    return known;
  }

  /** Warns, once for the table, of cells that can be read but are likely meant otherwise. */
  private doubt(row: number): void {
    const { cells, ids } = this;
    const warn = (key: string, message: string): void => {
      if (!this.warned.has(key)) this.options.report?.({ isFault: false, message, row, key });
      this.warned.add(key);
    };
    if (!cells.has('spawnid') && ids[row] !== undefined && ids[row] === ids[row - 1])
      warn(
        'id',
        "repeats, so it looks like a route's id. If it is, call it spawnID, or map it with { columns }",
      );
    for (const key of ['spawnid', 'zone'])
      if (typeof cells.get(key) === 'string' && TOTAL.test(cells.get(key) as string))
        warn(
          key,
          "looks like a spreadsheet's row of totals, and is read as a route. If it is none, delete the row",
        );
    const heading = asNumber(cells.get('heading'));
    if (typeof heading === 'number' && Math.abs(heading) > 2 * TAU)
      warn(
        'heading',
        `is ${heading} radians, which is more than two turns. For degrees, call the column "heading (deg)"`,
      );
  }

  /** One copy of a text that many rows hold. */
  private shared(text: string | undefined): string | undefined {
    if (!this.texts.has(text)) this.texts.set(text, text);
    return this.texts.get(text);
  }

  private labelOf(row: number): string {
    return `row ${row + 1}${this.ids[row] === undefined ? '' : `, id ${asId(this.ids[row])}`}`;
  }

  private fault(row: number, key: string, problem: string): void {
    this.faulty.add(row);
    this.options.report?.({ isFault: true, message: `${problem} (${this.labelOf(row)})`, row, key });
  }
}
