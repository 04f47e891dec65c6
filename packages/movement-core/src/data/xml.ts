import { MAX_NESTING } from './data-reader';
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

const TOO_DEEP = `nests deeper than the limit of ${MAX_NESTING} levels`;

/** The parser places its errors by code point, though it places its nodes by UTF-16 offset. */
function offsetAfter(text: string, codePoints: number): number {
  let offset = 0;
  for (let i = 0; i < codePoints; i++) offset += text.codePointAt(offset)! > 0xffff ? 2 : 1;
  return offset;
}

/** Parses a source as XML, with its faults located and its depth limited. Nothing outside the text is ever opened. */
export function readXml(source: SourceText, parse: XmlParser): XmlNode {
  const lead = source.text.length - source.text.trimStart().length;
  const text = source.text.slice(lead);
  // Illustrator declares its namespaces as entities. Only short, literal ones are taken, so none can multiply.
  let entities: Map<string, string> | undefined;
  const resolveUndefinedEntity = (entity: string): string | undefined => {
    entities ??= new Map(
      [...text.slice(0, 65_536).matchAll(/<!ENTITY\s+([\w.-]+)\s+"([^"&<%]{0,200})"\s*>/g)].map(
        ([, name, value]) => [`&${name};`, value],
      ),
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
  const convert = ({ name, attributes, children = [], start }: ParsedXml, depth: number): XmlNode => {
    if (depth > MAX_NESTING) source.stop(lead + start, TOO_DEEP, 'LIMIT_EXCEEDED');
    return {
      name: name!,
      attributes: attributes!,
      children: children.filter(({ type }) => type === 'element').map((child) => convert(child, depth + 1)),
      text: children.map((child) => (child.type === 'element' ? '' : (child.text ?? ''))).join(''),
      offset: lead + start,
    };
  };
  return convert(root, 0);
}
