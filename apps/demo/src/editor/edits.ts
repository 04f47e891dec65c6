// Changes to a scene's text. Each touches only the characters that it must, so comments and layout stay.
import type { Point } from '@kinema/movement-core';
import type { Node } from 'jsonc-parser';
import { member, strideOf, type Handle } from './handles';

export interface Change {
  from: number;
  to?: number;
  insert?: string;
}

const round = (value: number): number => Number(value.toFixed(2)) + 0;
const endOf = (node: Node): number => node.offset + node.length;
const mix = (a: Point, b: Point, t: number): Point => ({
  x: a.x + (b.x - a.x) * t,
  y: a.y + (b.y - a.y) * t,
});

const place = ({ node }: Handle, to: Point): Change[] =>
  (['x', 'y'] as const).map((axis) => ({
    from: member(node, axis)!.offset,
    to: endOf(member(node, axis)!),
    insert: String(round(to[axis])),
  }));

/** The anchor of a cubic takes its controls along. */
export function moveHandle(handle: Handle, to: Point): Change[] {
  const { chain } = handle;
  const index = chain?.handles.indexOf(handle) ?? 0;
  const controls =
    chain?.curve === 'cubic' && handle.role === 'anchor'
      ? [chain.handles[index - 1], chain.handles[index + 1]].filter(Boolean)
      : [];
  return [handle, ...controls].flatMap((each) =>
    place(each, { x: each.x + to.x - handle.x, y: each.y + to.y - handle.y }),
  );
}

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

const indentOf = (text: string, node: Node): string =>
  text.slice(text.lastIndexOf('\n', node.offset) + 1, node.offset);

/** Adds items to a list after one of them: on lines of their own if that has one, beneath any comment of its. */
function insertAfter(text: string, node: Node, items: string[]): Change[] {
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

/** A neighbour's text with other coordinates: a `moveTo` keeps its pace, and a route's point its height. */
function itemLike(text: string, { node, role }: Handle, at: Point): string {
  const kept = (keys: string[]): string[] =>
    keys.flatMap((key) =>
      member(node, key)
        ? `"${key}": ${text.slice(member(node, key)!.offset, endOf(member(node, key)!))}`
        : [],
    );
  return `{ ${[...kept(['type']), `"x": ${round(at.x)}`, `"y": ${round(at.y)}`, ...kept(role === 'target' ? ['speed', 'duration', 'ease'] : ['z'])].join(', ')} }`;
}

/** The points that cut a Bézier curve in two at `t`, from its start to its end. */
export function split(points: readonly Point[], t: number): Point[] {
  if (points.length === 1) return [...points];
  return [
    points[0],
    ...split(
      points.slice(1).map((point, i) => mix(points[i], point, t)),
      t,
    ),
    points.at(-1)!,
  ];
}

/** The anchor at or before a handle, and the points of the stretch that begins there. Past the last, that is just the anchor. */
function stretchOf(handle: Handle): Handle[] {
  const { handles } = handle.chain!;
  const stride = strideOf(handle.chain!);
  const first = Math.floor(handles.indexOf(handle) / stride) * stride;
  return handles.slice(first, first + stride + 1);
}

/**
 * Adds a point to the stretch after a handle. A Bézier curve is cut at `t` and keeps its shape. Other chains get `at`,
 * by default half-way. Returns the changes, and how many places after the stretch's first the new anchor is.
 */
export function addPoint(
  text: string,
  handle: Handle,
  t = 0.5,
  at?: Point,
): { changes: Change[]; after: Handle; by: number } {
  const { handles, closed } = handle.chain!;
  const by = strideOf(handle.chain!);
  const stretch = stretchOf(handle);
  const [after] = stretch;
  const insert = (behind: Handle, points: Point[]): Change[] =>
    insertAfter(
      text,
      behind.node,
      points.map((point) => itemLike(text, after, point)),
    );
  if (by > 1 && stretch.length > by) {
    const points = split(stretch, t);
    // The old controls stay, with their comments, as the first of the new ones.
    return {
      changes: [
        ...stretch.slice(1, -1).flatMap((control, i) => place(control, points[i + 1])),
        ...insert(stretch.at(-2)!, points.slice(by, -1)),
      ],
      after,
      by,
    };
  }
  const next = stretch[1] ?? (closed && handles.length > 1 ? handles[0] : undefined);
  const before = handles.at(-2) ?? { x: after.x - 80, y: after.y };
  const goal =
    at ??
    (next
      ? mix(after, next, 0.5)
      : mix(before, after, 1 + 80 / (Math.hypot(after.x - before.x, after.y - before.y) || 1)));
  return {
    changes: insert(
      after,
      Array.from({ length: by }, (_, i) => mix(after, goal, (i + 1) / by)),
    ),
    after,
    by,
  };
}

/** Deletes a point, and as many controls as keep its curve whole. The last point of a path or route stays. */
export function deletePoint(text: string, handle: Handle): Change[] {
  const { handles, curve } = handle.chain!;
  const stride = strideOf(handle.chain!);
  if (curve !== 'moves' && handles.length <= stride) return [];
  const anchor = Math.round(handles.indexOf(handle) / stride) * stride;
  const first = anchor === 0 ? 0 : Math.min(anchor - Number(stride > 1), handles.length - stride);
  const doomed = handles.slice(first, first + stride).map(({ node }) => node);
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
