import { SourceText } from '@kinema/movement-core';
import type { Route } from '@kinema/movement-waypoint';
import { checkReadOptions, type ReadOptions } from '../options';
import { createScanner } from 'jsonc-parser';
import { JsonFile } from '../json/json-file';
import { readCsv } from './csv';
import { findHeader } from './header';
import { readJsonRows } from './json-rows';
import { isSchedule, readSchedule } from './schedule';

/** Whether a text begins as JSON does, after any comments. A title in brackets does not count. */
export function looksLikeJson(text: string): boolean {
  const trimmed = text.trimStart();
  const scanner = createScanner(trimmed, true);
  const next = (): string => (scanner.scan(), trimmed.charAt(scanner.getTokenOffset()));
  const first = next();
  return first === '{' || (first === '[' && ['[', '{', ']', ''].includes(next()));
}

/** Reads routes from a table of waypoints, as CSV or JSON rows, or from a typed schedule. */
export function readWaypoints(text: string, options: ReadOptions = {}): Route[] {
  checkReadOptions(options);
  const source = new SourceText(text, options);
  if (looksLikeJson(source.text)) return readJsonRows(new JsonFile(text, options), options.columns);
  const header = findHeader(source.text, options.columns);
  if ((!header || header.commented) && isSchedule(source.text)) return readSchedule(source);
  return header
    ? readCsv(source, header, options.columns)
    : source.stop(
        0,
        'has no header row with the columns x and y, parted by commas, semicolons or tabs. If they have other names, map those with { columns }',
      );
}
