// Finds the CSS that would move or size an element. A browser applies it and this reader does not, so it must be reported.
import type { XmlNode } from '@kinema/movement-core';
import { tagOf } from './names';

/** Properties that no drawing can be read without. */
export const transforms = ['transform', 'translate', 'rotate', 'scale', 'd'];
const box = ['x', 'y', 'width', 'height'];
/** By element: the attributes that CSS overrides. */
export const dimensions: Record<string, readonly string[] | undefined> = {
  circle: ['cx', 'cy', 'r'],
  ellipse: ['cx', 'cy', 'rx', 'ry'],
  rect: [...box, 'rx', 'ry'],
  svg: ['width', 'height'],
  use: box,
};
const watched = [...transforms, 'transform-origin', ...box, 'cx', 'cy', 'r', 'rx', 'ry'];

/** States that a drawing at rest is not in, and parts that are no element. */
const NOT_AT_REST = /:(hover|active|focus|target|visited|before|after)|::/i;

/** Without comments and strings, whose braces and semicolons mean nothing. */
const bare = (css: string): string => css.replace(/\/\*[^]*?(?:\*\/|$)|"[^"]*"|'[^']*'/g, ' ');

/** A declaration's property and value, if it bears on geometry. */
function declared(text: string): [string, string][] {
  const [name, value = ''] = text
    .toLowerCase()
    .split(/[:!]/, 2)
    .map((part) => part.trim());
  const property = name.replace(/^-webkit-/, '');
  return watched.includes(property) && !['', 'none', 'auto'].includes(value) ? [[property, value]] : [];
}

/** The simple selectors that match an element. */
const marksOf = (node: XmlNode): string[] => [
  '*',
  tagOf(node),
  `#${node.attributes.id ?? ''}`,
  ...(node.attributes.class ?? '').split(/\s+/).map((name) => `.${name}`),
];

/** A selector with a bare `:is` for each argument list and attribute test. They only narrow it, so it matches no less. */
function widened(selector: string): string {
  let depth = 0;
  return selector.replace(/[()[\]]|[^()[\]]+/g, (part) => {
    if (part === '(' || part === '[') return depth++ === 0 ? ':is' : '';
    if (part !== ')' && part !== ']') return depth > 0 ? '' : part;
    depth--;
    return '';
  });
}

/**
 * The geometry in a document's CSS. Matching errs towards "applies": a rule does if all that its selector names is in the
 * document, to the elements that have the last name in it.
 */
export class Styles {
  private readonly present = new Set<string>();
  private readonly byMark = new Map<string, Map<string, string>>();

  constructor(nodes: readonly XmlNode[]) {
    const sheets = nodes.filter((node) => tagOf(node) === 'style');
    for (const node of sheets.length > 0 ? nodes : [])
      for (const mark of marksOf(node)) this.present.add(mark);
    for (const { text } of sheets) this.addSheet(text);
  }

  /** Values by property. */
  of(node: XmlNode): Map<string, string> {
    return new Map([
      ...marksOf(node).flatMap((mark) => [...(this.byMark.get(mark) ?? [])]),
      ...bare(node.attributes.style ?? '')
        .split(';')
        .flatMap(declared),
    ]);
  }

  private addSheet(css: string): void {
    // A block with no marks is one that cannot apply, and neither can those inside it.
    const open: { marks: string[]; values: Map<string, string> }[] = [];
    for (const [, text, end] of `${bare(css)}}`.matchAll(/([^{};]*)([{};])/g)) {
      const block = open.at(-1);
      if (end === '{') {
        const head = text.trim();
        const outer = block?.marks ?? ['*'];
        const idle = outer.length === 0 || /^@[\w-]*keyframes/i.test(head);
        open.push({
          marks: idle ? [] : head.startsWith('@') ? ['*'] : this.subjectsOf(head),
          values: new Map(),
        });
        continue;
      }
      for (const [property, value] of declared(text)) block?.values.set(property, value);
      if (end === ';' || !open.pop()?.values.size) continue;
      for (const mark of block!.marks)
        this.byMark.set(mark, new Map([...(this.byMark.get(mark) ?? []), ...block!.values]));
    }
  }

  private subjectsOf(selectors: string): string[] {
    // An escape can hide any name.
    if (selectors.includes('\\')) return ['*'];
    return widened(selectors)
      .split(',')
      .filter((selector) => !NOT_AT_REST.test(selector))
      .flatMap((selector) => {
        const compounds = selector
          .replaceAll(':root', ' svg')
          .trim()
          .split(/[\s>+~]+/)
          .map(
            (compound): string[] => compound.replace(/:[\w-]*|^[\w*-]*\||&/g, '').match(/[.#]?[^.#]+/g) ?? [],
          );
        return compounds.flat().every((mark) => this.present.has(mark))
          ? (compounds.at(-1)!.at(-1) ?? '*')
          : [];
      });
  }
}
