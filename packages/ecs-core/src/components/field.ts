import { describeValue, fail } from '../errors';
import type { Entity } from '../entity';
import { checkOptions, suggest } from '../suggest';

/** How a field's values are stored and checked. */
export type FieldType =
  'f32' | 'f64' | 'i32' | 'u32' | 'bool' | 'enum' | 'entity' | 'asset' | 'text' | 'list';

/** `hidden` fields are a motion's inner progress. `cached` ones are hidden too, and stay out of snapshots. */
export type FieldAccess = 'public' | 'required' | 'hidden' | 'cached';

/** What a number field accepts. Every one refuses NaN, and refuses infinity unless that is its default. */
export interface NumberRules {
  /** The least that is accepted. */
  readonly min?: number;
  /** The most that is accepted. */
  readonly max?: number;
  /** Like `min`, but the bound itself is refused. */
  readonly above?: number;
  /** Marks radians (or radians a second), which data files may also write as `"90deg"`. */
  readonly angle?: boolean;
  /** For an angle with no limits: false if whole turns count, as in a rate. Otherwise it is a direction, which turns the short way round. */
  readonly wraps?: boolean;
}

/** One named value of a component or command: its type, its default and what it accepts. */
export interface Field<
  Value = unknown,
  Column = unknown,
  Access extends FieldAccess = FieldAccess,
> extends NumberRules {
  readonly type: FieldType;
  readonly access: Access;
  /** The default. */
  readonly initial?: Value;
  readonly optional?: boolean;
  /** Whether it was made by `scratch`. */
  readonly scratch?: boolean;
  /** Whether it was made by `later`. */
  readonly later?: boolean;
  /** The values of an enum. A column holds the index of one. */
  readonly choices?: readonly string[];
  /** The kind of asset that is accepted. */
  readonly kind?: string;
  /** Carries the column's type for the compiler; never set. */
  readonly column?: Column;
}

/** A field that has a default, and that `get` and `set` see. */
export type PublicField<Value, Column> = Field<Value, Column, 'public'>;

const F32_MAX = 3.4028234663852886e38;

const number = <Column>(
  type: FieldType,
  initial: number,
  rules?: NumberRules,
): PublicField<number, Column> => {
  checkOptions(type, rules ?? {}, ['min', 'max', 'above', 'angle', 'wraps']);
  return { ...rules, type, access: 'public', initial };
};

/** A 32-bit float. */
export const f32 = (initial = 0, rules?: NumberRules): PublicField<number, Float32Array> =>
  number('f32', initial, rules);
/** A 64-bit float. */
export const f64 = (initial = 0, rules?: NumberRules): PublicField<number, Float64Array> =>
  number('f64', initial, rules);
/** A signed 32-bit integer. */
export const i32 = (initial = 0, rules?: NumberRules): PublicField<number, Int32Array> =>
  number('i32', initial, rules);
/** An unsigned 32-bit integer. */
export const u32 = (initial = 0, rules?: NumberRules): PublicField<number, Uint32Array> =>
  number('u32', initial, rules);
/** The handle of an entity, or 0 for none. */
export const entity = (): PublicField<Entity, Float64Array> => number('entity', 0);
/** True or false. Its column holds 1 or 0. */
export const bool = (initial = false): PublicField<boolean, Uint32Array> => ({
  type: 'bool',
  access: 'public',
  initial,
});
/** A string. Its column is a plain array, out of a kernel's reach. */
export const text = (initial = ''): PublicField<string, string[]> => ({
  type: 'text',
  access: 'public',
  initial,
});
/** Any count of 64-bit floats for each entity, such as a stack or a history. Always hidden. */
export const list = (): Field<never, number[][], 'hidden'> => ({ type: 'list', access: 'hidden' });

/** One of a fixed set of strings; the first, by default. Its column holds the index. */
export const enumOf = <const Choice extends string>(
  choices: readonly Choice[],
  initial: NoInfer<Choice> = choices[0],
): PublicField<Choice, Uint32Array> => ({ type: 'enum', access: 'public', choices, initial });

type OptionalColumn<Column> = Column extends (infer Item)[]
  ? (Item | undefined)[]
  : Column extends Float32Array
    ? Float32Array
    : Float64Array;

/** Lets a field be left out, and read as `undefined`. A column of numbers then holds `Infinity`. */
export const optional = <Value, Column>(
  field: Field<Value, Column, 'public' | 'required'>,
): PublicField<Value | undefined, OptionalColumn<Column>> => ({
  ...field,
  access: 'public',
  optional: true,
  initial: undefined,
  column: undefined,
});

/** Takes away a field's default, so that it must be given. */
export const required = <Value, Column>(field: Field<Value, Column>): Field<Value, Column, 'required'> => ({
  ...field,
  access: 'required',
  initial: undefined,
});

/** Keeps a field out of `get`, `set`, rows and types. It is in snapshots, and in `world.storage(C).columns`. */
export const hidden = <Value, Column>(field: Field<Value, Column>): Field<Value, Column, 'hidden'> => ({
  ...field,
  access: 'hidden',
});

/** A hidden field that stays out of snapshots: working space, which must be filled before it is read. */
export const cached = <Value, Column>(field: Field<Value, Column>): Field<Value, Column, 'cached'> => ({
  ...field,
  access: 'cached',
});

/**
 * A cached field of numbers whose column does not follow the rows: adding, moving or removing a row leaves it as it is.
 * It costs those changes nothing, and suits what is worked out afresh after them, such as a list of rows.
 */
export function scratch<Column extends ArrayBufferView>(
  field: Field<number, Column>,
): Field<number, Column, 'cached'> {
  if (storageOf(field) === BOXED)
    fail('INVALID_DEFINITION', `scratch takes a number field (got ${field.type}).`);
  return { ...cached(field), scratch: true };
}

/**
 * Marks an optional or hidden field that joins a component of which saves and replays exist. While every entity has the
 * field's default, snapshots and checksums leave it out. So older saves open, and older replays keep their checksums.
 * `get` leaves it out too while it is `undefined`.
 */
export function later<F extends Field>(field: F): F {
  if (field.type === 'list' || !(field.optional || field.access === 'hidden'))
    fail(
      'INVALID_DEFINITION',
      'later takes a field that is optional or hidden, and no list, as in later(optional(f32())).',
    );
  return { ...field, later: true };
}

export const isPublic = (field: Field): boolean => field.access === 'public' || field.access === 'required';

/** The least and greatest number that a field takes, both included, apart from `above`. */
export function rangeOf(field: Field): [number, number] {
  const { type } = field;
  const most =
    type === 'f32'
      ? F32_MAX
      : type === 'i32'
        ? 0x7fffffff
        : type === 'u32'
          ? 0xffffffff
          : type === 'entity'
            ? Number.MAX_SAFE_INTEGER
            : Number.MAX_VALUE;
  const least = type === 'i32' ? -0x80000000 : type === 'u32' || type === 'entity' ? 0 : -most;
  return [field.min ?? least, field.max ?? most];
}

function numberRule(field: Field, value: unknown): string | undefined {
  if (field.type === 'entity') {
    return Number.isSafeInteger(value) && (value as number) >= 0 ? undefined : 'an entity, or 0 for none';
  }
  if (typeof value !== 'number') return 'a number';
  if (!Number.isFinite(value)) return value === field.initial ? undefined : 'a finite number';
  if (field.type[0] !== 'f' && !Number.isInteger(value)) return 'a whole number';
  const [min, max] = rangeOf(field);
  // What a column gives back must pass again, and 32 bits can round a value onto a bound, or past it.
  const stored = field.type === 'f32' ? Math.fround : Number;
  if (field.above !== undefined && Math.min(value, stored(value)) <= field.above)
    return `above ${field.above}`;
  if (value < min && value !== stored(min)) return `at least ${min}`;
  return value > max && value !== stored(max) ? `at most ${max}` : undefined;
}

/** Why a field refuses a value, as in `must be above 0 (got -300)`, or `undefined` if it takes it. */
export function checkField(field: Field, value: unknown): string | undefined {
  if (value === undefined) return field.access === 'required' ? 'is required' : undefined;
  let rule: string | undefined;
  if (field.choices) {
    if (field.choices.includes(value as string)) return undefined;
    return `cannot be ${describeValue(value)}. ${suggest(typeof value === 'string' ? value : '', field.choices)}`;
  } else if (field.type === 'bool') {
    if (typeof value !== 'boolean') rule = 'true or false';
  } else if (field.type === 'text') {
    if (typeof value !== 'string') rule = 'a string';
  } else if (field.type === 'asset') {
    const given = value as { isAsset?: true; kind?: string } | null;
    if (!given?.isAsset || (field.kind && given.kind !== field.kind))
      rule = `a defined ${field.kind ?? 'asset'}`;
  } else {
    rule = numberRule(field, value);
  }
  return rule && `must be ${rule} (got ${describeValue(value)})`;
}

/** How a field's column is stored: in one of four typed arrays in the world's memory, or in a plain array. */
export const F32 = 0;
export const F64 = 1;
export const I32 = 2;
const U32 = 3;
export const BOXED = 4;

export function storageOf({ type, optional }: Pick<Field, 'type' | 'optional'>): number {
  if (type === 'asset' || type === 'text' || type === 'list') return BOXED;
  if (type === 'f32') return F32;
  if (type === 'f64' || type === 'entity' || optional) return F64;
  return type === 'i32' ? I32 : U32;
}

/** A checked value as its column holds it. */
export function encode(field: Field, value: unknown): unknown {
  if (value === undefined) return storageOf(field) === BOXED ? undefined : field.optional ? Infinity : 0;
  return field.choices
    ? field.choices.indexOf(value as string)
    : field.type === 'bool'
      ? Number(value)
      : value;
}

export function decode(field: Omit<Field, 'access'>, cell: unknown): unknown {
  if (field.optional && cell === Infinity) return undefined;
  return field.choices ? field.choices[cell as number] : field.type === 'bool' ? cell !== 0 : cell;
}

/** Throws unless a function's argument is one that the field takes. It may not be left out. */
export function checkArgument(name: string, field: Field, value: unknown): void {
  const problem = checkField(required(field), value);
  if (problem && !(value === Infinity && field.initial === Infinity))
    fail('INVALID_VALUE', `${name} ${problem}`);
}
