// What `<use>` and `<switch>` draw, and how much work that comes to.
import type { XmlNode } from '@kinema/movement-core';
import { tagOf } from './names';
import { outlineOf } from './outline';

export function hrefOf({ attributes }: XmlNode): string {
  const other = Object.keys(attributes).find((name) => name.endsWith(':href'));
  return attributes.href ?? attributes[other ?? ''] ?? '';
}

export const targetOf = (use: XmlNode, ids: ReadonlyMap<string, XmlNode>): XmlNode | undefined =>
  hrefOf(use).trim().startsWith('#') ? ids.get(hrefOf(use).trim().slice(1)) : undefined;

const extensions = ['http://www.w3.org/1999/xhtml', 'http://www.w3.org/1998/Math/MathML'];

/** The child that a browser in English draws. */
export const chosenIn = ({ children }: XmlNode): XmlNode | undefined =>
  children.find((child) => {
    const { requiredExtensions, systemLanguage = 'en' } = child.attributes;
    return (
      !/^(title|desc|metadata)$|[:{]/.test(tagOf(child)) &&
      (requiredExtensions?.trim().split(/\s+/) ?? []).every((name) => extensions.includes(name)) &&
      /(^|,)\s*en\b/i.test(systemLanguage)
    );
  });

/** The units of work in meeting an element, and in placing one point of a copied shape. */
export const [ELEMENT_COST, POINT_COST] = [20, 4];
/** The fewest points that each has. */
const pointCounts = new Map(Object.entries({ line: 4, rect: 13, circle: 49, ellipse: 49 }));

function shapeCost(node: XmlNode, tag: string): number {
  const { d = '', points = '' } = node.attributes;
  if (pointCounts.has(tag))
    return Object.keys(node.attributes).some((name) => /^(x2|y2|width|r|rx|ry)$/.test(name))
      ? POINT_COST * pointCounts.get(tag)! + 8
      : 0;
  const data = tag === 'path' ? d : tag.startsWith('poly') ? `M${points}` : '';
  const outline = outlineOf(data);
  if (typeof outline === 'string') return 0;
  return outline.reduce(
    (sum, subpath) => sum + POINT_COST * subpath.points.length,
    tag === 'path' ? d.length : 0,
  );
}

/** At least how much work a drawing takes with every `<use>` expanded. It looks at each element twice at most. */
export function costOf(root: XmlNode, ids: ReadonlyMap<string, XmlNode>): number {
  const copies = new Map<XmlNode, number>();
  const visit = (node: XmlNode, isCopy: boolean, depth: number, isTarget = false): number => {
    const tag = tagOf(node);
    if (depth > 2 * 64 || (tag === 'symbol' && !isTarget)) return ELEMENT_COST;
    if (isCopy && copies.has(node)) return copies.get(node)!;
    // The reader itself reports a circle of uses.
    if (isCopy) copies.set(node, 0);
    const target = tag === 'use' ? targetOf(node, ids) : undefined;
    const inner =
      tag === 'switch' ? [chosenIn(node) ?? []].flat() : /^(g|a|svg|symbol)$/.test(tag) ? node.children : [];
    let cost =
      ELEMENT_COST + (target ? visit(target, true, depth + 1, true) : isCopy ? shapeCost(node, tag) : 0);
    for (const child of inner) cost += visit(child, isCopy, depth + 1);
    if (isCopy) copies.set(node, cost);
    return cost;
  };
  return visit(root, false, 0);
}
