// Moving, adding and deleting the points of paths, routes and scripts.
import type { Point } from '@kinema/movement-core';
import { member, strideOf, type Handle } from './handles';
import { endOf, insertAfter, removeItems, type Change } from './layout';

const round = (value: number): number => Number(value.toFixed(2)) + 0;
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

/** Deletes a point, and as many controls as keep its curve whole. The last point of a path or route stays. A control only lets go of its curve. */
export function deletePoint(text: string, handle: Handle): Change[] {
  const { handles, curve } = handle.chain!;
  const stride = strideOf(handle.chain!);
  const index = handles.indexOf(handle);
  const anchor = Math.round(index / stride) * stride;
  if (handle.role === 'control' && handles[anchor])
    return place(handle, stride === 2 ? mix(handles[index - 1], handles[index + 1], 0.5) : handles[anchor]);
  if (curve !== 'moves' && handles.length <= stride) return [];
  const first = anchor === 0 ? 0 : Math.min(anchor - Number(stride > 1), handles.length - stride);
  const doomed = handles.slice(first, first + stride).map(({ node }) => node);
  return removeItems(text, doomed);
}
