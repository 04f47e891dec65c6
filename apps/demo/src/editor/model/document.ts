// A scene's text, parsed, and the questions that the editor asks of it. Its data has not been checked, so each answer allows for any.
import { findNodeAtLocation, getNodeValue, parseTree, type Node, type ParseError } from 'jsonc-parser';

export type Data = Record<string, unknown>;
/** The keys that lead to a value, such as `['entities', 3]`. */
export type Path = (string | number)[];

/** Seconds: the length of a scene that states none, and what is shown after its last entry. */
const [USUAL_LENGTH, AFTER_LAST] = [60, 10];

export const isData = (value: unknown): value is Data =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export class SceneDocument {
  private value: Data | undefined;

  private constructor(
    readonly text: string,
    readonly root: Node,
  ) {}

  /** `undefined` if the text is no JSON object. */
  static of(text: string): SceneDocument | undefined {
    const errors: ParseError[] = [];
    try {
      const root = parseTree(text, errors, { allowTrailingComma: true });
      return root?.type === 'object' && errors.length === 0 ? new SceneDocument(text, root) : undefined;
    } catch (error) {
      // Nesting too deep for the parser's stack. The worker says so in its own words.
      if (error instanceof RangeError) return undefined;
      throw error;
    }
  }

  nodeAt(path: Path): Node | undefined {
    return findNodeAtLocation(this.root, path);
  }

  get(path: Path): unknown {
    this.value ??= getNodeValue(this.root) as Data;
    return path.reduce<unknown>((value, key) => (value as Data | undefined)?.[key], this.value);
  }

  /** The object at a path, or an empty one. */
  dataAt(path: Path): Data {
    const value = this.get(path);
    return isData(value) ? value : {};
  }

  get entries(): Data[] {
    const list = this.get(['entities']);
    return Array.isArray(list) ? list.map((entry) => (isData(entry) ? entry : {})) : [];
  }

  get ids(): string[] {
    return this.entries.flatMap(({ id }) => (typeof id === 'string' ? id : []));
  }

  /** The entries that have a time. */
  get timed(): { index: number; at: number }[] {
    return this.entries.flatMap(({ at }, index) => (typeof at === 'number' && at >= 0 ? { index, at } : []));
  }

  /** The seconds that it states, if it does. */
  get statedLength(): number | undefined {
    const length = this.get(['length']);
    return typeof length === 'number' && length > 0 ? length : undefined;
  }

  /** Seconds that show all its entries. */
  get neededLength(): number {
    return this.timed.reduce((most, { at }) => Math.max(most, Math.ceil(at) + AFTER_LAST), USUAL_LENGTH);
  }

  /** What to call an entry. */
  nameOf(index: number): string {
    const { id, prefab, components } = this.dataAt(['entities', index]);
    const members = this.get(['entities', index, 'components', 'Formation', 'prefab']);
    const name = id ?? prefab ?? members ?? Object.keys(components ?? {}).find((key) => key !== 'Position');
    return typeof name === 'string' ? name : `entry ${index + 1}`;
  }

  /** `stem`, or that with a number, so that no entity or asset has the name yet. */
  freshName(stem: string): string {
    const taken = new Set([
      ...this.ids,
      ...Object.keys(this.dataAt([])).flatMap((key) => Object.keys(this.dataAt([key]))),
    ]);
    let name = stem;
    for (let number = 2; taken.has(name); number++) name = `${stem}${number}`;
    return name;
  }
}
