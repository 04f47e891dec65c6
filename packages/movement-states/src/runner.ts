import { defineCache, type Entity, type World } from '@kinema/ecs-core';
import { clocksOf, MAX_COMMANDS_AT_ONCE, MotionStopped, TIME_EPSILON } from '@kinema/movement-core';
import type { State } from './chart';
import type { Machine } from './machine';
import type { Trigger } from './semantics';
import { StateEntered, StateExited, StateMachine } from './state-machine';
import { Tables, type Configuration, type Step } from './tables';
import { changeHolds, renewsSubject } from './holding';

/** Seconds. Less than this does not count as time passing, so a cycle of vanishing timers meets the limit too. */
const NOTICEABLE = 1e-3;

/** Moves a world's entities through their machines. */
class Runner {
  readonly machines;
  private readonly tables = new WeakMap<Machine, Tables>();
  private last: { machine: Machine; tables: Tables } | undefined;
  /** The entities whose components are being changed, and the events that hooks sent them meanwhile. */
  private readonly busy: Entity[] = [];
  private readonly waiting: [Entity, string][] = [];
  private readonly todo: Entity[] = [];
  private thrown: unknown;
  /** By row: what `watch` last found there, which spares two look-ups while its machine and states are the same. */
  private readonly watched: Configuration[] = [];

  constructor(private readonly world: World) {
    this.machines = world.storage(StateMachine);
  }

  tablesAt(row: number): Tables {
    const machine = this.machines.columns.machine[row];
    if (this.last?.machine !== machine) {
      if (!this.tables.has(machine)) this.tables.set(machine, new Tables(machine.chart));
      this.last = { machine, tables: this.tables.get(machine)! };
    }
    return this.last.tables;
  }

  configurationAt(row: number): Configuration {
    return this.tablesAt(row).of(this.machines.columns.states[row]);
  }

  start(entity: Entity): void {
    const row = this.machines.rowOf(entity);
    this.follow(entity, row, undefined, this.tablesAt(row).entering());
  }

  /** Leaves every state, and takes away the components that they held. */
  end(entity: Entity): void {
    const from = this.configurationAt(this.machines.rowOf(entity));
    for (const { path } of [...from.active].reverse())
      if (path) this.world.emit(StateExited, { entity, state: path });
    this.changeComponents(entity, from, undefined, []);
  }

  send(entity: Entity, row: number, event: string): boolean {
    if (this.busy.length > 0 && this.busy.includes(entity)) return this.waiting.push([entity, event]) > 0;
    const { events } = this.machines.columns.machine[row].chart;
    // All unknown events are alike, so they share one row of the table.
    return this.react(entity, row, events.has(event) ? event : '');
  }

  /** Takes the `always` transitions whose guards have come to hold. */
  watch(): void {
    const { machines, todo, world } = this;
    const { watching, machine, states } = machines.columns;
    const { watched } = this;
    while (watched.length > machines.size) watched.pop();
    if (watching.lastIndexOf(1, machines.size - 1) < 0) return;
    const clocks = clocksOf(world);
    for (let row = 0; row < machines.size; row++) {
      if (row === watched.length) watched.push(this.configurationAt(row));
      if (!watching[row] || clocks.deltaAt(machines, row) === 0) continue;
      let from = watched[row];
      if (from.key !== states[row] || from.tables.chart !== machine[row].chart)
        from = watched[row] = this.configurationAt(row);
      try {
        const { next } = from.tables.step(world, machines.entityAt(row), from, undefined);
        if (next !== from && next.key !== from.key) todo.push(machines.entityAt(row));
      } catch (error) {
        world.deferError(error);
      }
    }
    if (todo.length > 0) this.forEachTodo(this.watchOne);
  }

  watchOne(entity: Entity): void {
    const row = this.machines.rowOf(entity);
    if (row >= 0) this.follow(entity, row, this.configurationAt(row), undefined);
  }

  tick(): void {
    const { machines, todo } = this;
    const { clock, due } = machines.columns;
    const clocks = clocksOf(this.world);
    for (let row = 0; row < machines.size; row++) {
      if (due[row] === Infinity) continue;
      const dt = clocks.deltaAt(machines, row);
      if (dt > 0 && (clock[row] += dt) >= due[row] - TIME_EPSILON) todo.push(machines.entityAt(row));
    }
    if (todo.length > 0) this.forEachTodo(this.fireTimers);
  }

  /** One entity's error holds up no other. */
  private forEachTodo(action: (this: Runner, entity: Entity) => void): void {
    for (const entity of this.todo.splice(0)) {
      try {
        action.call(this, entity);
      } catch (error) {
        this.world.deferError(error);
      }
    }
  }

  /** Fires the timers that are due, in order. Each state that they start gets the rest of the time. */
  fireTimers(entity: Entity, dt = 0): void {
    const { machines } = this;
    let row = machines.rowOf(entity);
    if (row < 0 || machines.columns.due[row] === Infinity) return;
    const timers = machines.columns.timers[row];
    let left = machines.columns.clock[row] + dt;
    for (let fired = 0, total = 0, countedFrom = left; machines.columns.due[row] <= left + TIME_EPSILON;) {
      const due = (machines.columns.clock[row] = machines.columns.due[row]);
      if (countedFrom - left >= NOTICEABLE) [fired, countedFrom] = [0, left];
      if (++total > 10 * MAX_COMMANDS_AT_ONCE)
        return this.stop(entity, `fired more than the limit of ${total - 1} timers in one step`);
      if (++fired > MAX_COMMANDS_AT_ONCE)
        return this.stop(
          entity,
          `fired more than the limit of ${MAX_COMMANDS_AT_ONCE} timers without time passing`,
        );
      let at = 0;
      while (timers[at + 1] > due + TIME_EPSILON) at += 2;
      const [index] = timers.splice(at, 2);
      left = Math.max(left - due, 0);
      this.retime(row, undefined);
      this.react(entity, row, machines.columns.machine[row].chart.timers[index]);
      row = machines.rowOf(entity);
      if (row < 0 || machines.columns.timers[row] !== timers) return;
    }
    machines.columns.clock[row] = timers.length > 0 ? left : 0;
  }

  private react(entity: Entity, row: number, trigger: Trigger): boolean {
    const from = this.configurationAt(row);
    const step = this.choose(entity, from, trigger);
    if (!step) return (this.world.deferError(this.thrown), false);
    if (step.transitions.length > 0 || from.watching) this.follow(entity, row, from, step);
    return step.transitions.length > 0;
  }

  /** If a guard throws, no transition is taken, and its error is left in `thrown`. */
  private choose(entity: Entity, from: Configuration, trigger: Trigger): Step | undefined {
    try {
      return from.tables.step(this.world, entity, from, trigger);
    } catch (error) {
      this.thrown = error;
      return undefined;
    }
  }

  /** Takes a step, and then `always` transitions until none is left. Components change once, at the end. */
  private follow(
    entity: Entity,
    row: number,
    from: Configuration | undefined,
    first: Step | undefined,
  ): void {
    let failed: [unknown] | undefined;
    let now = from!;
    let entered: State[] | undefined;
    // Guards cannot change meanwhile, so meeting a configuration again means an endless cycle. Brent's method finds it.
    let mark: string | undefined;
    for (let step = first, count = 1; ; step = undefined, count++) {
      if (
        !step &&
        (!now.watching || (entered && now.subjects.length > 0 && renewsSubject(from, now, entered)))
      )
        break;
      // As in XState, an `always` that leads back to the same states is taken once, and ends the run.
      const settles = !step && (step = this.choose(entity, now, undefined))?.next.key === now.key;
      if (!step) failed = [this.thrown];
      if (!step || (settles && (count === 1 || step.transitions.length === 0))) break;
      if (!settles && step.next.key === mark) {
        // The components that it holds are still those of the states that it started from.
        this.machines.columns.states[row] = from?.key ?? mark;
        return this.stop(entity, 'is in an endless cycle of `always` transitions, past any limit');
      }
      if ((count & (count - 1)) === 0) mark = step.next.key;
      this.commit(entity, row, step);
      if (step.changesComponents) entered = [...(entered ?? []), ...step.entries];
      now = step.next;
      if (settles) break;
    }
    if (entered) this.changeComponents(entity, from, now, entered);
    if (failed) this.world.deferError(failed[0]);
  }

  private commit(entity: Entity, row: number, step: Step): void {
    const { world } = this;
    const { exits, entries, next } = step;
    this.machines.columns.states[row] = next.key;
    this.machines.columns.watching[row] = next.watching ? 1 : 0;
    if (step.stopsTimers || step.started.length > 0) this.retime(row, step);
    for (let i = 0; i < exits.length; i++)
      if (exits[i].parent) world.emit(StateExited, { entity, state: exits[i].path });
    for (let i = 0; i < entries.length; i++)
      if (entries[i].parent) world.emit(StateEntered, { entity, state: entries[i].path });
  }

  /** Stops and starts a step's timers. The clock goes back to 0, so that it never grows large enough to round. */
  private retime(row: number, step: Step | undefined): void {
    const { machine, timers, clock, due } = this.machines.columns;
    const list = timers[row];
    let end = 0;
    for (let at = 0; at < list.length; at += 2) {
      if (step?.exits.includes(machine[row].chart.timers[list[at]].state)) continue;
      list[end++] = list[at];
      list[end++] = Math.max(list[at + 1] - clock[row], 0);
    }
    while (list.length > end) list.pop();
    if (step) for (const { index, seconds } of step.started) list.push(index, seconds);
    clock[row] = 0;
    due[row] = Infinity;
    for (let at = 1; at < list.length; at += 2) due[row] = Math.min(due[row], list[at]);
  }

  private changeComponents(
    entity: Entity,
    from: Configuration | undefined,
    to: Configuration | undefined,
    entered: readonly State[],
  ): void {
    const { world, waiting } = this;
    this.busy.push(entity);
    try {
      changeHolds(world, entity, from, to, entered);
    } finally {
      this.busy.pop();
    }
    for (let at; (at = waiting.findIndex(([subject]) => subject === entity)) >= 0;) {
      const [[, event]] = waiting.splice(at, 1);
      if (to && this.machines.rowOf(entity) >= 0) this.send(entity, this.machines.rowOf(entity), event);
    }
  }

  private stop(entity: Entity, reason: string): void {
    const { name } = this.machines.columns.machine[this.machines.rowOf(entity)];
    const message = `The machine ${name ? `"${name}" ` : ''}of entity ${entity} was stopped: it ${reason}.`;
    this.world.emit(MotionStopped, { entity, code: 'LIMIT_EXCEEDED', message });
    this.world.remove(entity, StateMachine);
  }
}

export const Running = defineCache('kinema/states', (world) => new Runner(world));
