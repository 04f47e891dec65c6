// The BulletML patterns of a scene, each of which is one string of its text.
import type { Fault } from '@kinema/ecs-core';
import type { Path, SceneDocument } from './document';
import type { Change } from './layout';

export const patternPath = (name: string): Path => ['assets', 'bulletml', name, 'text'];

export const patternsOf = (document: SceneDocument): string[] =>
  Object.keys(document.dataAt(['assets', 'bulletml'])).filter(
    (name) => typeof document.get(patternPath(name)) === 'string',
  );

/** The one change that makes `before` into `after`. */
export function difference(before: string, after: string, offset = 0): Change {
  let [start, end] = [0, 0];
  const shorter = Math.min(before.length, after.length);
  while (start < shorter && before[start] === after[start]) start++;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  return {
    from: offset + start,
    to: offset + before.length - end,
    insert: after.slice(start, after.length - end),
  };
}

export function setPattern(document: SceneDocument, name: string, xml: string): Change {
  const { offset, length } = document.nodeAt(patternPath(name))!;
  return difference(document.text.slice(offset, offset + length), JSON.stringify(xml), offset);
}

/** For a fault inside a pattern's XML: the pattern, and the fault by its own line. */
export function inPattern({ path, message }: Fault): (Fault & { pattern: string }) | undefined {
  const [, plain, quoted] = /^assets\.bulletml(?:\.(.+)|\[(".+")\])$/.exec(path) ?? [];
  const [, line, column, words] = /<text>:(\d+):(\d+) (.*)/.exec(message) ?? [];
  if (!(plain ?? quoted) || !line) return undefined;
  return {
    pattern: plain ?? (JSON.parse(quoted) as string),
    path: '',
    message: words,
    line: Number(line),
    column: Number(column),
  };
}
