// Adding to and removing from the lists and objects of a JSON text. Only the characters that must change do, so comments and layout stay.
import type { Node } from 'jsonc-parser';

export interface Change {
  from: number;
  to?: number;
  insert?: string;
}

export const endOf = (node: Node): number => node.offset + node.length;

/** White space and comments, and the same within one line. */
const GAP = /(?:\s|\/\/.*|\/\*[^]*?\*\/)*/y;
const REST_OF_LINE = /(?:[ \t,]|\/\*.*?\*\/)*(?:\/\/.*)?(?=\n)/y;

function skip(pattern: RegExp, text: string, from: number): number | undefined {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

function commaAfter(text: string, node: Node): number | undefined {
  const at = skip(GAP, text, endOf(node))!;
  return text[at] === ',' ? at : undefined;
}

/** What stands before a node on its line. */
export const indentOf = (text: string, node: Node): string =>
  text.slice(text.lastIndexOf('\n', node.offset) + 1, node.offset);

/** Adds items to a list after one of them: on lines of their own if that has one, beneath any comment of its. */
export function insertAfter(text: string, node: Node, items: string[]): Change[] {
  const [indent, lineEnd, comma] = [
    indentOf(text, node),
    skip(REST_OF_LINE, text, endOf(node)),
    commaAfter(text, node),
  ];
  if (/\S/.test(indent) || lineEnd === undefined || (comma ?? 0) > lineEnd)
    return [{ from: endOf(node), insert: `, ${items.join(', ')}` }];
  const lines = items.map((item) => `\n${indent}${item}`).join(',');
  return comma === undefined
    ? [
        { from: endOf(node), insert: ',' },
        { from: lineEnd, insert: lines },
      ]
    : [{ from: lineEnd, insert: `${lines},` }];
}

/** Removes neighbouring items of a list, or properties of an object. */
export function removeItems(text: string, doomed: Node[]): Change[] {
  const changes = doomed.flatMap((node): Change[] => {
    const comma = commaAfter(text, node);
    const [indent, end] = [indentOf(text, node), comma === endOf(node) ? comma + 1 : endOf(node)];
    const blank = /^[ \t]*/.exec(text.slice(end, end + 200))![0].length;
    const alone = !/\S/.test(indent) && text[end + blank] === '\n';
    const own = alone
      ? { from: node.offset - indent.length, to: end + blank + 1 }
      : { from: node.offset, to: end + blank };
    return comma !== undefined && comma > endOf(node) ? [own, { from: comma, to: comma + 1 }] : [own];
  });
  // Where the list had no trailing comma, it gets none.
  const siblings = doomed[0].parent!.children!;
  const previous = siblings[siblings.indexOf(doomed[0]) - 1];
  if (!previous || doomed.at(-1) !== siblings.at(-1) || commaAfter(text, doomed.at(-1)!) !== undefined)
    return changes;
  const comma = commaAfter(text, previous)!;
  return [
    { from: comma, to: comma + (text[comma + 1] === ' ' && comma + 2 === doomed[0].offset ? 2 : 1) },
    ...changes,
  ];
}
