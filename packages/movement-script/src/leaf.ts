import { Halt, noteJump, TIME_EPSILON, type ScriptCommand } from '@kinema/movement-core';
import type { Run } from './run';

/** What to do to every command that is running. */
export enum Visit {
  /** Move the body over `run.dt`. */
  Advance,
  /** Count `run.dt` as elapsed: the body has already been moved over it. */
  CatchUp,
  Reaim,
  /** Convert its state by `run.places`, with no time passing. */
  Reframe,
}

/** Pixels. A command that moves the body further than this in no time has teleported it. */
const ROUNDING = 0.01;

const noteAnyJump = ({ world, body }: Run, x: number, y: number): void =>
  void (Math.abs(body.x - x) + Math.abs(body.y - y) > ROUNDING && noteJump(world, body.entity));

/** A compiled command. It is shared and holds no progress: that is in `run.state`, from `at` on. */
export interface Node {
  /** How many numbers its record takes, with those of the commands in it. */
  readonly size: number;
  readonly takesTime: boolean;
  /** Whether it, or a command in it, sets the lasting velocity. */
  readonly setsCoast: boolean;
  enter(run: Run, at: number): void;
  /** Ends what is due and starts what follows, all in no time. Returns true once the command has ended. */
  settle(run: Run, at: number): boolean;
  visit(run: Run, at: number, visit: Visit): void;
}

/** A command that holds no others. Its record is its elapsed time, its duration, and then its own state. */
export class Leaf implements Node {
  readonly size: number;
  readonly takesTime: boolean;
  readonly setsCoast: boolean;

  constructor(
    private readonly command: ScriptCommand,
    /** With NaN for each of `late`. */
    private readonly values: Record<string, unknown>,
    private readonly late: readonly [string, (run: Run) => number][],
    private readonly glide: number,
  ) {
    this.size = 2 + (command.stateSize ?? 0);
    this.takesTime = command.takesTime?.(values as never) ?? false;
    this.setsCoast = command.coast === 'sets';
  }

  enter(run: Run, at: number): void {
    let { values } = this;
    if (this.late.length > 0) values = { ...values };
    for (const [name, value] of this.late) values[name] = value(run);
    run.at = at + 2;
    run.elapsed = run.duration = 0;
    const { coast } = run;
    run.head(coast.x, coast.y);
    if (this.command.coast === 'stops' && !run.sharesCoast) coast.x = coast.y = 0;
    const { x, y } = run.body;
    const duration = this.command.start(run, values as never);
    if (x !== run.body.x || y !== run.body.y) noteAnyJump(run, x, y);
    if (!(duration >= 0))
      throw new Halt('INVALID_VALUE', `has a ${this.command.type} that would take ${duration} seconds`);
    run.state[at] = 0;
    run.state[at + 1] = duration;
  }

  settle(run: Run, at: number): boolean {
    const left = run.state[at + 1] - run.state[at];
    if (left > TIME_EPSILON) {
      run.horizon = Math.min(run.horizon, left);
      return false;
    }
    this.load(run, at);
    const { x, y } = run.body;
    this.command.finish?.(run, this.values as never);
    if (x !== run.body.x || y !== run.body.y) noteAnyJump(run, x, y);
    return true;
  }

  visit(run: Run, at: number, visit: Visit): void {
    const { command } = this;
    if (visit !== Visit.Reaim) run.state[at] += run.dt;
    this.load(run, at);
    if (visit === Visit.Advance) {
      if (command.advance) run.glide.noteMover(this.glide, at);
      else run.glide.noteWait(at);
      if (command.advance && !command.advance(run, this.values as never)) run.steady = false;
      if (command.retimes) run.state[at + 1] = run.duration;
    } else if (visit === Visit.Reframe && command.reframe) {
      command.reframe(run.state, run.at, run.places!);
    } else if (visit !== Visit.CatchUp && command.reaim && run.duration - run.elapsed > TIME_EPSILON) {
      command.reaim(run, this.values as never, run.shift);
      run.state[at] = run.elapsed;
      run.state[at + 1] = run.duration;
    }
  }

  private load(run: Run, at: number): void {
    run.at = at + 2;
    run.elapsed = run.state[at];
    run.duration = run.state[at + 1];
  }
}
