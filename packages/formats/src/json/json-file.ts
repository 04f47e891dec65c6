import { describeValue, KinemaError, type Fault } from '@kinema/ecs-core';
import { SourceText, type TextOptions } from '@kinema/movement-core';
import { parseTree, visit, type Node } from 'jsonc-parser';
import { syntaxFault } from './syntax';

export const FORMAT_VERSION = 1;

/** 64 levels of commands or states take two levels of JSON each, and a scene adds a few round them. */
const MAX_DEPTH = 2 * 64 + 12;
const SYNTAX = { allowTrailingComma: true };
/** The faults that lie in a key, and not in its value. */
const ABOUT_KEYS: Fault['code'][] = ['UNKNOWN_KEY', 'UNKNOWN_COMPONENT', 'MISSING_UNIT'];

export type Data = Record<string, unknown>;

export const isData = (value: unknown): value is Data =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Splits `commands[4].on["a b"]` into its keys. */
const keysOf = (path: string): (string | number)[] =>
  [...path.matchAll(/\[(\d+|"(?:[^"\\]|\\.)*")\]|([^.[]+)/g)].map(
    ([, quoted, plain]) => plain ?? (JSON.parse(quoted) as string | number),
  );

export const joinPaths = (outer: string, inner: string): string =>
  outer && inner && !inner.startsWith('[') ? `${outer}.${inner}` : outer + inner;

/** A JSON file, with comments and trailing commas, that can say where a path into its data is. */
export class JsonFile {
  readonly source: SourceText;
  readonly data: unknown;
  /** Built only when something must be located. */
  private tree: Node | undefined;

  constructor(text: string, options: TextOptions) {
    const source = (this.source = new SourceText(text, options));
    const top: unknown[] = [];
    const open: (Data | unknown[])[] = [top];
    let key = '';
    const add = (value: unknown): void => {
      const parent = open.at(-1)!;
      if (Array.isArray(parent)) parent.push(value);
      else
        Object.defineProperty(parent, key, { value, enumerable: true, writable: true, configurable: true });
    };
    const begin = (value: Data | unknown[], offset: number): void => {
      add(value);
      if (open.push(value) > MAX_DEPTH)
        source.stop(offset, 'nests deeper than the limit of 64 levels', 'LIMIT_EXCEEDED');
    };
    const visitor: Parameters<typeof visit>[1] = {
      onObjectBegin: (offset) => begin({}, offset),
      onArrayBegin: (offset) => begin([], offset),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onLiteralValue: add,
      onObjectProperty(name, offset) {
        if (Object.hasOwn(open.at(-1)!, name))
          source.fault(offset, `has the key ${describeValue(name)} twice. Remove one`);
        key = name;
      },
      onError(code, offset, length) {
        const [at, cause] = syntaxFault(source.text, code, offset, length);
        source.stop(at, `is not valid JSON: ${cause}`);
      },
    };
    visit(source.text, visitor, SYNTAX);
    source.finish();
    [this.data] = top;
  }

  /** Where a path's value is; or its key, if that is what is wrong; or else the nearest thing round it. */
  offsetOf(path: string, atKey = false): number {
    const [node, found] = this.nodeAt(path);
    return found && atKey && node.parent?.type === 'property' ? node.parent.offset : node.offset;
  }

  /** A path's value as the file spells it. */
  textOf(path: string): string {
    const [{ offset, length }] = this.nodeAt(path);
    return this.source.text.slice(offset, offset + length);
  }

  private nodeAt(path: string): [nearest: Node, found: boolean] {
    let node = (this.tree ??= parseTree(this.source.text, [], SYNTAX)!);
    for (const key of keysOf(path)) {
      const next =
        node.type === 'array'
          ? node.children![key as number]
          : node.children?.find((each) => each.children?.[0].value === String(key))?.children![1];
      if (!next) return [node, false];
      node = next;
    }
    return [node, true];
  }

  fault(fault: Fault): undefined {
    return this.source.report(this.offsetOf(fault.path, ABOUT_KEYS.includes(fault.code)), fault);
  }

  readonly warn = ({ path, message }: Fault): void => this.source.warn(this.offsetOf(path), message, path);

  /** Runs something that checks the data under a path, and takes over its faults. */
  attempt<T>(path: string, action: () => T, keep: (fault: Fault) => boolean = () => true): T | undefined {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof KinemaError) || error.faults[0]?.line !== undefined) throw error;
      const faults = (error.faults.length > 0 ? error.faults : [{ path: '', message: error.message }]).map(
        (fault) => ({ ...fault, path: joinPaths(path, fault.path) }),
      );
      if (error.code === 'LIMIT_EXCEEDED')
        this.source.stop(this.offsetOf(faults[0].path), faults[0].message, error.code);
      for (const fault of faults.filter(keep)) this.fault(fault);
      return undefined;
    }
  }

  /** The data of one of Kinema's own files, without `version` and `$schema`. */
  body(): Data {
    if (!isData(this.data))
      this.source.stop(this.offsetOf(''), `must hold an object (got ${describeValue(this.data)})`);
    const { version = FORMAT_VERSION, ...body } = this.data;
    delete body.$schema;
    if (version === FORMAT_VERSION) return body;
    const later = typeof version === 'number' && version > FORMAT_VERSION;
    const message = later
      ? `is ${version}, a later format than the ${FORMAT_VERSION} that this Kinema knows. Update Kinema`
      : `must be ${FORMAT_VERSION} (got ${describeValue(version)})`;
    return this.source.stop(this.offsetOf('version'), message, 'INVALID_DATA', 'version');
  }
}
