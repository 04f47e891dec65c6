import {
  defineEvent,
  defineExtension,
  type Contribution,
  type Entity,
  type Fault,
  type Fields,
  type Random,
  type Values,
  type World,
} from '@kinema/ecs-core';
import type { Body } from '../drivers/driver';
import type { Point } from '../rows/position';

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
export interface ScriptCommand<F extends Fields = Fields> {
  /** Its name in scripts. */
  readonly type: string;
  /** Its keys. */
  readonly fields: F;
  /** How many numbers of state it keeps. */
  readonly stateSize?: number;
  /**
   * What it does to `run.coast`. Before one that `stops` it, as a move does, the script clears that, unless a command
   * that `sets` it is in another branch of a `parallel`.
   */
  readonly coast?: 'stops' | 'sets';
  /** A rule across fields, as for a component. A number that is not known until the script runs is NaN here. */
  validate?(values: Values<F>): string | Fault | undefined;
  /** Whether it can take any time, so that a loop which never could is refused. Default false. */
  takesTime?(values: Values<F>): boolean;
  /** Begins the command, and returns its duration in seconds. */
  start(run: CommandRun, values: Values<F>): number;
  /**
   * Adds its movement over `run.dt` to the body's position, and its present velocity to the body's. Returns true if
   * that velocity will hold until it ends, so that it need not be asked at every tick.
   */
  advance?(run: CommandRun, constants: CommandConstants<F>): boolean;
  /** Called when something else has moved the body: a teleport, another driver, or an interrupt. */
  reaim?(run: CommandRun, constants: CommandConstants<F>, shift: Point): void;
  /** Called when the duration is over, but not when the command is broken off. */
  finish?(run: CommandRun, constants: CommandConstants<F>): void;
}

/** Defines a script command, for `provideCommand`. */
export const defineCommand = <const F extends Fields>(command: ScriptCommand<F>): ScriptCommand<F> => command;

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
