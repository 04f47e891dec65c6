import { describeValue } from '@kinema/ecs-core';
import type { SourceText } from '@kinema/movement-core';
import { routeGrammar, type Route } from '@kinema/movement-waypoint';
import Papa from 'papaparse';
import { columnKey, routesAt } from './located-rows';
import { numberReader } from './numbers';

/** The header must be within this many characters of the top. */
const HEADER_WITHIN = 16_384;
const EMPTY = /^(null|\\n)?$/i;

/** The first line that has the columns x and y, by any delimiter. */
export function findHeader(text: string): { offset: number; delimiter: string } | undefined {
  let offset = 0;
  for (const line of text.slice(0, HEADER_WITHIN).split('\n')) {
    for (const delimiter of [',', ';', '\t']) {
      const names = line.split(delimiter).map((name) => columnKey(name.replace(/["`]/g, '')));
      if (names.includes('x') && names.includes('y')) return { offset, delimiter };
    }
    offset += line.length + 1;
  }
  return undefined;
}

export function readCsv(source: SourceText): Route[] {
  const { offset, delimiter } =
    findHeader(source.text) ??
    source.stop(0, 'has no header row with the columns x and y, parted by commas, semicolons or tabs');
  const lines: { cells: string[]; start: number }[] = [];
  let start = offset;
  Papa.parse<string[]>(source.text.slice(offset), {
    delimiter,
    newline: '\n',
    step({ data, errors, meta }) {
      if (errors.length > 0) source.stop(start, `has a badly quoted cell: ${errors[0].message}`);
      if (data.some((cell) => cell.trim() !== '')) lines.push({ cells: data, start });
      start = offset + meta.cursor;
    },
  });
  const cellAt = ({ cells, start }: (typeof lines)[number], column: number): number =>
    cells
      .slice(0, Math.max(column, 0))
      .reduce(
        (at, cell) => at + cell.length + (source.text[at] === '"' ? 2 + cell.split('"').length : 1),
        start,
      );

  const keysOf = (cells: string[]): string[] => cells.map((name) => columnKey(name.replace(/["`]/g, '')));
  const keys = keysOf(lines[0].cells);
  const numeric = ['id', 'spawnid', ...Object.keys(routeGrammar.point)];
  keys.forEach((key, i) => {
    if ([...numeric, 'zone', 'mode'].includes(key) && keys.indexOf(key) < i)
      source.fault(cellAt(lines[0], i), `has the column "${key}" twice`);
  });
  // Exports that were joined together repeat the header.
  const body = lines.slice(1).filter(({ cells }) => keysOf(cells).join() !== keys.join());
  if (body.length === 0) source.warn(offset, 'has a header and no rows');
  const read = numberReader(
    body.flatMap(({ cells }) => cells.filter((cell, i) => numeric.includes(keys[i]) && /[.,]/.test(cell))),
    delimiter,
  );
  const rows = body.map((line) => {
    const { cells } = line;
    if (cells.slice(keys.length).some((cell) => cell.trim() !== '')) {
      source.fault(
        cellAt(line, keys.length),
        `has ${cells.length} cells, and the header ${keys.length}. A cell that holds the delimiter, such as a decimal comma, needs quotes`,
      );
    }
    const valueOf = (key: string, i: number): string | undefined => {
      const cell = (cells[i] ?? '').trim();
      if (key === 'zone' || EMPTY.test(cell)) return key === 'zone' ? cell : '';
      return !numeric.includes(key) || /^-?\d*$/.test(cell)
        ? cell
        : (read(cell) ??
            source.fault(
              cellAt(line, i),
              `${describeValue(cell)} could be a fraction or a thousand. Write it without a thousands mark`,
              key,
            ));
    };
    return Object.fromEntries(keys.map((key, i) => [key, valueOf(key, i)]));
  });
  return routesAt(source, rows, (row, column) => cellAt(body[row], keys.indexOf(column)));
}
