import { describeValue } from '@kinema/ecs-core';
import type { SourceText } from '@kinema/movement-core';
import { routeGrammar, type Route, type RouteTable } from '@kinema/movement-waypoint';
import Papa from 'papaparse';
import type { Header } from './header';
import { locatedTable, type Mappings } from './located-table';
import { numberReader } from './numbers';

const EMPTY = /^(null|\\n)?$/i;

interface Line {
  cells: string[];
  start: number;
  end: number;
}

/** A quote opens a cell only as its first character, so spaces before one move inside it. Every offset stays true. */
function withQuotesFirst(text: string, delimiter: string): string {
  const gap = delimiter === '\t' ? ' *' : '[ \\t]*';
  const edge = `[${delimiter}\\n]`;
  const quoted = new RegExp(`(?<=^|${edge})(${gap})"([^"]*(?:""[^"]*)*")(?=${gap}(?:${edge}|$))`, 'g');
  return text.replace(quoted, '"$1$2');
}

/** A table's lines, which are parsed again for each pass, so that a large file is never held as cells. */
class Lines {
  private readonly text: string;

  constructor(
    private readonly source: SourceText,
    private readonly header: Header,
  ) {
    this.text = withQuotesFirst(source.text.slice(header.offset), header.delimiter);
  }

  /** Visits the lines that are not blank, between two offsets of the source. */
  each(visit: (line: Line) => void, from = this.header.offset, to = Infinity): void {
    const { offset, delimiter } = this.header;
    let start = from;
    Papa.parse<string[]>(this.text.slice(from - offset, to - offset), {
      delimiter,
      newline: '\n',
      step: ({ data, errors, meta }) => {
        const end = from + meta.cursor;
        if (errors.length > 0) this.source.stop(start, `has a badly quoted cell: ${errors[0].message}`);
        if (data.some((cell) => cell.trim() !== '')) visit({ cells: data, start, end });
        start = end;
      },
    });
  }

  /** The first line between two offsets. */
  at(from: number, to: number): Line {
    let first: Line | undefined;
    this.each((line) => (first ??= line), from, to);
    return first!;
  }

  offsetOf({ cells, start }: Line, index: number): number {
    const after = (at: number, cell: string): number =>
      at + cell.length + (this.text[at - this.header.offset] === '"' ? 2 + cell.split('"').length : 1);
    return cells.slice(0, Math.max(index, 0)).reduce(after, start);
  }
}

const plainName = (name: string): string => name.toLowerCase().replace(/[\s_"`-]/g, '');

export function readCsv(source: SourceText, header: Header, columns: Mappings): Route[] {
  const lines = new Lines(source, header);
  const starts: number[] = [];
  let [head, current]: (Line | undefined)[] = [];
  let table: RouteTable | undefined;
  // Exports that were joined together repeat the header.
  const isHeader = ({ cells }: Line): boolean =>
    cells.length === head!.cells.length &&
    cells.every((cell, i) => plainName(cell) === plainName(head!.cells[i]));
  // An id such as 1.2 is a label, and says nothing of how the table writes its numbers.
  const read = numberReader(
    (visit) =>
      lines.each(({ cells }) =>
        cells.forEach((cell, i) => table!.keys[i]! in routeGrammar.point && visit(cell)),
      ),
    header.delimiter,
  );

  function begin(line: Line): RouteTable {
    head = line;
    const made: RouteTable = locatedTable(source, line.cells, columns, {
      head: (index) => lines.offsetOf(line, index),
      cell: (row, key) =>
        lines.offsetOf(lines.at(starts[row], starts[row + 1] ?? current!.end), made.keys.indexOf(key)),
    });
    made.keys.forEach((key, i) => {
      if (key && made.keys.indexOf(key) < i)
        source.fault(lines.offsetOf(line, i), `has the column "${key}" twice`);
    });
    source.finish();
    return made;
  }

  function valueOf(line: Line, key: string | undefined, index: number): string {
    const cell = (line.cells[index] ?? '').trim();
    if (key === undefined || EMPTY.test(cell)) return '';
    if (key === 'zone' || key === 'mode' || /^-?\d*$/.test(cell)) return cell;
    const number = read(cell);
    if (number !== undefined || key === 'id' || key === 'spawnid') return number ?? cell;
    const advice = 'Write it without a thousands mark, or with a fourth decimal';
    source.fault(
      lines.offsetOf(line, index),
      `${describeValue(cell)} could be a fraction or a thousand. ${advice}`,
      key,
    );
    return '1';
  }

  lines.each((line) => {
    if (!table) return void (table = begin(line));
    if (isHeader(line)) return;
    const { cells } = (current = line);
    const { keys } = table;
    starts.push(line.start);
    if (cells.length > keys.length && cells.slice(keys.length).some((cell) => cell.trim() !== '')) {
      const advice = 'A cell that holds the delimiter, such as a decimal comma, needs quotes';
      source.fault(
        lines.offsetOf(line, keys.length),
        `has ${cells.length} cells, and the header ${keys.length}. ${advice}`,
      );
    }
    table.add(keys.map((key, i) => valueOf(line, key, i)));
  });
  if (starts.length === 0) source.warn(header.offset, 'has a header and no rows');
  source.finish();
  const routes = table!.routes();
  source.finish();
  return routes;
}
