import { defineCache, type World } from '@kinema/ecs-core';
import { clocksOf, Velocity, scratchPoint } from '@kinema/movement-core';
import { Contacts } from './contacts';
import { Envelope } from './envelope';
import { fall, press, stepAxis, type Lane, type Rates } from './envelope-maths';
import { InputLocked, MoveInput } from './input';
import { Jump } from './jump';

const [VECTOR, ONLY_X, ONLY_Y] = [0, 2, 3];

/** The numbers that pass between its methods are fields, so that no call boxes one. */
class Enveloping {
  private readonly envelopes;
  private readonly velocities;
  private readonly inputs;
  private readonly locks;
  private readonly contacts;
  private readonly jumps;
  private readonly rates: Rates = {
    initial: 0.5,
    attack: 0.5,
    peak: 0.5,
    decay: 0.5,
    sustain: 0.5,
    release: 0.5,
    turn: 0.5,
    retrigger: 0,
  };
  private readonly lane: Lane = { speed: 0.5, phase: 0, strength: 0.5, dt: 0.5, floor: 0.5, time: 0.5 };
  private readonly input = scratchPoint();

  constructor(private readonly world: World) {
    this.envelopes = world.storage(Envelope);
    this.velocities = world.storage(Velocity);
    this.inputs = world.storage(MoveInput);
    this.locks = world.storage(InputLocked);
    this.contacts = world.storage(Contacts);
    this.jumps = world.storage(Jump);
  }

  /** Runs some rows. `given` is their seconds, or -1 for this step's. */
  run(from: number, to: number, given = -1): void {
    const clocks = clocksOf(this.world);
    for (let row = from; row < to; row++) {
      this.lane.dt = given >= 0 ? +given : clocks.deltaAt(this.envelopes, row);
      this.step(row);
    }
  }

  private step(row: number): void {
    const { envelopes, velocities, jumps, contacts, lane } = this;
    const { dx, dy, phaseX, phaseY } = envelopes.columns;
    const slot = envelopes.slots[row];
    const own = velocities.rowOfSlot(slot);
    const jump = jumps.rowOfSlot(slot);
    if (jump >= 0 && jumps.columns.airborne[jump]) lane.dt *= jumps.columns.airControl[jump];
    if (own < 0 || lane.dt === 0) return;
    const axes = jump >= 0 ? ONLY_X : envelopes.columns.axes[row];
    const velocity = velocities.columns;
    if (Math.fround(dx[row]) !== velocity.dx[own]) dx[row] = velocity.dx[own];
    if (Math.fround(dy[row]) !== velocity.dy[own]) dy[row] = velocity.dy[own];
    const touch = contacts.rowOfSlot(slot);
    if (touch >= 0) {
      const { left, right, ceiling, ground } = contacts.columns;
      if (dx[row] < 0 ? left[touch] : right[touch]) dx[row] = 0;
      if (dy[row] < 0 ? ceiling[touch] : ground[touch]) dy[row] = 0;
    }
    this.load(row, slot);
    if (axes === VECTOR) this.stepVector(row);
    if (axes !== VECTOR && axes !== ONLY_Y) this.stepOne(row, dx, phaseX, true);
    if (axes !== VECTOR && axes !== ONLY_X) this.stepOne(row, dy, phaseY, false);
    if (axes !== ONLY_Y) velocity.dx[own] = dx[row];
    if (axes !== ONLY_X) velocity.dy[own] = dy[row];
  }

  private load(row: number, slot: number): void {
    const { rates, input, inputs } = this;
    const { columns } = this.envelopes;
    const asked = this.locks.rowOfSlot(slot) < 0 ? inputs.rowOfSlot(slot) : -1;
    input.x = asked < 0 ? 0 : inputs.columns.x[asked];
    input.y = asked < 0 ? 0 : inputs.columns.y[asked];
    rates.initial = columns.attackInitial[row];
    rates.attack = columns.attackRate[row];
    rates.peak = columns.attackPeak[row];
    rates.decay = columns.decayRate[row];
    rates.sustain = Math.min(columns.sustain[row], rates.peak);
    rates.release = columns.releaseRate[row];
    rates.turn =
      columns.reverseRate[row] < Infinity
        ? columns.reverseRate[row]
        : rates.attack > 0
          ? rates.attack
          : Infinity;
    rates.retrigger = columns.retrigger[row];
  }

  private stepOne(row: number, speeds: Float64Array, phases: Uint32Array, isX: boolean): void {
    const { lane } = this;
    const dead = this.envelopes.columns.deadZone[row];
    const input = isX ? this.input.x : this.input.y;
    lane.strength = (Math.sign(input) * Math.max(Math.abs(input) - dead, 0)) / (1 - dead);
    lane.speed = speeds[row];
    lane.phase = phases[row];
    stepAxis(this.rates, lane);
    speeds[row] = lane.speed;
    phases[row] = lane.phase;
  }

  /** The envelope runs along the input, and what is left across it is lost at the turn rate. */
  private stepVector(row: number): void {
    const { lane, rates, input } = this;
    const { dx, dy, phaseX, deadZone } = this.envelopes.columns;
    const size = Math.sqrt(input.x * input.x + input.y * input.y);
    const before = Math.sqrt(dx[row] * dx[row] + dy[row] * dy[row]);
    const held = size > deadZone[row];
    const ux = held ? input.x / size : before > 0 ? dx[row] / before : 0;
    const uy = held ? input.y / size : before > 0 ? dy[row] / before : 0;
    const across = held ? dy[row] * ux - dx[row] * uy : 0;
    lane.strength = held ? (Math.min(size, 1) - deadZone[row]) / (1 - deadZone[row]) : 0;
    lane.speed = held ? dx[row] * ux + dy[row] * uy : before;
    lane.phase = phaseX[row];
    // With no ramp, nothing would bring the part along a new direction back up to speed.
    if (held && rates.attack === 0 && lane.speed > 0) lane.speed = before;
    (held ? press : stepAxis)(rates, lane);
    const along = lane.speed;
    const room = Math.max(
      Math.max(before, rates.sustain) * Math.max(before, rates.sustain) - along * along,
      0,
    );
    lane.speed = Math.abs(across);
    lane.floor = 0;
    lane.time = lane.dt;
    fall(rates, 'turn', lane);
    const kept = (across < 0 ? -1 : 1) * Math.min(lane.speed, Math.sqrt(room));
    dx[row] = along * ux - kept * uy + 0;
    dy[row] = along * uy + kept * ux + 0;
    phaseX[row] = lane.phase;
  }
}

export const Envelopes = defineCache('kinema/envelopes', (world) => new Enveloping(world));
