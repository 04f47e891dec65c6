// The points of a scene's text that can be dragged, each with its place in that text.
import type { Point } from '@kinema/movement-core';
import { findNodeAtLocation, type Node } from 'jsonc-parser';
import type { SceneDocument } from './document';

export interface Handle extends Point {
  /** Where it is in the data, such as `paths.swoop.points[2]`. It names the handle across edits. */
  key: string;
  /** A `control` shapes a curve without lying on it. */
  role: 'anchor' | 'control' | 'target' | 'start';
  /** The object that holds its x and y. */
  node: Node;
  chain?: Chain;
}

/** The points of one path or route, or the `moveTo` targets in one list of commands. */
export interface Chain {
  curve: 'cubic' | 'quadratic' | 'lines' | 'spline' | 'moves';
  closed: boolean;
  handles: Handle[];
}

export interface Handles {
  all: Handle[];
  chains: Chain[];
}

/** No scene nests deeper. */
const DEEPEST = 150;

export const strideOf = ({ curve }: Chain): number => (curve === 'cubic' ? 3 : curve === 'quadratic' ? 2 : 1);

export const member = (node: Node | undefined, key: string): Node | undefined =>
  node?.type === 'object' ? findNodeAtLocation(node, [key]) : undefined;

function handleOf(node: Node, key: string, role: Handle['role'], chain?: Chain): Handle[] {
  const [x, y]: unknown[] = [member(node, 'x')?.value, member(node, 'y')?.value];
  return typeof x === 'number' && typeof y === 'number' && Number.isFinite(x + y)
    ? [{ key, role, node, x, y, chain }]
    : [];
}

function chainOf(list: Node, path: (string | number)[], owner: Node, key: string): Chain | undefined {
  const items = list.children!;
  if (path.length === 3 && path[2] === 'points' && (path[0] === 'paths' || path[0] === 'routes')) {
    const given = member(owner, 'curve')?.value ?? 'cubic';
    const curve =
      path[0] === 'paths' && ['cubic', 'quadratic', 'spline'].includes(given)
        ? (given as Chain['curve'])
        : 'lines';
    const closed =
      path[0] === 'paths'
        ? member(owner, 'closed')?.value === true
        : (member(owner, 'mode')?.value ?? 'loop') === 'loop';
    const chain: Chain = { curve, closed, handles: [] };
    chain.handles = items.flatMap((item, i) =>
      handleOf(item, `${key}[${i}]`, i % strideOf(chain) ? 'control' : 'anchor', chain),
    );
    return chain.handles.length === items.length ? chain : undefined;
  }
  const chain: Chain = { curve: 'moves', closed: false, handles: [] };
  chain.handles = items.flatMap((item, i) =>
    member(item, 'type')?.value === 'moveTo' ? handleOf(item, `${key}[${i}]`, 'target', chain) : [],
  );
  return chain;
}

export function handlesOf({ root }: SceneDocument): Handles {
  const found: Handles = { all: [], chains: [] };
  function visit(node: Node, path: (string | number)[], owner: Node): void {
    const key = path
      .map((part, i) => (typeof part === 'number' ? `[${part}]` : i ? `.${part}` : part))
      .join('');
    const chain = node.type === 'array' ? chainOf(node, path, owner, key) : undefined;
    if (chain?.handles.length) found.chains.push(chain);
    // A path decides where its entity starts.
    if (path.at(-1) === 'Position' && path[0] === 'entities' && !member(owner, 'BezierPath'))
      found.all.push(...handleOf(node, key, 'start'));
    if ((chain && chain.curve !== 'moves') || path.length > DEEPEST) return;
    node.children?.forEach((child, i) => {
      const [part, value] =
        node.type === 'array' ? [i, child] : [child.children![0].value as string, child.children![1]];
      if (value.children) visit(value, [...path, part], node);
    });
  }
  visit(root, [], root);
  return { chains: found.chains, all: [...found.chains.flatMap(({ handles }) => handles), ...found.all] };
}
