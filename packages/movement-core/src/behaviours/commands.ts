import {
  defineEvent,
  defineExtension,
  type Asset,
  type Contribution,
  type Entity,
  type Fault,
  type Fields,
  type Init,
  type Random,
  type Values,
  type World,
} from '@kinema/ecs-core';
import type { Body } from '../drivers/driver';
import type { Point } from '../rows/position';
import type { FrameChange } from '../following/reframing';

/** One entity's run of one script command. The object is reused, so do not keep it. */
export interface CommandRun {
  readonly world: World;
  /** The entity, in its parent's frame. `body.dt` is what is left of its tick. */
  readonly body: Body;
  /** The script's target, or 0. */
  readonly target: Entity;
  /** The velocity that lasts from one command to the next. The script itself moves the body by it. */
  readonly coast: Point;
  /** The way that the entity last went or was aimed, at any length but 0. It starts out to the right. */
  readonly heading: Point;
  /** Radians by which the script is turned. A command adds them to each direction that it is given. */
  readonly rotation: number;
  /** Where a place that a command is given lies, once the entity has left the parent in whose frame the script began. */
  readonly places: FrameChange | undefined;
  /** The entity's own random numbers. */
  readonly random: Random;
  /** The command's own numbers are `state[at]` and on. They are in snapshots. */
  readonly state: number[];
  readonly at: number;
  /** Seconds since the command began. */
  elapsed: number;
  /** Seconds that it takes in all. */
  duration: number;
  /** In `advance`: how many of the elapsed seconds are new. It may be 0. */
  readonly dt: number;
}

/** A command's values other than numbers. A number can be a parameter or a random range, so only `start` sees those. */
export type CommandConstants<F extends Fields> = {
  [K in keyof Values<F> as number extends Values<F>[K] ? never : K]: Values<F>[K];
};

/** A kind of script command. Its fields are its schema: they check a script's data, and give its JSON Schema. */
export interface ScriptCommand<F extends Fields = Fields, Type extends string = string> {
  /** Its name in scripts. */
  readonly type: Type;
  /** Its keys. */
  readonly fields: F;
  /** How many numbers of state it keeps. */
  readonly stateSize?: number;
  /**
   * What it does to `run.coast`. Before one that `stops` it, as a move does, the script clears that, unless a command
   * that `sets` it is in another branch of a `parallel`.
   */
  readonly coast?: 'stops' | 'sets';
  /** Whether `advance` may change `run.duration`. Default false. */
  readonly retimes?: boolean;
  /** A rule across fields, as for a component. A number that is not known until the script runs is NaN here. */
  validate?(values: Values<F>): string | Fault | undefined;
  /** Whether it can take any time, so that a loop which never could is refused. Default false. */
  takesTime?(values: Values<F>): boolean;
  /** Whether it goes to a place in the entity's frame, and not by a displacement. Default false. */
  isAbsolute?(constants: CommandConstants<F>): boolean;
  /** Begins the command, and returns its duration in seconds. */
  start(run: CommandRun, values: Values<F>): number;
  /**
   * Adds its movement over `run.dt` to the body's position, and its present velocity to the body's. Returns true if
   * that velocity will hold until it ends, so that it need not be asked at every tick.
   */
  advance?(run: CommandRun, constants: CommandConstants<F>): boolean;
  /** Called when something else has moved the body: a teleport, another driver, or an interrupt. */
  reaim?(run: CommandRun, constants: CommandConstants<F>, shift: Point): void;
  /** Converts its state, in `state` from index `at` on, when the entity leaves its parent. */
  reframe?(state: number[], at: number, change: FrameChange): void;
  /** Called when the duration is over, but not when the command is broken off. */
  finish?(run: CommandRun, constants: CommandConstants<F>): void;
}

/** Defines a script command, for `provideCommand`. */
export const defineCommand = <const F extends Fields, const Type extends string = string>(
  command: ScriptCommand<F, Type>,
): ScriptCommand<F, Type> => command;

/** A number in a script: itself, an angle such as `"90deg"`, a parameter such as `"$speed"`, or a range to draw from. */
export type ScriptNumber = PlainNumber | { readonly random: readonly [min: PlainNumber, max: PlainNumber] };
type PlainNumber = number | `${number}deg` | `${number}°` | `$${string}` | `-$${string}`;

type InScript<Value> = Value extends number ? ScriptNumber : Value extends Asset ? Value | string : Value;

/** The data that a script gives a command, as in `CommandOf<typeof blink>`. An asset can be given by its name. */
export type CommandOf<Command> =
  Command extends ScriptCommand<infer F, infer Type>
    ? { readonly type: Type extends `kinema/${infer Short}` ? Type | Short : Type } & {
        readonly [K in keyof Init<F>]: InScript<Init<F>[K]>;
      }
    : never;

/** The commands that plugins add to scripts. */
export const ScriptCommands = defineExtension<ScriptCommand>('kinema/script-commands');

/** For a plugin's `provides`: a new script command. */
export const provideCommand = <F extends Fields>(command: ScriptCommand<F>): Contribution =>
  ScriptCommands.provide(command as unknown as ScriptCommand);

/** How many commands one entity may run without time passing. */
export const MAX_COMMANDS_AT_ONCE = 100_000;

/** A script, pattern, machine, patrol or emitter passed a limit or met a value that it cannot use. It was stopped; the world goes on. */
export const MotionStopped = defineEvent<{
  entity: Entity;
  code: 'LIMIT_EXCEEDED' | 'INVALID_VALUE';
  message: string;
}>('MotionStopped');

/**
 * A command throws this to stop its entity's script, which is reported as `MotionStopped`. It is no `Error`, since it
 * never leaves the step. Its message goes on from "The script was stopped: it", as in "has no path".
 */
export class Halt {
  constructor(
    readonly code: 'LIMIT_EXCEEDED' | 'INVALID_VALUE',
    readonly message: string,
  ) {}
}

/** What to stop a motion with that has thrown, and so may be left half-way. An error that is no `Halt` still comes out of the step. */
export function haltFor(world: World, thrown: unknown): Halt {
  if (thrown instanceof Halt) return thrown;
  world.deferError(thrown);
  return new Halt('INVALID_VALUE', `met an error (${thrown})`);
}
