import { MAX_NESTING } from './data-reader';
import { Namespaces, scopeOf, type Scope } from './namespaces';
import type { SourceText } from './source-text';

/** An element, with its own text and where it starts in the source. */
export interface XmlNode {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly children: readonly XmlNode[];
  readonly text: string;
  readonly offset: number;
}

/** A node as an `XmlParser` gives it. `start` is its offset in the text. */
export interface ParsedXml {
  type: string;
  start: number;
  name?: string;
  text?: string;
  attributes?: Record<string, string>;
  children?: ParsedXml[];
}

/** The shape of `parseXml` from `@rgrove/parse-xml`, which the caller brings. */
export type XmlParser = (
  text: string,
  options: { includeOffsets: boolean; resolveUndefinedEntity(entity: string): string | undefined },
) => { root: ParsedXml | null };

const ENTITY = /<!ENTITY\s+([\w.-]+)\s+(?:"([^"&<%]{0,200})"|'([^'&<%]{0,200})')\s*>/g;
const TOO_DEEP = `nests deeper than the limit of ${MAX_NESTING} levels`;

/** The parser places its errors by code point, though it places its nodes by UTF-16 offset. */
function offsetAfter(text: string, codePoints: number): number {
  let offset = 0;
  for (let i = 0; i < codePoints; i++) offset += text.codePointAt(offset)! > 0xffff ? 2 : 1;
  return offset;
}

/**
 * Parses a source as XML, with its faults located and its depth limited. Nothing outside the text is ever opened. Elements
 * in the root's namespace lose their prefix. `prefixes` gives other namespaces the prefix that the reader knows them by.
 */
export function readXml(
  source: SourceText,
  parse: XmlParser,
  prefixes: Readonly<Record<string, string>> = {},
): XmlNode {
  const lead = source.text.length - source.text.trimStart().length;
  const text = source.text.slice(lead);
  // Illustrator declares its namespaces as entities. Only short, literal ones are taken, so none can multiply.
  let entities: Map<string, string> | undefined;
  const resolveUndefinedEntity = (entity: string): string | undefined => {
    entities ??= new Map(
      [...text.slice(0, 65_536).matchAll(ENTITY)].map(([, name, double, single]) => [
        `&${name};`,
        double ?? single,
      ]),
    );
    return entities.get(entity);
  };
  let root: ParsedXml;
  try {
    root = parse(text, { includeOffsets: true, resolveUndefinedEntity }).root!;
  } catch (error) {
    const { pos, message } = error as { pos?: number; message: string };
    // The parser recurses, so the only error that is not its own is a stack overflow.
    if (pos === undefined) source.stop(0, TOO_DEEP, 'LIMIT_EXCEEDED');
    source.stop(
      lead + offsetAfter(text, pos),
      `is not well-formed XML: ${message.replace(/ \(line \d+, column \d+\)[^]*/, '')}`,
    );
  }
  const namespaces = new Namespaces(root, prefixes);
  const convert = (element: ParsedXml, depth: number, outer?: Scope): XmlNode => {
    const { children = [], start } = element;
    if (depth > MAX_NESTING) source.stop(lead + start, TOO_DEEP, 'LIMIT_EXCEEDED');
    const scope = scopeOf(element, outer);
    return {
      name: namespaces.nameOf(element, scope),
      attributes: namespaces.attributesOf(element, scope),
      children: children
        .filter(({ type }) => type === 'element')
        .map((child) => convert(child, depth + 1, scope)),
      text: children.map((child) => (child.type === 'element' ? '' : (child.text ?? ''))).join(''),
      offset: lead + start,
    };
  };
  return convert(root, 0);
}
