import type { XmlNode } from '@kinema/movement-core';

export const tagOf = (node: XmlNode): string => node.name.replace(/^svg:/, '');

/** Ids that an editor made up: Inkscape's `path31`, and Illustrator's `XMLID_12_` and long serial numbers. */
const MADE_UP =
  /^(path|rect|circle|ellipse|line|polyline|polygon|use)\d[\d-]*$|^(XML|SVG)ID_\d+_$|_\d{30,60}_$/;

/** The names of a document's elements. */
export class Names {
  private readonly taken: Set<string | undefined>;
  private readonly invented = new Map<string, string>();

  constructor(
    nodes: readonly XmlNode[],
    private readonly ids: ReadonlyMap<string, XmlNode>,
    private readonly byIllustrator: boolean,
  ) {
    this.taken = new Set([...ids.keys(), ...nodes.map((node) => this.of(node))]);
  }

  /** The name that its author gave it. A made-up id gives way to a label. */
  of({ attributes }: XmlNode): string | undefined {
    const { id, 'inkscape:label': inkscape, 'data-name': illustrator, 'aria-label': aria } = attributes;
    const label = inkscape || illustrator || aria || undefined;
    if (!id || (label && MADE_UP.test(id))) return label;
    const decoded = this.decode(id);
    return this.ids.has(decoded) ? id : decoded;
  }

  /** Whether an author chose an element's name. */
  isChosen(node: XmlNode): boolean {
    return !MADE_UP.test(this.of(node) ?? 'use0');
  }

  /** A name for something that has none, which is no element's own. */
  invent(wanted: string): string {
    let name = this.invented.get(wanted) ?? wanted;
    for (let n = 2; this.taken.has(name); n++) name = `${wanted}-${n}`;
    this.invented.set(wanted, name);
    return name;
  }

  /** Illustrator writes a character that an id cannot hold as `_x5F_`. Elsewhere, `tile_x40_y8` means what it says. */
  private decode(id: string): string {
    return id.replace(/_x([2-7][\dA-F]|[\dA-F]{4})_/g, (escape, code: string, at: number) =>
      this.byIllustrator || at === 0 || /[A-F]/.test(code) ? String.fromCharCode(parseInt(code, 16)) : escape,
    );
  }
}
