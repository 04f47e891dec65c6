// What an element's CSS and presentation attributes come to: its font size and its transform, or else a message.
import { describeValue } from '@kinema/ecs-core';
import type { SourceText, XmlNode } from '@kinema/movement-core';
import { dimensions, moves, Styles, type Cascaded } from './css';
import { compose, IDENTITY, parseTransform, translation, type Matrix } from './matrix';
import { tagOf } from './names';
import { lengthOf, type Scale } from './viewport';

const NONE = ['none', 'auto', 'initial', 'unset', 'normal'];
/** Chromium's, in pixels. */
const fontSizes = new Map(
  Object.entries({
    'xx-small': 9,
    'x-small': 10,
    small: 13,
    medium: 16,
    initial: 16,
    large: 18,
    'x-large': 24,
    'xx-large': 32,
    'xxx-large': 48,
  }),
);
const fontFactors = new Map(Object.entries({ '': 1, inherit: 1, unset: 1, larger: 1.2, smaller: 1 / 1.2 }));
const origins = new Map(
  Object.entries({ left: '0%', top: '0%', center: '50%', right: '100%', bottom: '100%' }),
);

export class Styling {
  private readonly styles: Styles;
  /** Of the elements met so far, since `<use>` meets one many times. It is `undefined` for one that cannot be drawn. */
  private readonly known = new Map<XmlNode, Map<string, Cascaded> | undefined>();

  constructor(
    private readonly source: SourceText,
    private readonly nodes: readonly XmlNode[],
  ) {
    try {
      this.styles = new Styles(nodes);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      source.stop(0, 'has CSS that nests too deeply', 'LIMIT_EXCEEDED');
    }
  }

  /** Reports the CSS that would move or size an element, and tells whether it can be drawn all the same. */
  check(node: XmlNode): boolean {
    if (this.known.has(node)) return this.known.get(node) !== undefined;
    const { attributes, name, offset } = node;
    const css = this.styles.of(node);
    const isRoot = node === this.nodes[0];
    const valuesOf = (property: string): string[] =>
      [css.get(property)?.value ?? [], css.get(property)?.others ?? []]
        .flat()
        .filter((value) => !NONE.includes(value));
    const moved = moves.find((property) =>
      valuesOf(property).some((value) => property !== 'zoom' || value !== '1'),
    );
    if (moved) {
      const advice = `Use a plain transform attribute${isRoot ? ' on a <g>' : ''}`;
      this.source.fault(
        offset,
        `<${name}> is transformed through CSS, by its ${moved}, which is not supported. ${advice}`,
      );
    }
    for (const property of dimensions[tagOf(node)] ?? []) {
      const own = attributes[property]?.trim().replace(/px$/, '');
      // A percentage on the root fits the drawing to a page, and leaves its own size alone.
      if (
        valuesOf(property).some(
          (value) => value.replace(/px$/, '') !== own && !(isRoot && value.endsWith('%')),
        )
      )
        this.source.warn(
          offset,
          `<${name}> has its ${property} set through CSS, which is not applied. Use the attribute`,
        );
    }
    this.known.set(node, moved ? undefined : css);
    return !moved;
  }

  /** An element's font size in pixels, or NaN if it cannot be told. */
  fontSizeOf(node: XmlNode, outer: Scale): number {
    const value = this.valueOf(node, 'font-size');
    if (value === undefined) return NaN;
    const size = fontSizes.get(value) ?? outer.font * (fontFactors.get(value) ?? NaN);
    return Number.isNaN(size) ? lengthOf(value, 'x', { ...outer, width: outer.font }) : size;
  }

  /** An element's own transform, about its origin. It reports one that cannot be told. */
  transformOf(node: XmlNode, scale: Scale): Matrix | undefined {
    const { transform } = node.attributes;
    const refuse = (what: string): undefined => this.source.fault(node.offset, `<${node.name}> ${what}`);
    const css = this.known.get(node)!;
    if (!transform?.trim() || css.get('transform')?.value !== undefined) return IDENTITY;
    if (css.has('transform'))
      return refuse('may have its transform switched off through CSS. Remove the attribute or the rule');
    const own = parseTransform(transform);
    if (!own) return refuse(`has a transform that cannot be read: ${describeValue(transform)}`);
    if (own.slice(0, 4).every((number, i) => number === IDENTITY[i])) return own;
    const advice = 'which is not supported. Use a plain transform attribute, as in rotate(angle x y)';
    const box = css.has('transform-box') ? this.valueOf(node, 'transform-box') : '';
    if (!['', 'view-box', ...NONE].includes(box!))
      return refuse(`is transformed through CSS, about its own transform-box, ${advice}`);
    const origin = this.valueOf(node, 'transform-origin');
    if (origin === '' || NONE.includes(origin!)) return own;
    const words = origin?.split(/\s+/) ?? ['?'];
    if (/top|bottom/.test(words[0]) || /left|right/.test(words[1] ?? ''))
      words.splice(0, 2, words[1] ?? 'center', words[0]);
    const [x, y] = (['x', 'y'] as const).map((axis, i) =>
      lengthOf(origins.get(words[i] ?? 'center') ?? words[i], axis, scale),
    );
    if (Number.isNaN(x + y))
      return refuse(`is transformed through CSS, about a transform-origin that cannot be told, ${advice}`);
    return compose(translation(x, y), own, translation(-x, -y));
  }

  /** By CSS, or else by the attribute. It is empty if neither has it, and `undefined` if that cannot be told. */
  private valueOf(node: XmlNode, property: string): string | undefined {
    const { value = node.attributes[property]?.trim().toLowerCase() ?? '', others = [] } =
      this.known.get(node)?.get(property) ?? {};
    return others.every((other) => other === value) ? value : undefined;
  }
}
