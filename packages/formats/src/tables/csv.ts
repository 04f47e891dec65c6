import { describeValue } from '@kinema/ecs-core';
import type { SourceText } from '@kinema/movement-core';
import { routeGrammar, type Route } from '@kinema/movement-waypoint';
import Papa from 'papaparse';
import { parseName, readColumns } from './columns';
import type { Header } from './header';
import { routesAt } from './located-rows';
import { numberReader } from './numbers';

const EMPTY = /^(null|\\n)?$/i;

interface Line {
  cells: string[];
  start: number;
}

/** A quote opens a cell only as its first character, so spaces before one move inside it. Every offset stays true. */
function withQuotesFirst(text: string, delimiter: string): string {
  const gap = delimiter === '\t' ? ' *' : '[ \\t]*';
  const edge = `[${delimiter}\\n]`;
  const quoted = new RegExp(`(?<=^|${edge})(${gap})"([^"]*(?:""[^"]*)*")(?=${gap}(?:${edge}|$))`, 'g');
  return text.replace(quoted, '"$1$2');
}

export function readCsv(source: SourceText, { offset, delimiter }: Header): Route[] {
  const text = withQuotesFirst(source.text.slice(offset), delimiter);
  const lines: Line[] = [];
  let start = offset;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step({ data, errors, meta }) {
      if (errors.length > 0) source.stop(start, `has a badly quoted cell: ${errors[0].message}`);
      if (data.some((cell) => cell.trim() !== '')) lines.push({ cells: data, start });
      start = offset + meta.cursor;
    },
  });
  const after = (at: number, cell: string): number =>
    at + cell.length + (text[at - offset] === '"' ? 2 + cell.split('"').length : 1);
  const cellAt = ({ cells, start }: Line, index = 0): number => cells.slice(0, index).reduce(after, start);

  const names = lines[0].cells;
  const starts = [lines[0].start];
  for (const name of names) starts.push(after(starts.at(-1)!, name));
  const indexes = new Map<string, number>();
  const columns = readColumns(source, names, (i) => starts[i]).flatMap((column, index) => {
    if (!column) return [];
    if (indexes.has(column.key))
      return source.fault(starts[index], `has the column "${column.key}" twice`) ?? [];
    indexes.set(column.key, index);
    return { ...column, index };
  });
  // Exports that were joined together repeat the header.
  const heads = names.map(parseName);
  const isHeader = ({ cells }: Line): boolean =>
    cells.length === heads.length &&
    cells.every((cell, i) => {
      const { key, unit } = parseName(cell);
      return key === heads[i].key && unit === heads[i].unit;
    });
  const body = lines.slice(1).filter((line) => !isHeader(line));
  if (body.length === 0) source.warn(offset, 'has a header and no rows');
  // An id such as 1.2 is a label, and says nothing of how the table writes its numbers.
  const measures = columns.filter(({ key }) => key in routeGrammar.point);
  const read = numberReader(
    body.flatMap(({ cells }) =>
      measures.map(({ index }) => cells[index] ?? '').filter((cell) => /[.,]/.test(cell)),
    ),
    delimiter,
  );
  const rows = body.map((line) => {
    const { cells } = line;
    if (cells.slice(names.length).some((cell) => cell.trim() !== '')) {
      source.fault(
        cellAt(line, names.length),
        `has ${cells.length} cells, and the header ${names.length}. A cell that holds the delimiter, such as a decimal comma, needs quotes`,
      );
    }
    const valueOf = (key: string, index: number): string | undefined => {
      const cell = (cells[index] ?? '').trim();
      if (EMPTY.test(cell)) return '';
      if (key === 'zone' || key === 'mode' || /^-?\d*$/.test(cell)) return cell;
      if (key === 'id' || key === 'spawnid') return read(cell) ?? cell;
      return (
        read(cell) ??
        source.fault(
          cellAt(line, index),
          `${describeValue(cell)} could be a fraction or a thousand. Write it without a thousands mark, or with a fourth decimal`,
          key,
        )
      );
    };
    return Object.fromEntries(columns.map(({ key, index, convert }) => [key, convert(valueOf(key, index))]));
  });
  return routesAt(source, rows, (row, column) => cellAt(body[row], indexes.get(column)));
}
