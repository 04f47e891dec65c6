import { describeValue } from '@kinema/ecs-core';
import type { SourceText } from '@kinema/movement-core';
import type { Route } from '@kinema/movement-waypoint';
import { routesAt } from './located-rows';

const STATEMENT = /^(spawn|at[ \t]+time|move[ \t]+to)\b[ \t:]*(.*)$/i;

export const isSchedule = (text: string): boolean =>
  /^[ \t]*(spawn[ \t:]+\S+[ \t]*(?:$|#|\/\/)|at[ \t]+time\b|move[ \t]+to\b)/im.test(text.slice(0, 16_384));

/** `SPAWN 0`, `AT TIME 10` and `MOVE TO 1, 2, 3`, one to a line. Each spawn's route is walked once. */
export function readSchedule(source: SourceText): Route[] {
  const rows: Record<string, unknown>[] = [];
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
    const [, keyword = '', rest] = STATEMENT.exec(text) ?? [];
    const kind = keyword[0]?.toLowerCase();
    if (kind === 'm') {
      const parts = rest
        .replace(/^\((.*)\)$/, '$1')
        .trim()
        .split(/[\s,;]+/);
      // "1,5 2" could be two numbers with a decimal comma, or three without.
      if (parts.length < 2 || parts.length > 3 || (/\d,\d/.test(rest) && /\d\s+[\d+-]|;/.test(rest))) {
        source.fault(
          offset,
          `MOVE TO takes x, y and optionally z, with decimal points (got ${describeValue(rest)})`,
        );
      } else {
        rows.push({
          spawnID,
          step: rows.length,
          mode: 'once',
          time: time?.value,
          x: parts[0],
          y: parts[1],
          z: parts[2] ?? 0,
        });
        offsets.push({ move: offset, time: time?.offset ?? offset });
      }
      time = undefined;
    } else if (kind && rest !== '') {
      dropTime();
      time = kind === 'a' ? { value: rest, offset } : undefined;
      if (kind === 's') spawnID = rest;
    } else {
      source.fault(offset, `must be SPAWN n, AT TIME t or MOVE TO x, y, z (got ${describeValue(text)})`);
    }
  }
  dropTime();
  return routesAt(source, rows, (row, column) => offsets[row][column === 'time' ? 'time' : 'move']);
}
