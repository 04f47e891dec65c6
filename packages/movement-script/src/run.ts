import type { Entity, World } from '@kinema/ecs-core';
import {
  cos,
  Dice,
  Halt,
  MAX_COMMANDS_AT_ONCE,
  scratchPoint,
  sin,
  type Body,
  type CommandRun,
  type FrameChange,
  type Point,
} from '@kinema/movement-core';
import { Glide } from './glide';

/** Pixels a second. Less than this is what rounding leaves of a brake, and may point either way. */
export const AT_REST = 1e-4;

/** What the interpreter carries through one entity's turn. A world has one, and loads it for each entity. */
export class Run implements CommandRun {
  body!: Body;
  target: Entity = 0;
  readonly coast: Point = scratchPoint();
  readonly heading: Point = scratchPoint();
  rotation = 0.5;
  places: FrameChange | undefined = undefined;
  readonly random = new Dice();
  /** True in a branch of a `parallel` beside one that sets the lasting velocity. */
  sharesCoast = false;
  /** The entity's records. Each command finds its own at an offset that follows from the source alone. */
  state: number[] = [];
  at = 0;
  elapsed = 0.5;
  duration = 0.5;
  dt = 0.5;
  /** Where the parameters of the routine that is running start in `state`. */
  params = 0;
  /** Seconds until the first of the running commands ends. `settle` lowers it. */
  horizon = 0.5;
  /** Cleared by a command whose velocity changes as it goes. */
  steady = true;
  readonly glide = new Glide();
  /** How far the body was moved behind the commands' backs, for `reaim`. */
  readonly shift: Point = scratchPoint();
  commands = 0;
  /** The signals that nothing has heard yet, each followed by a line break. */
  signals = '';
  /** Those heard in this pass, which every command that was already waiting hears too. */
  heard = '';

  constructor(readonly world: World) {}

  head(x: number, y: number): void {
    if (Math.abs(x) + Math.abs(y) < AT_REST) return;
    this.heading.x = x;
    this.heading.y = y;
  }

  count(): void {
    if (++this.commands <= MAX_COMMANDS_AT_ONCE) return;
    throw new Halt(
      'LIMIT_EXCEEDED',
      `ran past the limit of ${MAX_COMMANDS_AT_ONCE} commands without time passing. Put a wait in its loop`,
    );
  }

  hears(signal: string, wasWaiting: boolean): boolean {
    if (this.signals === '' && this.heard === '') return false;
    if (!holds(this.signals, signal)) return wasWaiting && holds(this.heard, signal);
    this.signals = `\n${this.signals}`.replace(`\n${signal}\n`, '\n').slice(1);
    this.heard += `${signal}\n`;
    return true;
  }
}

// Working space, filled before each use.
const way = scratchPoint();

/** A displacement or a velocity that a command was given, turned with its script. The result is reused. */
export function turned({ rotation }: CommandRun, x: number, y: number): Point {
  way.x = rotation === 0 ? x : x * cos(rotation) - y * sin(rotation);
  way.y = rotation === 0 ? y : x * sin(rotation) + y * cos(rotation);
  return way;
}

export const holds = (signals: string, signal: string): boolean => `\n${signals}`.includes(`\n${signal}\n`);
