import {
  checkField,
  checkOptions,
  describeValue,
  KinemaError,
  nearestName,
  resolvePlugins,
  suggest,
  type Component,
  type ComponentValue,
  type Tag,
  type Asset,
  type ComponentType,
  type Entity,
  type Fault,
  type Field,
  type Fields,
  type Plugin,
  type Values,
  contributionsTo,
} from '@kinema/ecs-core';
import { byShortName, findByName, ForData, isReserved } from './short-names';

/** What the names in a piece of data refer to. */
export interface DataContext {
  /** The plugins whose commands, guards and components it may use. */
  plugins?: readonly Plugin[];
  /** The assets that it may name: a list of named ones, or an object of any. */
  assets?: readonly Asset[] | Readonly<Record<string, Asset>>;
  /** Components of the game's own that no plugin lists. */
  components?: readonly ComponentType[];
  /** The entities that it may name, by id. */
  entities?: ReadonlyMap<string, Entity>;
  /** Told of likely mistakes that are not errors. */
  onWarning?(warning: Fault): void;
}

/** What the reader of a whole file, such as a scene, adds for the readers of its parts. */
export interface SharedContext extends DataContext {
  /** Further assets, which are built when they are first named. */
  library?: { find(name: string, kind?: string): Asset | undefined; names(kind?: string): string[] };
  /** An empty map in which many readers with these plugins can share the list of components. */
  types?: Map<string, ComponentType>;
}

export const MAX_NESTING = 64;
const MOST_FAULTS_SHOWN = 200;

const publicNames = (fields: Fields): string[] =>
  Object.keys(fields).filter((name) => ['public', 'required'].includes(fields[name].access));

/** The components that data may name. One with only hidden fields, or named `kinema/…` and not provided to data, is a motion's own bookkeeping. */
export const componentsIn = ({ plugins = [], components = [] }: DataContext): ComponentType[] => [
  ...[...resolvePlugins(plugins).flatMap((plugin) => plugin.components ?? []), ...components].filter(
    ({ name, kind, fields }) => !isReserved(name) && (kind === 'tag' || publicNames(fields).length > 0),
  ),
  ...contributionsTo(ForData, plugins),
];

/** The path of a key or index under another: `commands[4]`, `commands[4].speed`. */
export const pathTo = (path: string, key: string | number): string =>
  typeof key === 'number'
    ? `${path}[${key}]`
    : /^[\p{L}_$][\p{L}\d_$-]*$/u.test(key)
      ? path
        ? `${path}.${key}`
        : key
      : `${path}[${JSON.stringify(key)}]`;

/** `"90deg"` as radians. Anything else is returned as it is. */
export function fromDegrees(value: unknown): unknown {
  const match =
    typeof value === 'string' &&
    /^\s*([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?) ?(?:deg|°)\s*$/i.exec(value);
  return match ? (Number(match[1]) / 180) * Math.PI : value;
}

/**
 * Checks plain data against fields, the same ones that components are made of, and gathers every fault with its
 * path. Its methods return a harmless value for a faulty one, so that reading goes on; `finish` then throws.
 */
export class DataReader {
  readonly faults: Fault[] = [];
  private types: Map<string, ComponentType> | undefined;
  /** By name. Assets of different kinds can share one. */
  private readonly assets = new Map<string, Asset[]>();

  /** `what` names the data in the error, as in `The script "boss"`. */
  constructor(
    private readonly what: string,
    readonly context: SharedContext = {},
  ) {
    checkOptions(what, context, [
      'plugins',
      'assets',
      'components',
      'entities',
      'onWarning',
      'library',
      'types',
    ]);
    const { assets = [] } = context;
    const named = Array.isArray(assets)
      ? (assets as Asset[]).flatMap((asset) => (asset.name ? [[asset.name, asset] as const] : []))
      : Object.entries(assets);
    for (const [name, asset] of named) this.assets.set(name, [asset, ...(this.assets.get(name) ?? [])]);
  }

  /** Notes a fault at a path. */
  fault(path: string, message: string): undefined {
    this.faults.push({ path, message });
  }

  /** Notes a fault that has a code, by which another reader can tell its kind. */
  report(fault: Fault): undefined {
    this.faults.push(fault);
  }

  /** Notes that a name is not among the `known`. `what` is worded to follow "names no", as in "known path". */
  unknownName(path: string, what: string, name: unknown, known: readonly string[]): undefined {
    const message = `names no ${what} (got ${describeValue(name)}). ${suggest(String(name), known)}`;
    this.report({ path, message, code: 'UNKNOWN_NAME', name: String(name) });
  }

  /** Refuses at once data that nests past the limit, which also catches data that contains itself. */
  checkDepth(depth: number, path: string): void {
    if (depth <= MAX_NESTING) return;
    const message = `nests deeper than the limit of ${MAX_NESTING} levels`;
    throw new KinemaError('LIMIT_EXCEEDED', `${this.what} ${message}.`, [{ path, message }]);
  }

  /** An object. If `keys` are given, any other key is a fault. */
  object(value: unknown, path: string, keys?: readonly string[]): Record<string, unknown> | undefined {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) {
      return this.fault(
        path,
        value === undefined ? 'is required' : `must be an object (got ${describeValue(value)})`,
      );
    }
    for (const key of keys ? Object.keys(value) : []) {
      if (!keys!.includes(key))
        this.report({
          path: pathTo(path, key),
          message: `is not a known key. ${suggest(key, keys!)}`,
          code: 'UNKNOWN_KEY',
        });
    }
    return value as Record<string, unknown>;
  }

  /** A list, or an empty one for a value that is none. */
  list(value: unknown, path: string): readonly unknown[] {
    if (Array.isArray(value)) return Array.from(value);
    this.fault(path, value === undefined ? 'is required' : `must be a list (got ${describeValue(value)})`);
    return [];
  }

  /** One value, or the field's default. An angle may be written as `"90deg"`, and an asset by its name. */
  field<Value>(field: Field<Value>, given: unknown, path: string): Value {
    let value = field.angle ? fromDegrees(given) : given;
    if (field.type === 'asset' && typeof given === 'string') {
      value = this.asset(given, field.kind);
      if (!value) {
        const names = [...this.assets]
          .filter(([, found]) => found.some(({ kind }) => kind === (field.kind ?? kind)))
          .map(([name]) => name)
          .concat(this.context.library?.names(field.kind) ?? []);
        return this.unknownName(path, `known ${field.kind ?? 'asset'}`, given, names) as Value;
      }
    }
    const { entities } = this.context;
    if (field.type === 'entity' && entities && given !== undefined && given !== 0) {
      value = entities.get(given as string);
      if (!value) return this.unknownName(path, "entity's id", given, [...entities.keys()]) as Value;
    }
    if (field.angle && typeof given === 'number' && Math.abs(given) >= 15 && given % 5 === 0) {
      this.context.onWarning?.({ path, message: `is ${given} radians. For degrees, write "${given}deg"` });
    }
    const problem = checkField(field, value);
    if (problem) this.fault(path, problem);
    return (problem || value === undefined ? field.initial : value) as Value;
  }

  /** An object of public fields, which may also have `otherKeys`. */
  fields<F extends Fields>(
    fields: F,
    data: unknown,
    path: string,
    otherKeys: readonly string[] = [],
  ): Values<F> {
    const names = publicNames(fields);
    const given = this.object(data, path, [...otherKeys, ...names]);
    const read = (name: string): unknown =>
      given
        ? this.field(fields[name], Object.hasOwn(given, name) ? given[name] : undefined, pathTo(path, name))
        : fields[name].initial;
    return Object.fromEntries(names.map((name) => [name, read(name)])) as Values<F>;
  }

  /** The component of a name, from the context's plugins and its own list. */
  componentType(name: unknown, path: string): ComponentType | undefined {
    this.types ??= this.context.types ?? new Map();
    if (this.types.size === 0)
      for (const [short, type] of byShortName(componentsIn(this.context))) this.types.set(short, type);
    const type = findByName(this.types, name);
    if (type) return type;
    const known = [...this.types.keys()];
    const hint = nearestName(String(name), known) === undefined ? 'Its plugin must be in { plugins }. ' : '';
    const message = `names no known component (got ${describeValue(name)}). ${hint}${suggest(String(name), known)}`;
    return this.report({ path, message, code: 'UNKNOWN_COMPONENT' });
  }

  /** A component's values, both as fields and ready to add. A tag's are `{}` or `true`. `inherited` fills in the rest. */
  component(
    type: ComponentType,
    data: unknown,
    path: string,
    inherited?: Record<string, unknown>,
  ): { fields: Record<string, unknown>; value: ComponentValue } | undefined {
    const before = this.faults.length;
    const given = this.object(data === true ? {} : data, path, publicNames(type.fields));
    const read = (name: string): unknown =>
      inherited && given![name] === undefined
        ? inherited[name]
        : this.field(type.fields[name], given![name], pathTo(path, name));
    const fields = Object.fromEntries(publicNames(type.fields).map((name) => [name, given && read(name)]));
    if (this.faults.length > before) return undefined;
    try {
      return { fields, value: type.kind === 'tag' ? (type as Tag) : (type as Component)(fields) };
    } catch (error) {
      if (!(error instanceof KinemaError)) throw error;
      return this.fault(path, `is not valid: ${error.message}`);
    }
  }

  /** The asset of a name, if the context has one. */
  asset(name: string, kind?: string): Asset | undefined {
    const found = this.assets.get(name) ?? [];
    return this.context.library?.find(name, kind) ?? found.find((asset) => asset.kind === kind) ?? found[0];
  }

  /** Throws one error that lists every fault, if there is any. */
  finish(): void {
    const { faults } = this;
    if (faults.length === 0) return;
    const lines = faults
      .slice(0, MOST_FAULTS_SHOWN)
      .map(({ path, message }) => `\n  ${path || 'it'} ${message}`);
    const count = faults.length === 1 ? 'a fault' : `${faults.length} faults`;
    throw new KinemaError('INVALID_DATA', `${this.what} has ${count}:${lines.join('')}`, faults);
  }
}
