import { describeValue, fail, type Fault } from '../errors';
import { byName } from '../json';
import { nextKey } from '../keys';
import { checkOptions, suggest } from '../suggest';
import { checkField, decode, encode, isPublic, rangeOf, storageOf, u32, type Field } from './field';

/** The fields of a component or a command, by name. */
export type Fields = Readonly<Record<string, Field>>;

type KeyWith<F extends Fields, K extends keyof F, Access> = F[K]['access'] extends Access ? K : never;
type ValueOf<T> = T extends Field<infer Value> ? Value : never;

/** A component's public values, as `get` returns them and as a row shows them. */
export type Values<F extends Fields> = {
  -readonly [K in keyof F as KeyWith<F, K, 'public' | 'required'>]: ValueOf<F[K]>;
};

/** What a component is called with: its public values, of which only the required ones must be given. */
export type Init<F extends Fields> = {
  -readonly [K in keyof F as KeyWith<F, K, 'required'>]: ValueOf<F[K]>;
} & {
  -readonly [K in keyof F as KeyWith<F, K, 'public'>]?: ValueOf<F[K]>;
};

/** One packed array for each field. Only rows below the storage's size mean anything. */
export type Columns<F extends Fields> = { readonly [K in keyof F]: NonNullable<F[K]['column']> };

/** A field, with its place among the component's columns. */
export interface Column {
  readonly name: string;
  readonly field: Field;
  readonly index: number;
  readonly storage: number;
  /** Any number from `min` to `max` can be stored as it is. Other values take the full check. */
  readonly min: number;
  readonly max: number;
}

/** The options of `defineComponent`. */
export interface ComponentOptions<F extends Fields> {
  /** The name of the plugin that the component needs. Adding it to a world without that plugin throws. */
  plugin?: string;
  /** Raise it when the fields change, so that older snapshots are migrated. Default 1. */
  version?: number;
  /**
   * Takes one entity's stored fields of an older version, and returns those of today's that need other values. The
   * rest carry over by name, and new ones take their defaults.
   */
  migrate?(stored: Record<string, unknown>, version: number): Record<string, unknown>;
  /** A rule across fields: returns what is wrong, as words or as one field's fault, or else nothing. */
  validate?(values: Values<F>): string | Fault | undefined;
}

/** What components, tags and attachments have in common. `Data` is what `get` returns. */
export interface ComponentType<Data = unknown, F extends Fields = Fields> {
  readonly name: string;
  readonly kind: 'component' | 'tag' | 'attachment';
  readonly fields: F;
  /** Carries the type of the data for the compiler; never set. */
  readonly data?: Data;
  /** @internal */
  readonly layout: Layout;
}

export interface Layout extends ComponentOptions<Fields> {
  /** Sorted by name, so that the order in which fields were written never matters. */
  readonly columns: readonly Column[];
  /** The public ones, in the order written. */
  readonly visible: ReadonlyMap<string, Column>;
  readonly written: readonly Column[];
  /** A number that few other components have, for caches. */
  readonly key: number;
  readonly defaults: readonly unknown[];
  /** Columns that have no default. */
  readonly required: readonly Column[];
  readonly assets: readonly Column[];
  /** The columns that are in every snapshot, and those that are in one only while some entity has a value in them. */
  readonly stored: readonly Column[];
  readonly later: readonly Column[];
  /** Equal for two definitions that have the same `stored` columns. */
  readonly signature: string;
  /** The prototype of the component's rows, made at first need. */
  rowPrototype?: object;
  /** What a snapshot says of it while no `later` field is in use, likewise. */
  description?: string;
}

/** A component with checked values, ready for `spawn`, `add` or a prefab. It can be used many times. */
export interface ComponentValue {
  readonly component: ComponentType;
  /** @internal */
  readonly cells: readonly unknown[];
}

/** A kind of data that entities can have. Call it with values to get something to `spawn` or `add`. For any component at all, use `ComponentType`. */
export interface Component<F extends Fields = Fields> extends ComponentType<Values<F>, F> {
  (...init: object extends Init<F> ? [values?: Init<F>] : [values: Init<F>]): ComponentValue;
  readonly kind: 'component';
}

/** A component with no values. It is passed bare, and has no row in `each`. */
export interface Tag extends ComponentType<Record<string, never>, Record<string, never>>, ComponentValue {
  readonly kind: 'tag';
}

/** A component that holds one object of the game's, such as a sprite. It stays out of snapshots. */
export interface Attachment<T> extends ComponentType<T> {
  (object: T): ComponentValue;
  readonly kind: 'attachment';
}

export function checkName(what: string, name: unknown): void {
  if (typeof name !== 'string' || name === '') {
    fail('INVALID_DEFINITION', `${what} needs a name (got ${describeValue(name)}).`);
  }
}

export function checkVersion(name: string, version: unknown): void {
  const problem = checkField(u32(1, { min: 1 }), version);
  if (problem) fail('INVALID_DEFINITION', `The version of ${name} ${problem}.`);
}

function columnOf({ name, field }: { name: string; field: Field }, index: number): Column {
  const plain = (field.type === 'f32' || field.type === 'f64') && field.above === undefined;
  const [min, max] = plain ? rangeOf(field) : [1, 0];
  return { name, field, index, storage: storageOf(field), min, max };
}

export const signatureOf = (columns: readonly { name: string; field: Omit<Field, 'access'> }[]): string =>
  `{ ${columns.map(({ name, field }) => `${name}${field.optional ? '?' : ''}: ${field.choices?.join('|') ?? field.type}`).join(', ')} }`;

function layOut(name: string, kind: string, fields: Fields, options: ComponentOptions<Fields>): Layout {
  checkName('A component', name);
  checkOptions(name, options, ['plugin', 'version', 'migrate', 'validate']);
  checkVersion(name, options.version);
  const written = Object.entries(fields).map(([key, field]) => {
    const problem = !field?.access
      ? 'must be a field, such as f32(0)'
      : !/^[\p{L}_]/u.test(key) || key === '__proto__'
        ? 'must start with a letter'
        : field.initial !== undefined && checkField(field, field.initial);
    if (problem) fail('INVALID_DEFINITION', `${name}.${key} ${problem}.`);
    return { name: key, field };
  });
  const columns = [...written].sort(byName).map(columnOf);
  const named = (key: string): Column => columns.find((column) => column.name === key)!;
  const stored = columns.filter(({ field }) => field.access !== 'cached' && !field.later);
  const visible = written.filter(({ field }) => isPublic(field)).map(({ name }) => named(name));
  // Begun as fractions, so that the engine stores doubles and need not convert each copy at its first fraction.
  const defaults: unknown[] = [];
  for (const { field, index } of columns) {
    defaults.push(0.5);
    defaults[index] = encode(field, field.initial);
  }
  // Every layout has every key, so that all have one shape.
  return {
    plugin: options.plugin,
    version: options.version,
    migrate: options.migrate,
    validate: options.validate,
    rowPrototype: undefined,
    description: undefined,
    columns,
    visible: new Map(visible.map((column) => [column.name, column])),
    written: visible,
    key: nextKey('component'),
    defaults,
    required: columns.filter(({ field }) => field.access === 'required'),
    assets: kind === 'attachment' ? [] : columns.filter(({ field }) => field.type === 'asset'),
    stored,
    later: columns.filter(({ field }) => field.later),
    signature: kind === 'attachment' ? kind : signatureOf(stored),
  };
}

/** The columns that a snapshot holds, in order, when it has those of the `later` ones that pass a test. */
export function storedWith({ stored, later }: Layout, test: (column: Column) => boolean): readonly Column[] {
  const more = later.filter(test);
  return more.length === 0 ? stored : [...stored, ...more].sort(byName);
}

/** Checks the given values and writes them over `cells`. Giving `undefined` clears an optional field. */
export function fillCells(type: ComponentType, cells: unknown[], values: unknown): void {
  if (typeof values !== 'object' || values === null || Array.isArray(values)) {
    fail('INVALID_VALUE', `${type.name} takes an object of fields (got ${describeValue(values)}).`);
  }
  const { written } = type.layout;
  let next = 0;
  for (const key in values) {
    // Fields are mostly given in the order of their definition, which spares the look-up.
    const column =
      next < written.length && written[next].name === key ? written[next++] : columnNamed(type, key);
    const value = (values as Record<string, unknown>)[key];
    if (typeof value === 'number' && value >= column.min && value <= column.max) cells[column.index] = value;
    else if (value !== undefined || column.field.optional) cells[column.index] = toCell(type, column, value);
  }
}

export function columnNamed({ name, layout: { visible } }: ComponentType, key: string): Column {
  return (
    visible.get(key) ??
    fail('UNKNOWN_FIELD', `${name} has no field "${key}". ${suggest(key, [...visible.keys()])}`)
  );
}

export function toCell(type: ComponentType, { name, field }: Column, value: unknown, label = name): unknown {
  const problem = checkField(field, value);
  if (problem) fail('INVALID_VALUE', `${type.name}.${label} ${problem}`);
  return encode(field, value);
}

/** The public values in a row of cells. */
export function valuesOf({ layout }: ComponentType, cells: readonly unknown[]): Record<string, unknown> {
  const values: Record<string, unknown> = {};
  for (const { name, field, index } of layout.written) {
    const value = decode(field, cells[index]);
    if (value !== undefined || !field.later) values[name] = value;
  }
  return values;
}

export function validateCells(type: ComponentType, cells: readonly unknown[]): void {
  const problem = type.layout.validate?.(valuesOf(type, cells) as never);
  if (!problem) return;
  fail(
    'INVALID_VALUE',
    type.name + (typeof problem === 'string' ? ` ${problem}` : `.${problem.path} ${problem.message}`),
  );
}

/** A literal is allocated in line, and `slice` is a call that costs as much as checking two fields. */
function copyOf(cells: readonly unknown[]): unknown[] {
  if (cells.length === 2) return [cells[0], cells[1]];
  return cells.length === 3 ? [cells[0], cells[1], cells[2]] : cells.slice();
}

function callable<T>(
  create: (given: never) => ComponentValue,
  name: string,
  kind: string,
  fields: Fields,
  options: object,
): T {
  checkName('A component', name);
  // A function is named by its key, but not in Hermes 0.12 or after a compiler to ES5. Redefining `name` makes every later
  // look-up on the function slow, so it is done only there.
  const call = { [name]: (given: never) => create(given) }[name];
  if (call.name !== name) Object.defineProperty(call, 'name', { value: name });
  return Object.assign(call, { kind, fields, layout: layOut(name, kind, fields, options) }) as T;
}

/** Defines a component. A definition holds no state: every world keeps its own columns, by the name. */
export function defineComponent<const F extends Fields>(
  name: string,
  fields: F,
  options: ComponentOptions<NoInfer<F>> = {},
): Component<F> {
  const create = (values?: Record<string, unknown>): ComponentValue => {
    const { defaults, required, validate } = component.layout;
    const cells = copyOf(defaults);
    if (values !== undefined) fillCells(component, cells, values);
    for (let i = 0; i < required.length; i++) toCell(component, required[i], values?.[required[i].name]);
    if (validate) validateCells(component, cells);
    return { component, cells };
  };
  const component: Component<F> = callable(create, name, 'component', fields, options);
  return component;
}

/** Defines a component that stores no values. */
export function defineTag(name: string, options: { plugin?: string } = {}): Tag {
  const tag = { name, kind: 'tag', fields: {}, layout: layOut(name, 'tag', {}, options), cells: [] };
  return Object.assign(tag, { component: tag }) as Tag;
}

/** Defines a component that holds one object of the game's. `get` and `each` give that object itself. */
export function defineAttachment<T>(name: string): Attachment<T> {
  const create = (object: T): ComponentValue => ({ component, cells: [object] });
  const fields: Fields = { object: { type: 'asset', access: 'hidden' } };
  const component: Attachment<T> = callable(create, name, 'attachment', fields, {});
  return component;
}
