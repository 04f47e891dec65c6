import { describeValue } from '@kinema/ecs-core';
import { definePath, type Path } from '@kinema/movement-bezier';
import { readXml, SourceText, type XmlNode } from '@kinema/movement-core';
import { parseXml } from '@rgrove/parse-xml';
import { checkReadOptions, type ReadOptions } from '../options';
import { dimensions, Styles, transforms } from './css';
import { apply, compose, IDENTITY, numbersIn, parseTransform, translation, type Matrix } from './matrix';
import { Names, tagOf } from './names';
import { outlineOf } from './outline';
import { basicShapes } from './shapes';
import { fit, lengthOf, type Size } from './viewport';

/** Where an element is drawn. `use` is the `<use>` that it is drawn for, if directly so. */
interface Place {
  matrix: Matrix;
  size: Size;
  depth: number;
  use?: XmlNode;
}

function elementsOf(node: XmlNode, all: XmlNode[] = []): XmlNode[] {
  all.push(node);
  for (const child of node.children) elementsOf(child, all);
  return all;
}

class SvgReader {
  readonly paths: Path[] = [];
  private readonly ids = new Map<string, XmlNode>();
  private readonly using = new Set<XmlNode>();
  private readonly names: Names;
  private readonly styles: Styles;
  /** Whether each element met so far can be drawn without its CSS. `<use>` meets one many times. */
  private readonly styled = new Map<XmlNode, boolean>();
  private shapes = 0;
  /** `<use>` can multiply a drawing without end, so the work is held in proportion to the file. */
  private budget: number;

  constructor(
    private readonly source: SourceText,
    private readonly root: XmlNode,
  ) {
    this.budget = 4_000_000 + 8 * source.text.length;
    const nodes = elementsOf(root);
    for (const node of nodes) {
      const { id } = node.attributes;
      if (id && !this.ids.has(id)) this.ids.set(id, node);
    }
    this.names = new Names(nodes, this.ids, source.text.includes('Adobe Illustrator'));
    this.styles = new Styles(nodes);
  }

  read(): void {
    const { root } = this;
    if (tagOf(root) !== 'svg')
      this.source.stop(root.offset, `is not SVG: its root is <${root.name}>, not <svg>`);
    this.checkCss(root);
    if (root.attributes.transform)
      this.source.fault(
        root.offset,
        'has a transform on its root <svg>, which is not supported. Put it on a <g>',
      );
    const box = this.viewBox(root);
    const none = { width: NaN, height: NaN };
    const [width, height] = ['width', 'height'].map((name) =>
      root.attributes[name]?.trim().endsWith('%') ? undefined : this.measure(root, name, 'x', none),
    );
    const ratio = box ? box[2] / box[3] : NaN;
    const size = {
      width: width ?? (height === undefined ? (box?.[2] ?? NaN) : height * ratio),
      height: height ?? (width === undefined ? (box?.[3] ?? NaN) : width / ratio),
    };
    this.contents(root, { matrix: IDENTITY, size, depth: 0 }, size);
  }

  /** Reports the CSS that would move or size an element, and tells whether it can be drawn all the same. */
  private checkCss(node: XmlNode): boolean {
    if (this.styled.has(node)) return this.styled.get(node)!;
    const { attributes, name, offset } = node;
    const css = this.styles.of(node);
    const moved =
      transforms.some((property) => css.has(property)) ||
      Boolean(attributes.transform && (css.has('transform-origin') || attributes['transform-origin']));
    if (moved)
      this.source.fault(
        offset,
        `<${name}> is transformed through CSS, which is not supported. Use a plain transform attribute${node === this.root ? ' on a <g>' : ''}`,
      );
    for (const property of dimensions[tagOf(node)] ?? []) {
      const value = css.get(property);
      // A percentage on the root fits the drawing to a page, and leaves its own size alone.
      if (!value || (node === this.root && value.endsWith('%'))) continue;
      if (value.replace(/px$/, '') !== attributes[property]?.trim().replace(/px$/, ''))
        this.source.warn(
          offset,
          `<${name}> has its ${property} set through CSS, which is not applied. Use the attribute`,
        );
    }
    this.styled.set(node, !moved);
    return !moved;
  }

  private measure(node: XmlNode, name: string, axis: 'x' | 'y' | 'both', size: Size): number | undefined {
    const text = node.attributes[name];
    if (!text?.trim() || text.trim() === 'auto') return undefined;
    const length = lengthOf(text, axis, size);
    const cause = text.includes('%')
      ? 'is a percentage, so the <svg> needs a size or a viewBox'
      : 'is not a length';
    return Number.isFinite(length)
      ? length
      : this.source.fault(node.offset, `<${node.name}> ${name}=${describeValue(text)} ${cause}`);
  }

  private viewBox(node: XmlNode): number[] | undefined {
    const { viewBox } = node.attributes;
    const box = viewBox?.trim() ? (numbersIn(viewBox) ?? []) : undefined;
    if (!box || (box.length === 4 && box[2] > 0 && box[3] > 0)) return box;
    return this.source.fault(
      node.offset,
      `viewBox=${describeValue(viewBox)} must be four numbers, the last two above 0`,
    );
  }

  /** The children of an element that makes a viewport of a size. */
  private contents(node: XmlNode, { matrix, depth }: Place, size: Size): void {
    const box = this.viewBox(node);
    const inner = box
      ? {
          matrix: compose(matrix, fit(box, size, node.attributes.preserveAspectRatio)),
          size: { width: box[2], height: box[3] },
        }
      : { matrix, size };
    for (const child of node.children) this.draw(child, { ...inner, depth: depth + 1 });
  }

  private draw(node: XmlNode, outer: Place): void {
    const { source } = this;
    const { attributes, offset } = node;
    const [tag, { size, depth, use }] = [tagOf(node), outer];
    if ((this.budget -= 20) < 0)
      source.stop(offset, 'draws more through <use> than the limit for a file of its size', 'LIMIT_EXCEEDED');
    const isShape = Object.hasOwn(basicShapes, tag) || ['path', 'polyline', 'polygon'].includes(tag);
    if (!isShape && !['g', 'a', 'switch', 'use', 'svg'].includes(tag) && !(tag === 'symbol' && use)) return;
    if (depth > 64) source.stop(offset, 'nests deeper than the limit of 64 levels', 'LIMIT_EXCEEDED');
    if (!this.checkCss(node)) return;
    const own = tag === 'symbol' ? IDENTITY : parseTransform(attributes.transform ?? '');
    if (!own)
      return source.fault(
        offset,
        `<${node.name}> has a transform that cannot be read: ${describeValue(attributes.transform)}`,
      );
    const place = { matrix: compose(outer.matrix, own), size, depth: depth + 1 };
    if (isShape) return this.shape(node, tag, { ...place, use });
    if (tag === 'g' || tag === 'a') return node.children.forEach((child) => this.draw(child, place));
    if (tag === 'switch') {
      const chosen = node.children.find(
        (child) =>
          !child.attributes.requiredExtensions && !['title', 'desc', 'metadata'].includes(tagOf(child)),
      );
      return chosen && this.draw(chosen, place);
    }
    place.matrix = compose(
      place.matrix,
      translation(this.measure(node, 'x', 'x', size) ?? 0, this.measure(node, 'y', 'y', size) ?? 0),
    );
    if (tag === 'use') return this.use(node, place);
    const extent = (name: 'width' | 'height', axis: 'x' | 'y'): number =>
      (use && this.measure(use, name, axis, size)) ?? this.measure(node, name, axis, size) ?? size[name];
    this.contents(node, { ...place, depth }, { width: extent('width', 'x'), height: extent('height', 'y') });
  }

  private use(node: XmlNode, place: Place): void {
    const [, href = ''] =
      Object.entries(node.attributes).find(([name]) => name === 'href') ??
      Object.entries(node.attributes).find(([name]) => name.endsWith(':href')) ??
      [];
    const target = href.trim().startsWith('#') ? this.ids.get(href.trim().slice(1)) : undefined;
    if (!target)
      return this.source.warn(
        node.offset,
        `<use> names nothing in this file (${describeValue(href)}), and is left out`,
      );
    if (this.using.has(target))
      this.source.stop(
        node.offset,
        `<use> of ${describeValue(href)} is inside what it names, so it would never end`,
      );
    this.using.add(target);
    this.draw(target, { ...place, use: node });
    this.using.delete(target);
  }

  private shape(node: XmlNode, tag: string, { matrix, size, use }: Place): void {
    const { d = '', points = '' } = node.attributes;
    let data = d.trim() === 'none' ? '' : d;
    if (tag.startsWith('poly')) {
      const numbers = numbersIn(points);
      if (!numbers || numbers.length % 2)
        return this.source.fault(node.offset, `<${node.name}> needs points in pairs of numbers`);
      data = numbers.length > 0 ? `M${numbers.join(' ')}${tag === 'polygon' ? 'Z' : ''}` : '';
    } else if (tag !== 'path') {
      data = basicShapes[tag]((name, axis) => this.measure(node, name, axis, size));
    }
    const outline = outlineOf(data);
    if (typeof outline === 'string')
      return this.source.fault(node.offset, `<${node.name}> has bad path data: ${outline}`);
    const { names } = this;
    const name = (use && names.of(use)) ?? names.of(node) ?? names.invent(`${tag}${this.shapes + 1}`);
    let count = 0;
    this.shapes++;
    this.budget -= use || this.using.size > 0 ? data.length : 0;
    for (const subpath of outline) {
      const placed = subpath.points.map((point) => apply(matrix, point));
      if (this.using.size > 0) this.budget -= 4 * placed.length;
      if (!placed.every(({ x, y }) => Math.abs(x) < 1e30 && Math.abs(y) < 1e30))
        return this.source.fault(
          node.offset,
          `<${node.name}> has coordinates that are too large, or a viewport with no size`,
        );
      if (placed.every(({ x, y }) => x === placed[0].x && y === placed[0].y)) continue;
      this.paths.push(
        definePath({
          name: ++count === 1 ? name : names.invent(`${name}.${count}`),
          points: placed,
          closed: subpath.closed,
        }),
      );
    }
  }
}

/**
 * Reads each drawn shape as a path, in pixels as a browser would draw it at its own size. A shape's later subpaths are
 * named `name.2`, `name.3` and so on.
 */
export function readSvg(text: string, options: ReadOptions = {}): Path[] {
  checkReadOptions(options);
  const source = new SourceText(text, options);
  const reader = new SvgReader(source, readXml(source, parseXml));
  reader.read();
  source.finish();
  if (reader.paths.length === 0) source.warn(0, 'draws no shape that has a length');
  return reader.paths;
}
