// The interpreter. It works in BulletML's own units: beats, pixels a beat, and degrees clockwise from up.
// A beat is what BulletML calls a frame: a sixtieth of a second.
//
// A body's tasks lie one after another in one list of numbers. Each is a header and then a stack:
//   header: the stack's length, the clock, the last direction and speed fired, and four ramps of (t0, t1, from, to)
//   record: any parameters of its own, then where its parameters start, their count, whether they are its own, its
//           block, its next command, and the rounds that it has left
import { MAX_COMMANDS_AT_ONCE, Halt } from '@kinema/movement-core';
import type { Expression, Scope } from './expression';
import type { Amount, Block, Bullet, Command, Fire, Program, Use } from './program';

export const [CLOCK, RAMPS, HEADER] = [1, 4, 20];
const [LAST_DIRECTION, LAST_SPEED] = [2, 3];
/** Counted back from the end of a record. */
const [PARAMS_AT, PARAM_COUNT, OWNS_PARAMS, BLOCK, NEXT, ROUNDS] = [6, 5, 4, 3, 2, 1];
const RECORD = 6;
export const UNSET = Infinity;
/** Only an action that calls itself, and has more to do afterwards, gets this far. */
const MAX_STACK = 4096 * RECORD;

/** The indices of `Interpreter.body`, which are also those of the ramps. */
export const [DIRECTION, SPEED, DRIFT_X, DRIFT_Y] = [0, 1, 2, 3];

/** What the interpreter needs of the world. */
export interface Host {
  random(): number;
  /** The direction from the body to its target, from 0 to 360. */
  aim(): number;
  fire(bullet: Bullet, direction: number, speed: number, params: number[]): void;
}

/** Appends a task that is to run a block's actions, from a beat on. */
export function addTask(tasks: number[], roots: Block, params: readonly number[], beat: number): void {
  tasks.push(params.length + RECORD, beat, UNSET, UNSET);
  for (let ramp = 0; ramp < 4; ramp++) tasks.push(UNSET, 0, 0, 0);
  tasks.push(...params, 0, params.length, 1, roots.id, 0, 1);
}

export class Interpreter implements Scope {
  program!: Program;
  rank = 0.5;
  readonly body = new Float64Array(4);
  vanished = false;
  /** After `step`: the next beat in which anything happens, or infinity; and the beat by which every task has ended. */
  next = 0.5;
  end = 0.5;
  private tasks: number[] = [];
  private at = 0;
  /** The stack of the task that is running. Only its first `top` numbers count, so that it never has to shrink. */
  private readonly stack: number[] = [0.5];
  private top = 0;
  /** The parameters of a `fireRef` or `bulletRef`, while that runs. */
  private borrowed: number[] | undefined;
  private commands = 0;

  constructor(private readonly host: Host) {}

  random(): number {
    return this.host.random();
  }

  parameter(index: number): number {
    const { borrowed, stack } = this;
    if (borrowed) return borrowed[index - 1] ?? 1;
    return index <= stack[this.top - PARAM_COUNT] ? stack[stack[this.top - PARAMS_AT] + index - 1] : 1;
  }

  /** Steps every task of a body on one beat. */
  step(tasks: number[], now: number): void {
    this.tasks = tasks;
    this.vanished = false;
    this.borrowed = undefined;
    this.commands = 0;
    this.next = Infinity;
    this.end = now + 1;
    for (this.at = 0; this.at < tasks.length; this.at += HEADER + tasks[this.at]) {
      const { at } = this;
      for (let slot = 0; slot < 4; slot++) this.followRamp(slot, now);
      if (tasks[at] > 0 && tasks[at + CLOCK] <= now) this.runCommands(now);
      for (let slot = 0; slot < 4; slot++) if (tasks[at + RAMPS + 4 * slot] !== UNSET) this.next = now + 1;
      if (tasks[at] > 0) this.next = Math.min(this.next, Math.max(tasks[at + CLOCK], now + 1));
      this.end = Math.max(this.end, tasks[at + CLOCK]);
    }
  }

  private followRamp(slot: number, now: number): void {
    const { tasks } = this;
    const at = this.at + RAMPS + 4 * slot;
    const start = tasks[at];
    if (start === UNSET) return;
    const landed = now >= tasks[at + 1];
    this.body[slot] = landed
      ? tasks[at + 3]
      : tasks[at + 2] + ((tasks[at + 3] - tasks[at + 2]) / (tasks[at + 1] - start)) * (now - start);
    if (landed) tasks[at] = UNSET;
  }

  /** Runs until a `wait` blocks or a root action ends. The latter also ends the beat, though the clock ignores that. */
  private runCommands(now: number): void {
    const { tasks, at } = this;
    const { blocks } = this.program;
    const { stack } = this;
    const before = (this.top = tasks[at]);
    for (let i = 0; i < before; i++) stack[i] = tasks[at + HEADER + i];
    do {
      if (++this.commands > MAX_COMMANDS_AT_ONCE)
        throw new Halt(
          'LIMIT_EXCEEDED',
          `ran past the limit of ${MAX_COMMANDS_AT_ONCE} commands without a wait`,
        );
      const command = blocks[stack[this.top - BLOCK]].commands[stack[this.top - NEXT]++];
      if (command) this.execute(command);
      while (!this.atRoot() && this.isExhausted()) {
        if (--stack[this.top - ROUNDS] > 0) {
          stack[this.top - NEXT] = 0;
          break;
        }
        this.pop();
      }
    } while (!this.atRoot() && tasks[at + CLOCK] <= now);
    if (this.atRoot() && this.isExhausted()) this.top = 0;
    if (this.top !== before) tasks.splice(at + HEADER, before, ...stack.slice(0, this.top));
    else for (let i = 0; i < before; i++) tasks[at + HEADER + i] = stack[i];
    tasks[at] = this.top;
  }

  private recordSize(): number {
    const { stack } = this;
    return RECORD + stack[this.top - OWNS_PARAMS] * stack[this.top - PARAM_COUNT];
  }

  private atRoot(): boolean {
    return this.recordSize() === this.top;
  }

  private isExhausted(): boolean {
    const { stack } = this;
    return stack[this.top - NEXT] >= this.program.blocks[stack[this.top - BLOCK]].commands.length;
  }

  private pop(): void {
    this.top -= this.recordSize();
  }

  private push(block: Block, params: number[] | undefined, rounds: number): void {
    const { stack } = this;
    // A reference in last place needs nothing of its caller, so an action can call itself for ever in a small stack.
    while (params && !this.atRoot() && this.isExhausted() && stack[this.top - ROUNDS] <= 1) this.pop();
    const end = this.top;
    if (end + (params?.length ?? 0) > MAX_STACK)
      throw new Halt('LIMIT_EXCEEDED', `recursed past the limit of ${MAX_STACK / RECORD} levels`);
    if (params) for (const param of params) stack[this.top++] = param;
    stack[this.top++] = params ? end : stack[end - PARAMS_AT];
    stack[this.top++] = params ? params.length : stack[end - PARAM_COUNT];
    stack[this.top++] = params ? 1 : 0;
    stack[this.top++] = block.id;
    stack[this.top++] = 0;
    stack[this.top++] = rounds;
  }

  private evaluate(expression: Expression): number {
    const value = expression(this);
    if (Math.abs(value) < 1e15) return value;
    throw new Halt('INVALID_VALUE', `has an expression that came to ${value}`);
  }

  private paramsOf({ params }: Use<unknown>): number[] | undefined {
    return params?.map((param) => this.evaluate(param));
  }

  private execute(command: Command): void {
    const { tasks, at, body } = this;
    switch (command.kind) {
      case 'action':
        return this.push(command.use.target, this.paramsOf(command.use), 1);
      case 'repeat':
        return this.push(command.body, undefined, Math.max(Math.trunc(this.evaluate(command.times)), 1));
      case 'wait':
        tasks[at + CLOCK] += Math.max(Math.trunc(this.evaluate(command.beats)), 0);
        return;
      case 'vanish':
        this.vanished = true;
        return;
      case 'fire':
        return this.fire(command.use);
    }
    const term = Math.trunc(this.evaluate(command.term));
    if (command.kind === 'accel') {
      const { horizontal, vertical } = command;
      const [x, y] = this.program.horizontal ? [vertical, horizontal] : [horizontal, vertical];
      if (x) this.rampDrift(DRIFT_X, x.mode, this.evaluate(x.value), term);
      if (y)
        this.rampDrift(DRIFT_Y, y.mode, this.evaluate(y.value) * (this.program.horizontal ? -1 : 1), term);
      return;
    }
    const slot = command.kind === 'changeSpeed' ? SPEED : DIRECTION;
    if (command.amount.mode === 'sequence')
      return this.ramp(slot, body[slot] + this.evaluate(command.amount.value) * term, term);
    if (slot === SPEED) return this.ramp(slot, (tasks[at + LAST_SPEED] = this.speed(command.amount)), term);
    // Only one correction is tried, so a body that has been wound up by `sequence` turns spins back.
    const direct = this.direction(command.amount) - body[slot];
    const other = direct > 0 ? direct - 360 : direct + 360;
    this.ramp(slot, body[slot] + (Math.abs(direct) < Math.abs(other) ? direct : other), term);
  }

  private rampDrift(slot: number, mode: string, value: number, term: number): void {
    this.ramp(
      slot,
      mode === 'absolute' ? value : this.body[slot] + value * (mode === 'sequence' ? term : 1),
      term,
    );
  }

  private ramp(slot: number, to: number, term: number): void {
    const { tasks } = this;
    const at = this.at + RAMPS + 4 * slot;
    tasks[at] = tasks[this.at + CLOCK];
    tasks[at + 1] = tasks[at] + term;
    tasks[at + 2] = this.body[slot];
    tasks[at + 3] = to;
  }

  private direction({ mode, value }: Amount): number {
    const last = this.tasks[this.at + LAST_DIRECTION];
    const v = this.evaluate(value);
    let result: number;
    if (mode === 'absolute') result = this.program.horizontal ? v - 90 : v;
    else if (mode === 'relative') result = v + this.body[DIRECTION];
    else if (mode === 'aim') result = v + this.host.aim();
    else result = last === UNSET ? this.host.aim() : v + last;
    // As if by taking off whole turns one by one, so 360 itself survives.
    if (result > 360) return result % 360 || 360;
    return result < 0 ? (result % 360 && (result % 360) + 360) + 0 : result;
  }

  private speed({ mode, value }: Amount): number {
    const last = this.tasks[this.at + LAST_SPEED];
    const v = this.evaluate(value);
    return mode === 'relative'
      ? v + this.body[SPEED]
      : mode !== 'sequence'
        ? v
        : last === UNSET
          ? 1
          : v + last;
  }

  private fire(use: Use<Fire>): void {
    const { tasks, at, stack } = this;
    const fire = use.target;
    const bullet = fire.bullet.target;
    const resolve = ({ speed, direction }: Fire | Bullet): void => {
      if (speed) tasks[at + LAST_SPEED] = this.speed(speed);
      if (direction) tasks[at + LAST_DIRECTION] = this.direction(direction);
    };
    this.borrowed = this.paramsOf(use);
    resolve(fire);
    this.borrowed = this.paramsOf(fire.bullet) ?? this.borrowed;
    resolve(bullet);
    if (!fire.speed && !bullet.speed) tasks[at + LAST_SPEED] = 1;
    if (!fire.direction && !bullet.direction) tasks[at + LAST_DIRECTION] = this.host.aim();
    const start = stack[this.top - PARAMS_AT];
    this.host.fire(
      bullet,
      tasks[at + LAST_DIRECTION],
      tasks[at + LAST_SPEED],
      this.borrowed ?? stack.slice(start, start + stack[this.top - PARAM_COUNT]),
    );
    this.borrowed = undefined;
  }
}
