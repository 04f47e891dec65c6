// Which elements a selector may apply to. Only a selector of one type, classes and an id is matched for certain.
import type { XmlNode } from '@kinema/movement-core';
import type { CssNode, Selector } from 'css-tree';
import { tagOf } from './names';

/** States that a drawing at rest is not in, and parts that are no element. */
const NOT_AT_REST = /^(hover|active|focus.*|target|visited|before|after)$/i;

/** The simple selectors that match an element. */
export const marksOf = (node: XmlNode): string[] => [
  '*',
  tagOf(node),
  `#${node.attributes.id ?? ''}`,
  ...(node.attributes.class ?? '').split(/\s+/).map((name) => `.${name}`),
];

/** What a selector asks of the element that it styles. */
export interface Subject {
  /** That element has all of these. */
  readonly marks: readonly string[];
  /** Whether every element that has them is matched. */
  readonly isCertain: boolean;
  /** Its specificity. */
  readonly weight: number;
}

function markOf(part: CssNode): string | undefined {
  if (part.type === 'PseudoClassSelector') return part.name === 'root' ? 'svg' : undefined;
  if (part.type !== 'TypeSelector' && part.type !== 'ClassSelector' && part.type !== 'IdSelector')
    return undefined;
  // An escape can hide any name.
  if (part.name.includes('\\')) return undefined;
  return part.type === 'TypeSelector'
    ? part.name.replace(/^.*\|/, '')
    : (part.type === 'IdSelector' ? '#' : '.') + part.name;
}

/** `undefined` for a selector that cannot apply: one that names a state, or a mark that is not `present` in the document. */
export function subjectOf({ children }: Selector, present: ReadonlySet<string>): Subject | undefined {
  let [marks, isCertain, weight] = [['*'], true, 0];
  for (const part of children) {
    const mark = markOf(part);
    if (
      part.type === 'PseudoElementSelector' ||
      (part.type === 'PseudoClassSelector' && NOT_AT_REST.test(part.name))
    )
      return undefined;
    if (mark !== undefined && !present.has(mark)) return undefined;
    if (part.type === 'Combinator') marks = ['*'];
    else if (mark !== undefined) marks.push(mark);
    isCertain &&= mark !== undefined && part.type !== 'PseudoClassSelector';
    weight += { '#': 1e6, '.': 1e3, '*': 0 }[mark?.[0] ?? '*'] ?? 1;
  }
  return { marks, isCertain, weight };
}
