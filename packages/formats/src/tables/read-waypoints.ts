import { pathTo, SourceText, type TextOptions } from '@kinema/movement-core';
import type { Route } from '@kinema/movement-waypoint';
import { isData, JsonFile } from '../json/json-file';
import { findHeader, readCsv } from './csv';
import { columnKey, routesAt } from './located-rows';
import { isSchedule, readSchedule } from './schedule';

/** Whether a text begins as JSON does, after any comments. A title in brackets does not count. */
export const looksLikeJson = (text: string): boolean =>
  /^(?:\s|\/\/[^\n]*\n|\/\*[^]*?\*\/)*(?:\{|\[\s*(?:[[{\]/]|$))/.test(
    text.slice(0, 4096).replace(/\s+/g, (gap) => (gap.includes('\n') ? '\n' : ' ')),
  );

/** A list of rows; an object with one, as DBeaver writes; or phpMyAdmin's list of parts, one of which is the table. */
function readJsonRows(file: JsonFile): Route[] {
  const { data } = file;
  const lists = isData(data) ? Object.keys(data).filter((key) => Array.isArray(data[key])) : [];
  const table = Array.isArray(data)
    ? data.findIndex((part) => isData(part) && part.type === 'table' && Array.isArray(part.data))
    : -1;
  const key = lists.includes('rows') ? 'rows' : lists.length === 1 ? lists[0] : undefined;
  const [rows, path] = key
    ? [(data as Record<string, unknown>)[key], pathTo('', key)]
    : table >= 0
      ? [(data as { data: unknown }[])[table].data, `[${table}].data`]
      : [data, ''];
  if (!Array.isArray(rows)) return file.source.stop(file.offsetOf(''), 'must hold a list of rows');
  return routesAt(file.source, rows, (row, column) => {
    const name = isData(rows[row]) && Object.keys(rows[row]).find((each) => columnKey(each) === column);
    return file.offsetOf(name ? pathTo(pathTo(path, row), name) : pathTo(path, row));
  });
}

/** Reads routes from a table of waypoints, as CSV or JSON rows, or from a typed schedule. */
export function readWaypoints(text: string, options: TextOptions = {}): Route[] {
  const source = new SourceText(text, options);
  if (looksLikeJson(source.text)) return readJsonRows(new JsonFile(text, options));
  return !findHeader(source.text) && isSchedule(source.text) ? readSchedule(source) : readCsv(source);
}
