import { ChangeSet, Text } from '@codemirror/state';
import type { Node } from 'jsonc-parser';
import { SceneDocument, type Path } from './document';
import { endOf, indentOf, insertAfter, removeItems, type Change } from './layout';
import { sceneText } from './scene-text';

/** Some changes of a scene's data, gathered as one change of its text. */
export class Draft {
  changes: ChangeSet;

  constructor(public document: SceneDocument) {
    this.changes = ChangeSet.empty(document.text.length);
  }

  /** Writes a value, and makes the objects and lists that lead to it. `undefined` removes what is there. */
  set(path: Path, value: unknown): this {
    const { document } = this;
    const depth = path.findIndex((_, i) => !document.nodeAt(path.slice(0, i + 1)));
    const node = document.nodeAt(depth < 0 ? path : path.slice(0, depth))!;
    const nested = (keys: Path): unknown =>
      keys.reduceRight((inner, key) => (typeof key === 'number' ? [inner] : { [key]: inner }), value);
    if (value === undefined)
      return depth < 0
        ? this.apply(removeItems(document.text, [node.parent!.type === 'property' ? node.parent! : node]))
        : this;
    if (depth < 0) return this.replace(node, value);
    if (node.type !== (typeof path[depth] === 'number' ? 'array' : 'object'))
      return this.replace(node, nested(path.slice(depth)));
    return this.insert(node, path[depth], nested(path.slice(depth + 1)));
  }

  /** Adds an entry to the scene, and returns its path. */
  addEntry(entry: unknown): Path {
    const path = ['entities', this.document.entries.length];
    this.set(path, entry);
    return path;
  }

  /** Adds an asset under a name that is free, and returns that. */
  addAsset(section: Path, stem: string, data: unknown): string {
    let name = this.document.freshName(stem);
    while (this.document.get([...section, name]) !== undefined) name += '2';
    this.set([...section, name], data);
    return name;
  }

  private marginOf(node: Node): string {
    return /^[ \t]*/.exec(indentOf(this.document.text, node))![0];
  }

  private replace(node: Node, value: unknown): this {
    const insert = sceneText(value, this.marginOf(node) || ' ');
    return this.apply([{ from: node.offset, to: endOf(node), insert }]);
  }

  private insert(parent: Node, key: string | number, value: unknown): this {
    const { text } = this.document;
    const last = parent.children!.at(-1);
    const label = typeof key === 'string' ? `${JSON.stringify(key)}: ` : '';
    const margin = last ? this.marginOf(last) : `${this.marginOf(parent)}  `;
    const isInline = last ? indentOf(text, last) !== margin : typeof value !== 'object';
    const item = label + sceneText(value, margin || ' ', isInline ? Infinity : undefined);
    if (last) return this.apply(insertAfter(text, last, [item]));
    const inside = text.slice(parent.offset + 1, endOf(parent) - 1);
    const [before, after] = isInline ? [' ', ' '] : [`\n${margin}`, `\n${margin.slice(2)}`];
    const from = parent.offset + 1;
    return this.apply([
      inside.trim() === ''
        ? { from, to: from + inside.length, insert: before + item + after }
        : { from, insert: before + item },
    ]);
  }

  private apply(changes: Change[]): this {
    const { text } = this.document;
    const set = ChangeSet.of(changes, text.length);
    this.document = SceneDocument.of(set.apply(Text.of(text.split('\n'))).toString())!;
    this.changes = this.changes.compose(set);
    return this;
  }
}
