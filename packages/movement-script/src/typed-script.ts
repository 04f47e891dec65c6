import type { CommandOf, ScriptNumber } from '@kinema/movement-core';
import type { destroy } from './commands/destroy';
import type { emit } from './commands/emit';
import type { moveBy, moveTo, moveToward } from './commands/moves';
import type { accelerate, aim, changeSpeed, setVelocity, stop, wait } from './commands/velocity';
import type { Script } from './script';

type Move = CommandOf<typeof moveTo | typeof moveBy | typeof moveToward>;
type Pace =
  | { readonly speed: ScriptNumber; readonly duration?: undefined }
  | { readonly duration: ScriptNumber; readonly speed?: undefined };
type Plain = CommandOf<
  | typeof wait
  | typeof setVelocity
  | typeof accelerate
  | typeof changeSpeed
  | typeof aim
  | typeof stop
  | typeof emit
  | typeof destroy
>;

/** One of the language's own commands, or one of `More`, with the keys that it takes. */
export type TypedCommand<More = never> =
  | More
  | Plain
  | (Move & Pace)
  | { readonly type: 'sequence'; readonly commands: readonly TypedCommand<More>[] }
  | { readonly type: 'loop'; readonly count?: ScriptNumber; readonly commands: readonly TypedCommand<More>[] }
  | {
      readonly type: 'parallel';
      readonly until?: 'all' | 'first';
      readonly commands: readonly TypedCommand<More>[];
    }
  | {
      readonly type: 'call';
      readonly name: string | Script;
      readonly args?: Readonly<Record<string, ScriptNumber>>;
    }
  | { readonly type: 'waitUntil'; readonly signal: string; readonly timeout?: ScriptNumber }
  | {
      readonly type: 'interruptible';
      readonly signal: string;
      readonly resume?: boolean;
      readonly commands: readonly TypedCommand<More>[];
      readonly onSignal?: readonly TypedCommand<More>[];
    };

interface TypedRoutine<More> {
  readonly params?: Readonly<Record<string, number | string>>;
  readonly commands: readonly TypedCommand<More>[];
}

/**
 * A script's data, in which the compiler checks every command: `defineScript({ … } satisfies TypedScript)`. `More` adds
 * those of plugins, as in `TypedScript<FireCommand | FollowPathCommand>`.
 */
export interface TypedScript<More = never> extends TypedRoutine<More> {
  readonly name?: string;
  readonly routines?: Readonly<Record<string, TypedRoutine<More>>>;
}
