// The commands that hold others, or that wait on a signal. Each comment gives the record's layout.
import { TIME_EPSILON } from '@kinema/movement-core';
import { Visit, type Node } from './leaf';
import type { Run } from './run';
import { evaluate, type Value } from './values';

/** The index of the running command in its list, then that command's record. */
export class Sequence implements Node {
  readonly size: number;
  readonly takesTime: boolean;
  readonly setsCoast: boolean;

  constructor(private readonly nodes: readonly Node[]) {
    this.size = 1 + nodes.reduce((most, node) => Math.max(most, node.size), 0);
    this.takesTime = nodes.some((node) => node.takesTime);
    this.setsCoast = nodes.some((node) => node.setsCoast);
  }

  enter(run: Run, at: number): void {
    run.state[at] = 0;
    // An empty list counts too, or a long loop of nothing would never meet the limit.
    run.count();
    this.nodes[0]?.enter(run, at + 1);
  }

  settle(run: Run, at: number): boolean {
    const { nodes } = this;
    for (let index = run.state[at]; index < nodes.length;) {
      if (!nodes[index].settle(run, at + 1)) return false;
      run.state[at] = ++index;
      if (index === nodes.length) break;
      run.count();
      nodes[index].enter(run, at + 1);
    }
    return true;
  }

  visit(run: Run, at: number, visit: Visit): void {
    this.nodes[run.state[at]]?.visit(run, at + 1, visit);
  }
}

/** The rounds that are left, then the body's record. */
export class Loop implements Node {
  readonly size: number;
  readonly takesTime: boolean;
  readonly setsCoast: boolean;

  constructor(
    private readonly count: Value,
    private readonly body: Node,
  ) {
    this.size = 1 + body.size;
    this.takesTime = count !== 0 && body.takesTime;
    this.setsCoast = body.setsCoast;
  }

  enter(run: Run, at: number): void {
    if ((run.state[at] = evaluate(this.count, run)) > 0) this.body.enter(run, at + 1);
  }

  settle(run: Run, at: number): boolean {
    while (run.state[at] > 0) {
      if (!this.body.settle(run, at + 1)) return false;
      if (--run.state[at] > 0) this.body.enter(run, at + 1);
    }
    return true;
  }

  visit(run: Run, at: number, visit: Visit): void {
    this.body.visit(run, at + 1, visit);
  }
}

/** For each branch: 1 while it runs, then its record. */
export class Parallel implements Node {
  readonly size: number;
  readonly takesTime: boolean;
  readonly setsCoast: boolean;
  /** How many branches set the lasting velocity. */
  private readonly setters: number;

  constructor(
    private readonly branches: readonly Node[],
    private readonly race: boolean,
  ) {
    this.size = branches.reduce((sum, branch) => sum + 1 + branch.size, 0);
    const slow = branches.filter((branch) => branch.takesTime).length;
    this.takesTime = slow > 0 && (!race || slow === branches.length);
    this.setters = branches.filter((branch) => branch.setsCoast).length;
    this.setsCoast = this.setters > 0;
  }

  enter(run: Run, at: number): void {
    const { sharesCoast } = run;
    for (const branch of this.branches) {
      run.count();
      run.state[at] = 1;
      run.sharesCoast = sharesCoast || this.setters > Number(branch.setsCoast);
      branch.enter(run, at + 1);
      at += 1 + branch.size;
    }
    run.sharesCoast = sharesCoast;
  }

  settle(run: Run, at: number): boolean {
    const { horizon, sharesCoast } = run;
    let running = 0;
    for (const branch of this.branches) {
      run.sharesCoast = sharesCoast || this.setters > Number(branch.setsCoast);
      if (run.state[at] === 1 && branch.settle(run, at + 1)) run.state[at] = 0;
      running += run.state[at];
      at += 1 + branch.size;
    }
    run.sharesCoast = sharesCoast;
    if (running > 0 && (!this.race || running === this.branches.length)) return false;
    run.horizon = horizon;
    return true;
  }

  visit(run: Run, at: number, visit: Visit): void {
    for (const branch of this.branches) {
      if (run.state[at] === 1) branch.visit(run, at + 1, visit);
      at += 1 + branch.size;
    }
  }
}

/** The parameters, in order of name, then the routine's record. */
export class Call implements Node {
  readonly size: number;
  readonly takesTime: boolean;
  readonly setsCoast: boolean;

  constructor(
    private readonly args: readonly Value[],
    private readonly body: Node,
  ) {
    this.size = args.length + body.size;
    this.setsCoast = body.setsCoast;
    this.takesTime = body.takesTime;
  }

  enter(run: Run, at: number): void {
    const { params } = run;
    for (let i = 0; i < this.args.length; i++) run.state[at + i] = evaluate(this.args[i], run);
    run.params = at;
    this.body.enter(run, at + this.args.length);
    run.params = params;
  }

  settle(run: Run, at: number): boolean {
    const { params } = run;
    run.params = at;
    const ended = this.body.settle(run, at + this.args.length);
    run.params = params;
    return ended;
  }

  visit(run: Run, at: number, visit: Visit): void {
    this.body.visit(run, at + this.args.length, visit);
  }
}

/** The seconds until it gives up, and 1 once it has begun to wait. */
export class WaitUntil implements Node {
  readonly size = 2;
  readonly takesTime: boolean;
  readonly setsCoast = false;

  constructor(
    private readonly signal: string,
    private readonly timeout: Value,
  ) {
    this.takesTime = timeout !== 0;
  }

  enter(run: Run, at: number): void {
    run.state[at] = evaluate(this.timeout, run);
    run.state[at + 1] = 0;
  }

  settle(run: Run, at: number): boolean {
    if (run.hears(this.signal, run.state[at + 1] === 1) || run.state[at] <= TIME_EPSILON) return true;
    run.state[at + 1] = 1;
    run.horizon = Math.min(run.horizon, run.state[at]);
    return false;
  }

  visit(run: Run, at: number, visit: Visit): void {
    if (visit !== Visit.Reaim) run.state[at] -= run.dt;
    run.glide.noteMover(0, at);
  }
}

const [ENTERED, LISTENING, HANDLING] = [0, 1, 2];

/** One of the three above; the position and lasting velocity at the interrupt; the body's record; the handler's. */
export class Interruptible implements Node {
  readonly size: number;
  readonly takesTime: boolean;
  readonly setsCoast: boolean;

  constructor(
    private readonly signal: string,
    private readonly body: Node,
    private readonly handler: Node,
    private readonly resumes: boolean,
  ) {
    this.size = 5 + body.size + handler.size;
    this.setsCoast = body.setsCoast || handler.setsCoast;
    this.takesTime = body.takesTime;
  }

  enter(run: Run, at: number): void {
    run.state[at] = ENTERED;
    this.body.enter(run, at + 5);
  }

  settle(run: Run, at: number): boolean {
    const { state, body, coast, shift } = run;
    const handlerAt = at + 5 + this.body.size;
    if (state[at] !== HANDLING && run.hears(this.signal, state[at] === LISTENING)) {
      state.splice(at, 5, HANDLING, body.x, body.y, coast.x, coast.y);
      this.handler.enter(run, handlerAt);
    }
    if (state[at] === HANDLING) {
      if (!this.handler.settle(run, handlerAt)) return false;
      if (!this.resumes) return true;
      [shift.x, shift.y, coast.x, coast.y] = [
        body.x - state[at + 1],
        body.y - state[at + 2],
        state[at + 3],
        state[at + 4],
      ];
      if (shift.x !== 0 || shift.y !== 0) this.body.visit(run, at + 5, Visit.Reaim);
      // A signal that came during the handler interrupts again.
      state[at] = ENTERED;
      return this.settle(run, at);
    }
    state[at] = LISTENING;
    return this.body.settle(run, at + 5);
  }

  visit(run: Run, at: number, visit: Visit): void {
    const { state } = run;
    const handling = state[at] === HANDLING;
    if (handling) this.handler.visit(run, at + 5 + this.body.size, visit);
    if (!handling || visit === Visit.Reframe) this.body.visit(run, at + 5, visit);
    if (!handling || visit !== Visit.Reframe) return;
    run.places!.movePlace(state, state, at + 1, at + 2);
    run.places!.turnWay(state, state, at + 3, at + 4);
  }
}
