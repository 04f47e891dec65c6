/** The stable name of a kind of mistake. `docs/errors.md` explains each. */
export type ErrorCode =
  | 'INVALID_VALUE'
  | 'UNKNOWN_FIELD'
  | 'INVALID_DEFINITION'
  | 'INVALID_DATA'
  | 'DEAD_ENTITY'
  | 'MISSING_COMPONENT'
  | 'COMPONENT_CONFLICT'
  | 'RESOURCE_CONFLICT'
  | 'MISSING_PLUGIN'
  | 'PLUGIN_CONFLICT'
  | 'ORDER_CYCLE'
  | 'PARENT_CYCLE'
  | 'ASSET_IN_USE'
  | 'STALE_ACCESS'
  | 'INSIDE_STEP'
  | 'DISPOSED'
  | 'BACKEND_UNAVAILABLE'
  | 'BAD_SNAPSHOT'
  | 'BAD_REPLAY'
  | 'BAD_PACKET'
  | 'DESYNC'
  | 'LIMIT_EXCEEDED';

/** The stable name of a kind of fault in data. `docs/errors.md` explains each. */
export type FaultCode =
  | 'UNKNOWN_KEY'
  | 'UNKNOWN_COMPONENT'
  | 'UNKNOWN_NAME'
  | 'UNKNOWN_STATE'
  | 'MISSING_UNIT'
  | 'UNREACHABLE_STATE';

/** One thing that is wrong in a piece of data, such as a script. */
export interface Fault {
  /** Where it is, as in `commands[4].speed`. Empty for the data as a whole. */
  readonly path: string;
  /** What is wrong there, worded to follow the path. */
  readonly message: string;
  /** What kind of fault it is, if it is one that a program may want to tell apart. Unlike the message, it never changes. */
  readonly code?: FaultCode;
  /** For the code `UNKNOWN_NAME`: the name that was not found. */
  readonly name?: string;
  /** Where it is in a file, if the data came from one. Lines and columns count from 1. */
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
}

/** The first way in which two states of a game differ. */
export interface Difference {
  readonly tick: number;
  /** The entity that it is about, or 0 if it is about the world as a whole. */
  readonly entity: number;
  /** What differs: such as `Position.x`, `Shield` for having that component, `alive`, `resource Score.points` or `event Fired.shot`. */
  readonly field: string;
  readonly expected: unknown;
  readonly actual: unknown;
}

/** Every error that Kinema throws on purpose. */
export class KinemaError extends Error {
  override readonly name = 'KinemaError';

  constructor(
    /** Stable across releases, unlike the message. */
    readonly code: ErrorCode,
    message: string,
    /** Every fault found, where the error is about a piece of data. */
    readonly faults: readonly Fault[] = [],
    /** What differed, for the code `DESYNC`. */
    readonly difference?: Difference,
  ) {
    super(message);
  }

  /** Goes by name, so that `instanceof` also knows an error from another copy of the package. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && value.name === 'KinemaError';
  }
}

export function fail(code: ErrorCode, message: string): never {
  throw new KinemaError(code, message);
}

/** A short form of any value, for the "got …" of a message. */
export function describeValue(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'function') return 'a function';
  return value && typeof value === 'object' ? 'an object' : String(value);
}

/** Lets a run of callbacks finish although some throw, so that none sees a half-made change. */
export class FirstError {
  private errors: unknown[] | undefined;

  keep(error: unknown): void {
    this.errors ??= [error];
  }

  /** Throws the first error, if there was one, and forgets it. */
  rethrow(): void {
    const { errors } = this;
    this.errors = undefined;
    if (errors) throw errors[0];
  }
}
