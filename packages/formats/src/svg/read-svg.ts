import { describeValue } from '@kinema/ecs-core';
import { definePath, type Path } from '@kinema/movement-bezier';
import { readXml, SourceText, type XmlNode } from '@kinema/movement-core';
import { parseXml } from '@rgrove/parse-xml';
import { checkReadOptions, type ReadOptions } from '../options';
import { nameCopies, type Drawn } from './copies';
import { apply, compose, IDENTITY, numbersIn, translation, type Matrix } from './matrix';
import { Names, tagOf } from './names';
import { outlineOf } from './outline';
import { basicShapes } from './shapes';
import { Styling } from './styling';
import { chosenIn, costOf, ELEMENT_COST, hrefOf, POINT_COST, targetOf } from './uses';
import { fit, lengthOf, type Scale, type Size } from './viewport';

/** The options of `readSvg`. */
export interface SvgOptions extends ReadOptions {
  /** Whether a shape that is drawn only as copies, such as `left/wing`, is listed once more at the end, as `wing`. Default true. */
  formerNames?: boolean;
}

const prefixes = {
  'http://www.w3.org/2000/svg': '',
  'http://www.inkscape.org/namespaces/inkscape': 'inkscape',
};
const TOO_MUCH = 'draws more through <use> than the limit for a file of its size';

/** Where an element is drawn. `use` is the `<use>` that it is drawn for, if directly so, and `uses` are all above it. */
interface Place {
  matrix: Matrix;
  size: Scale;
  depth: number;
  uses: readonly XmlNode[];
  use?: XmlNode;
}

function elementsOf(node: XmlNode, all: XmlNode[] = []): XmlNode[] {
  all.push(node);
  for (const child of node.children) elementsOf(child, all);
  return all;
}

class SvgReader {
  private readonly drawn: Drawn[] = [];
  private readonly ids = new Map<string, XmlNode>();
  private readonly using = new Set<XmlNode>();
  private readonly names: Names;
  private readonly styling: Styling;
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
    this.styling = new Styling(source, nodes);
  }

  read(): void {
    const { root } = this;
    if (tagOf(root) !== 'svg')
      this.source.stop(root.offset, `is not SVG: its root is <${root.name}>, not <svg>`);
    if (costOf(root, this.ids) > this.budget + ELEMENT_COST)
      this.source.stop(root.offset, TOO_MUCH, 'LIMIT_EXCEEDED');
    this.styling.check(root);
    if (root.attributes.transform)
      this.source.fault(
        root.offset,
        'has a transform on its root <svg>, which is not supported. Put it on a <g>',
      );
    const box = this.viewBox(root);
    const font = this.styling.fontSizeOf(root, { width: NaN, height: NaN, font: 16, rootFont: 16 });
    const none = { width: NaN, height: NaN, font, rootFont: font };
    const [width, height] = ['width', 'height'].map((name) =>
      root.attributes[name]?.trim().endsWith('%') ? undefined : this.measure(root, name, 'x', none),
    );
    const ratio = box ? box[2] / box[3] : NaN;
    const size = {
      width: width ?? (height === undefined ? (box?.[2] ?? NaN) : height * ratio),
      height: height ?? (width === undefined ? (box?.[3] ?? NaN) : width / ratio),
    };
    this.contents(root, { matrix: IDENTITY, size: none, depth: 0, uses: [] }, size);
  }

  /** The paths of all that was drawn. */
  paths(withFormerNames: boolean): Path[] {
    const { named, former } = nameCopies(this.drawn, this.names);
    return [...named, ...(withFormerNames ? former : [])].flatMap(({ name, subpaths }) =>
      subpaths.map((subpath, i) =>
        definePath({ ...subpath, name: i === 0 ? name : this.names.invent(`${name}.${i + 1}`) }),
      ),
    );
  }

  private measure(node: XmlNode, name: string, axis: 'x' | 'y' | 'both', size: Scale): number | undefined {
    const text = node.attributes[name];
    if (!text?.trim() || text.trim() === 'auto') return undefined;
    const length = lengthOf(text, axis, size);
    const cause = text.includes('%')
      ? 'is a percentage, so the <svg> needs a size or a viewBox'
      : /\dr?em\s*$/i.test(text)
        ? 'goes by a font size that cannot be told. Use px, or a plain font-size attribute'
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
  private contents(node: XmlNode, { matrix, depth, uses, size: outer }: Place, size: Size): void {
    const box = this.viewBox(node);
    const inner = box
      ? {
          matrix: compose(matrix, fit(box, size, node.attributes.preserveAspectRatio)),
          size: { ...outer, width: box[2], height: box[3] },
        }
      : { matrix, size: { ...outer, ...size } };
    for (const child of node.children) this.draw(child, { ...inner, depth: depth + 1, uses });
  }

  private draw(node: XmlNode, outer: Place): void {
    const { source } = this;
    const { offset } = node;
    const [tag, { depth, use, uses }] = [tagOf(node), outer];
    if ((this.budget -= ELEMENT_COST) < 0) source.stop(offset, TOO_MUCH, 'LIMIT_EXCEEDED');
    const isShape = Object.hasOwn(basicShapes, tag) || ['path', 'polyline', 'polygon'].includes(tag);
    if (!isShape && !['g', 'a', 'switch', 'use', 'svg'].includes(tag) && !(tag === 'symbol' && use)) return;
    if (depth > 64) source.stop(offset, 'nests deeper than the limit of 64 levels', 'LIMIT_EXCEEDED');
    if (!this.styling.check(node)) return;
    const size = { ...outer.size, font: this.styling.fontSizeOf(node, outer.size) };
    const own = tag === 'symbol' ? IDENTITY : this.styling.transformOf(node, size);
    if (!own) return;
    const place = { matrix: compose(outer.matrix, own), size, depth: depth + 1, uses };
    if (isShape) return this.shape(node, tag, { ...place, use });
    if (tag === 'g' || tag === 'a') return node.children.forEach((child) => this.draw(child, place));
    if (tag === 'switch') {
      const chosen = chosenIn(node);
      if (
        node.children.some(
          (child) => child.attributes.systemLanguage !== undefined && tagOf(child) !== 'text',
        )
      )
        source.warn(
          offset,
          '<switch> chooses by systemLanguage, and is read as a browser in English would draw it',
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
    const [href, target] = [hrefOf(node), targetOf(node, this.ids)];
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
    this.draw(target, { ...place, use: node, uses: [...place.uses, node] });
    this.using.delete(target);
  }

  private shape(node: XmlNode, tag: string, { matrix, size, use, uses }: Place): void {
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
    const { names, drawn } = this;
    const own = use && names.of(use);
    const name = own ?? names.of(node) ?? names.invent(`${tag}${drawn.length + 1}`);
    const subpaths = outline.map(({ points, closed }) => ({
      points: points.map((point) => apply(matrix, point)),
      closed,
    }));
    if (uses.length > 0)
      this.budget -= subpaths.reduce((cost, { points }) => cost + POINT_COST * points.length, data.length);
    if (!subpaths.every(({ points }) => points.every(({ x, y }) => Math.abs(x) < 1e30 && Math.abs(y) < 1e30)))
      return this.source.fault(
        node.offset,
        `<${node.name}> has coordinates that are too large, or a viewport with no size`,
      );
    drawn.push({
      node,
      name,
      uses: own === undefined ? uses : uses.slice(0, -1),
      subpaths: subpaths.filter(({ points }) =>
        points.some(({ x, y }) => x !== points[0].x || y !== points[0].y),
      ),
    });
  }
}

/**
 * Reads each drawn shape as a path, in pixels as a browser would draw it at its own size. A shape's later subpaths are
 * named `name.2`, `name.3` and so on.
 */
export function readSvg(text: string, options: SvgOptions = {}): Path[] {
  checkReadOptions(options);
  const source = new SourceText(text, options);
  const reader = new SvgReader(source, readXml(source, parseXml, prefixes));
  reader.read();
  source.finish();
  const paths = reader.paths(options.formerNames ?? true);
  if (paths.length === 0) source.warn(0, 'draws no shape that has a length');
  return paths;
}
