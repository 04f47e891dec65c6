import { describeValue } from '@kinema/ecs-core';
import type { SourceText } from '@kinema/movement-core';
import type { Route } from '@kinema/movement-waypoint';
import { locatedTable } from './located-table';
import { isCommaNumber } from './numbers';

const STATEMENT = /^(spawn|at[ \t]+time|move[ \t]+to)\b[ \t:]*(.*)$/is;
const SECOND_STATEMENT = /\b(at[ \t]+time|move[ \t]+to)\b|[\s,;]spawn[ \t:]/i;

export const isSchedule = (text: string): boolean =>
  /^[ \t]*(spawn[ \t:]+[^\s:]\S*[ \t]*(?:$|#|\/\/|at[ \t]+time|move[ \t]+to)|at[ \t]+time\b|move[ \t]+to\b)/im.test(
    text,
  );

/** The coordinates of a MOVE TO, or what is wrong with them. */
function coordinatesOf(given: string): string[] | string {
  const text = given
    .replace(/^\((.*)\)$/, '$1')
    .replace(/\s+/g, ' ')
    .trim();
  const parts = text.split(/ ?[,;] ?| /);
  if (parts.length < 2 || parts.length > 3 || parts.includes(''))
    return 'with decimal points and none left empty';
  // Where the marks between them differ, as in "10,5, 20" or "1 200, 300", the tighter one may be inside a number.
  const groups = text.split(/,? ,?|;/);
  return (groups.length > 1 && groups.some(isCommaNumber)) ||
    (/[,;]/.test(text) && /\d \d{3}(?!\d)/.test(text))
    ? 'parted alike, since these could be two numbers or three. Use decimal points and no thousands marks'
    : parts;
}

/** `SPAWN 0`, `AT TIME 10` and `MOVE TO 1, 2, 3`, one to a line. Each spawn's route is walked once. */
export function readSchedule(source: SourceText): Route[] {
  const rows: unknown[][] = [];
  const offsets: { move: number; time: number }[] = [];
  let spawnID = '0';
  let time: { value: string; offset: number } | undefined;
  const dropTime = (): undefined => time && source.fault(time.offset, 'AT TIME needs a MOVE TO after it');
  let start = 0;
  for (const line of source.text.split('\n')) {
    const offset = start + line.length - line.trimStart().length;
    const text = line.split(/#|\/\//, 1)[0].trim();
    start += line.length + 1;
    if (text === '') continue;
    const [, keyword = '', rest = ''] = STATEMENT.exec(text) ?? [];
    const kind = keyword[0]?.toLowerCase();
    if (SECOND_STATEMENT.test(rest)) {
      source.fault(
        offset,
        `has more than one statement. Give each a line of its own (got ${describeValue(text)})`,
      );
      time = undefined;
    } else if (kind === 'm') {
      const parts = coordinatesOf(rest);
      if (typeof parts === 'string') {
        source.fault(offset, `MOVE TO takes x, y and optionally z, ${parts} (got ${describeValue(rest)})`);
      } else {
        rows.push([spawnID, rows.length, 'once', time?.value, parts[0], parts[1], parts[2] ?? 0]);
        offsets.push({ move: offset, time: time?.offset ?? offset });
      }
      time = undefined;
    } else if (kind && rest !== '') {
      dropTime();
      time = kind === 'a' ? { value: rest, offset } : undefined;
      if (kind === 's') spawnID = rest;
      if (kind === 's' && /^\d+[\s,;:]/.test(rest))
        source.warn(offset, `SPAWN takes one id, so all of ${describeValue(rest)} is taken for it`);
    } else {
      source.fault(offset, `must be SPAWN n, AT TIME t or MOVE TO x, y, z (got ${describeValue(text)})`);
    }
  }
  dropTime();
  source.finish();
  const table = locatedTable(source, ['spawnID', 'step', 'mode', 'time', 'x', 'y', 'z'], undefined, {
    head: () => 0,
    cell: (row, key) => offsets[row][key === 'time' ? 'time' : 'move'],
  });
  for (const row of rows) table.add(row);
  const routes = table.routes();
  source.finish();
  return routes;
}
