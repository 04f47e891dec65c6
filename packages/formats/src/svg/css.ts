// Finds the CSS that bears on an element's geometry. Where the cascade cannot be told for certain, it says so.
// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- a build starts from the entry, and must find these
/// <reference path="./css-tree.d.ts" />
import type { XmlNode } from '@kinema/movement-core';
import type { CssNode, Declaration } from 'css-tree';
import generate from 'css-tree/generator';
import parse from 'css-tree/parser';
import { tagOf } from './names';
import { marksOf, subjectOf, type Subject } from './selectors';

const box = ['x', 'y', 'width', 'height'];
/** By element: the attributes that CSS overrides. */
export const dimensions: Record<string, readonly string[] | undefined> = {
  circle: ['cx', 'cy', 'r'],
  ellipse: ['cx', 'cy', 'rx', 'ry'],
  rect: [...box, 'rx', 'ry'],
  svg: ['width', 'height'],
  use: box,
};
/** Properties that move an element unless they are `none`. */
export const moves = ['transform', 'translate', 'rotate', 'scale', 'd', 'offset-path', 'offset', 'zoom'];
const watched = [...moves, ...box, ...'cx cy r rx ry transform-origin transform-box font-size'.split(' ')];

/** A property's value, in lower case, or what it may be if a rule that cannot be matched for certain applies. */
export interface Cascaded {
  /** By the rules that certainly apply. */
  readonly value?: string;
  readonly others: readonly string[];
}

interface Setting extends Subject {
  readonly property: string;
  readonly value: string;
  readonly order: number;
}

const [INLINE, IMPORTANT] = [1e9, 1e12];
const SIZE_WORD = /^((x+-)?(small|large)(er|r)?|medium)$/i;

function settingOf(declaration: Declaration, subject: Subject, order: number): Setting[] {
  const { important, value } = declaration;
  let property = declaration.property.toLowerCase().replace(/^-webkit-/, '');
  let parts = value.type === 'Value' ? value.children.toArray() : [value];
  if (property === 'font') {
    const size = parts.find(
      (part) =>
        part.type === 'Dimension' ||
        part.type === 'Percentage' ||
        (part.type === 'Identifier' && SIZE_WORD.test(part.name)),
    );
    [property, parts] = ['font-size', size ? [size] : parts];
  }
  if (!watched.includes(property) || parts.length === 0) return [];
  const text = parts
    .map((part) => generate(part))
    .join(' ')
    .trim()
    .toLowerCase();
  return [{ ...subject, property, value: text, order, weight: subject.weight + (important ? IMPORTANT : 0) }];
}

/** The geometry in a document's CSS. */
export class Styles {
  private readonly present = new Set<string>();
  /** By the last of their marks, and then by all that tells two settings apart. */
  private readonly byMark = new Map<string, Map<string, Setting>>();
  private count = 0;

  constructor(nodes: readonly XmlNode[]) {
    const sheets = nodes.filter((node) => tagOf(node) === 'style');
    for (const node of sheets.length > 0 ? nodes : [])
      for (const mark of marksOf(node)) this.present.add(mark);
    for (const { text, attributes } of sheets) this.add(parse(text), [], attributes.media === undefined);
  }

  /** Values by property. */
  of(node: XmlNode): Map<string, Cascaded> {
    const marks = marksOf(node);
    const settings = marks
      .flatMap((mark) => [...(this.byMark.get(mark)?.values() ?? [])])
      .filter((setting) => setting.marks.every((mark) => marks.includes(mark)));
    const inline = node.attributes.style && parse(node.attributes.style, { context: 'declarationList' });
    const subject = { marks, isCertain: true, weight: INLINE };
    for (const each of inline && inline.type === 'DeclarationList' ? inline.children : [])
      if (each.type === 'Declaration') settings.push(...settingOf(each, subject, this.count++));
    const found = new Map<string, { value?: string; others: string[] }>();
    const inlineWins = new Set<string>();
    for (const { property, value, isCertain, weight } of settings.sort(
      (a, b) => b.weight - a.weight || b.order - a.order,
    )) {
      const cascaded = found.get(property) ?? found.set(property, { others: [] }).get(property)!;
      // An uncertain rule's weight is only a lower bound, so nothing but the element's own style is sure to beat it.
      if (!isCertain && !inlineWins.has(property)) cascaded.others.push(value);
      if (isCertain && weight % IMPORTANT >= INLINE) inlineWins.add(property);
      if (isCertain) cascaded.value ??= value;
    }
    return found;
  }

  /** `subjects` are those of the rule that the node is in. Inside a condition or another rule, nothing is certain. */
  private add(node: CssNode, subjects: readonly Subject[], isCertain: boolean): void {
    if (node.type === 'StyleSheet' || node.type === 'Block') {
      for (const child of node.children) this.add(child, subjects, isCertain);
    } else if (node.type === 'Atrule') {
      if (node.block && !/keyframes$|^font-face$|^page$/i.test(node.name))
        this.add(node.block, subjects, false);
    } else if (node.type === 'Rule') {
      const inner =
        node.prelude.type === 'Raw'
          ? [{ marks: ['*'], isCertain: false, weight: 0 }]
          : node.prelude.children
              .toArray()
              .flatMap((each) => (each.type === 'Selector' && subjectOf(each, this.present)) || []);
      if (inner.length > 0) this.add(node.block, inner, isCertain && subjects.length === 0);
    } else if (node.type === 'Raw' && node.value.includes('{') && subjects.length > 0) {
      // The parser leaves a nested rule as text unless it begins with "&".
      this.add(parse(node.value), subjects, false);
    } else if (node.type === 'Declaration') {
      for (const subject of subjects)
        for (const setting of settingOf(
          node,
          { ...subject, isCertain: isCertain && subject.isCertain },
          this.count++,
        )) {
          const { marks, property, value, weight } = setting;
          const known = this.byMark.get(marks.at(-1)!) ?? new Map<string, Setting>();
          this.byMark.set(
            marks.at(-1)!,
            known.set([marks, property, weight, setting.isCertain || value].join(), setting),
          );
        }
    }
  }
}
