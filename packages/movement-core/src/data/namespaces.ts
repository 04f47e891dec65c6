// A tool that rewrites XML may choose any prefix for a namespace, as Python's `ns0`.

interface Element {
  name?: string;
  attributes?: Record<string, string>;
}

/** The `xmlns` attributes that hold for an element, the innermost first. */
export interface Scope {
  readonly declared: Readonly<Record<string, string | undefined>>;
  readonly outer: Scope | undefined;
}

export const scopeOf = ({ attributes = {} }: Element, outer: Scope | undefined): Scope | undefined =>
  Object.keys(attributes).some((name) => name.startsWith('xmlns')) ? { declared: attributes, outer } : outer;

/** A name's namespace, and the name without its prefix. An undeclared prefix stands for itself. */
function resolve(name: string, scope: Scope | undefined): [namespace: string, local: string] {
  const colon = name.indexOf(':');
  const key = colon < 0 ? 'xmlns' : `xmlns:${name.slice(0, colon)}`;
  while (scope && scope.declared[key] === undefined) scope = scope.outer;
  return [scope?.declared[key] ?? name.slice(0, colon + 1), name.slice(colon + 1)];
}

/** Gives a document's names the prefixes that its reader expects. */
export class Namespaces {
  private readonly prefixes: Map<string, string>;
  private readonly isStrict: boolean;

  constructor(root: Element, known: Readonly<Record<string, string>>) {
    const [own] = resolve(root.name!, scopeOf(root, undefined));
    this.prefixes = new Map([...Object.entries(known), [own, ''], ['', '']]);
    this.isStrict = Object.hasOwn(known, own);
  }

  /** Under a root in a known namespace, an element of a foreign one never has a bare name. */
  nameOf({ name = '' }: Element, scope: Scope | undefined): string {
    const [namespace, local] = resolve(name, scope);
    const prefix = this.prefixes.get(namespace);
    if (prefix === undefined) return this.isStrict && name === local ? `{${namespace}}${local}` : name;
    return prefix ? `${prefix}:${local}` : local;
  }

  attributesOf({ attributes = {} }: Element, scope: Scope | undefined): Record<string, string> {
    for (const name of Object.keys(attributes)) {
      const [namespace, local] = name.includes(':') ? resolve(name, scope) : [];
      const prefix = this.prefixes.get(namespace!);
      if (prefix) attributes[`${prefix}:${local}`] ??= attributes[name];
    }
    return attributes;
  }
}
