// A compiled document. It is shared, and holds no body's progress.
import type { Expression } from './expression';

export type Mode = 'aim' | 'absolute' | 'relative' | 'sequence';

/** A direction, a speed, or one part of an `accel`. */
export interface Amount {
  readonly mode: Mode;
  readonly value: Expression;
}

/** An element itself, or with `params`, a reference to a labelled one. */
export interface Use<T> {
  target: T;
  readonly params: readonly Expression[] | undefined;
}

/** A list of commands. Its id is its place in the document, which is how progress is recorded. */
export interface Block {
  readonly id: number;
  readonly commands: Command[];
}

export interface Bullet {
  readonly label: string | undefined;
  readonly direction: Amount | undefined;
  readonly speed: Amount | undefined;
  /** Its actions, which run one after another. */
  readonly roots: Block;
}

export interface Fire {
  readonly direction: Amount | undefined;
  readonly speed: Amount | undefined;
  readonly bullet: Use<Bullet>;
}

export type Command =
  | { readonly kind: 'action'; readonly use: Use<Block> }
  | { readonly kind: 'fire'; readonly use: Use<Fire> }
  | { readonly kind: 'repeat'; readonly times: Expression; readonly body: Block }
  | { readonly kind: 'wait'; readonly beats: Expression }
  | { readonly kind: 'changeDirection' | 'changeSpeed'; readonly term: Expression; readonly amount: Amount }
  | {
      readonly kind: 'accel';
      readonly term: Expression;
      readonly horizontal: Amount | undefined;
      readonly vertical: Amount | undefined;
    }
  | { readonly kind: 'vanish' };

export interface Program {
  readonly horizontal: boolean;
  readonly blocks: readonly Block[];
  /** For each entry point, a list of that one action. */
  readonly entries: readonly Block[];
  readonly labels: readonly string[];
}
