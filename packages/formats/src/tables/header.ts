import { RouteTable } from '@kinema/movement-waypoint';
import Papa from 'papaparse';
import type { Mappings } from './located-table';

/** The header must be within this many characters of the top. */
const HEADER_WITHIN = 16_384;
/** A `#` that is a whole cell, or ends one, heads a column of row numbers. */
const COMMENT = /(#|\/\/) *[^\s,;"]/;

/** A line that has the columns x and y. */
export interface Header {
  offset: number;
  delimiter: string;
  /** Whether it could as well be a comment that speaks of them. */
  commented: boolean;
  keys: string[];
}

const cellsOf = (line: string, delimiter: string): string[] =>
  Papa.parse<string[]>(line, { delimiter, newline: '\n' }).data[0] ?? [];

function asHeader(line: string, offset: number, columns: Mappings): Header | undefined {
  for (const delimiter of [',', ';', '\t']) {
    const cells = cellsOf(line, delimiter);
    const keys = new RouteTable(cells, { columns }).keys.map((key, i) => key ?? RouteTable.keyOf(cells[i]));
    if (!keys.includes('x') || !keys.includes('y')) continue;
    const commented = cells.slice(0, keys.indexOf('x')).some((cell) => COMMENT.test(cell));
    return { offset, delimiter, commented, keys };
  }
  return undefined;
}

function isRowUnder({ delimiter, keys }: Header, line: string): boolean {
  const cells = cellsOf(line, delimiter);
  return ['x', 'y'].some((key) => /^[\s"+\u2212.,-]*\d/.test(cells[keys.indexOf(key)] ?? ''));
}

/** A title or a comment may mention x and y too, so the header is the last such line above the numbers. */
export function findHeader(text: string, columns: Mappings): Header | undefined {
  let header: Header | undefined;
  let offset = 0;
  for (const line of text.slice(0, HEADER_WITHIN).split('\n')) {
    const next = columns || /x/i.test(line) ? asHeader(line, offset, columns) : undefined;
    offset += line.length + 1;
    if (!header) header = next;
    else if (!next) {
      if (!/^\s*(#|\/\/)/.test(line) && isRowUnder(header, line)) break;
    } else if (next.commented ? header.commented : next.keys.join() !== header.keys.join()) header = next;
  }
  return header;
}
