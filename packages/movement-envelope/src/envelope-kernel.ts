import { defineKernel, type Columns } from '@kinema/ecs-core';
import { scratchPoint, type Contacts, type Velocity } from '@kinema/movement-core';
import type { Envelope } from './envelope';
import { fall, press, stepAxis, type Lane, type Rates } from './envelope-maths';
import { columns, wasm } from './generated/envelope';
import type { MoveInput } from './input';
import type { Jump } from './jump';

type Own = Columns<typeof Envelope.fields>;

const [VECTOR, ONLY_X, ONLY_Y] = [0, 2, 3];

/** The bits of `kinds`, which says what other components the entities may have. */
export const JUMPS = 1;
export const CONTACTS = 2;
export const LOCKS = 4;

// Working space, filled before each use.
const rates: Rates = {
  initial: 0.5,
  attack: 0.5,
  peak: 0.5,
  decay: 0.5,
  sustain: 0.5,
  release: 0.5,
  turn: 0.5,
  retrigger: 0,
};
const lane: Lane = { speed: 0.5, phase: 0, strength: 0.5, dt: 0.5, floor: 0.5, time: 0.5 };
const input = scratchPoint();

/** Runs some rows of `Envelope`. */
function shape(
  from: number,
  count: number,
  dt: number,
  scaled: boolean,
  kinds: number,
  own: Own,
  velocity: Columns<typeof Velocity.fields>,
  inputs: Columns<typeof MoveInput.fields>,
  { airborne, airControl }: Columns<typeof Jump.fields>,
  { left, right, ceiling, ground, isSolid }: Columns<typeof Contacts.fields>,
): void {
  const { dx, dy, phaseX, phaseY, rate, velocityRow, inputRow, lockRow, jumpRow, contactRow } = own;
  for (let i = from; i < count; i++) {
    const row = velocityRow[i];
    const jump = kinds & JUMPS ? jumpRow[i] : -1;
    lane.dt = scaled ? dt * rate[i] : dt;
    if (jump >= 0 && airborne[jump]) lane.dt *= airControl[jump];
    if (row < 0 || lane.dt === 0) continue;
    const axes = jump >= 0 ? ONLY_X : own.axes[i];
    if (Math.fround(dx[i]) !== velocity.dx[row]) dx[i] = velocity.dx[row];
    if (Math.fround(dy[i]) !== velocity.dy[row]) dy[i] = velocity.dy[row];
    const touch = kinds & CONTACTS ? contactRow[i] : -1;
    if (touch >= 0) {
      if (dx[i] < 0 ? left[touch] : right[touch]) dx[i] = 0;
      if (dy[i] < 0 ? ceiling[touch] : ground[touch]) dy[i] = 0;
    }
    const asked = kinds & LOCKS && lockRow[i] >= 0 ? -1 : inputRow[i];
    input.x = asked < 0 ? 0 : inputs.x[asked];
    input.y = asked < 0 ? 0 : inputs.y[asked];
    loadRates(own, i);
    if (axes === VECTOR && touch >= 0 && isSolid[touch]) {
      if (dy[i] === 0 && (input.y < 0 ? ceiling[touch] : ground[touch]))
        dy[i] = leaning(dx[i], input.x, input.y);
      else if (dx[i] === 0 && (input.x < 0 ? left[touch] : right[touch]))
        dx[i] = leaning(dy[i], input.y, input.x);
    }
    if (axes === VECTOR) stepVector(own, i);
    if (axes !== VECTOR && axes !== ONLY_Y) stepOne(own, i, dx, phaseX, true);
    if (axes !== VECTOR && axes !== ONLY_X) stepOne(own, i, dy, phaseY, false);
    if (axes !== ONLY_Y) velocity.dx[row] = dx[i];
    if (axes !== ONLY_X) velocity.dy[row] = dy[i];
  }
}

function loadRates(own: Own, row: number): void {
  rates.initial = own.attackInitial[row];
  rates.attack = own.attackRate[row];
  rates.peak = own.attackPeak[row];
  rates.decay = own.decayRate[row];
  rates.sustain = Math.min(own.sustain[row], rates.peak);
  rates.release = own.releaseRate[row];
  rates.turn =
    own.reverseRate[row] < Infinity ? own.reverseRate[row] : rates.attack > 0 ? rates.attack : Infinity;
  rates.retrigger = own.retrigger[row];
}

/** The speed into a wall that goes with a speed along it. Without that, input at an angle to the wall would count as a turn in every tick. */
function leaning(speed: number, along: number, into: number): number {
  if (!(speed * along > 0) || into === 0) return 0;
  const most = Math.sqrt(Math.max(rates.peak * rates.peak - speed * speed, 0));
  return Math.max(Math.min((speed * into) / along, most), -most);
}

function stepOne(own: Own, row: number, speeds: Float64Array, phases: Uint32Array, isX: boolean): void {
  const dead = own.deadZone[row];
  const asked = isX ? input.x : input.y;
  lane.strength = (Math.sign(asked) * Math.max(Math.abs(asked) - dead, 0)) / (1 - dead);
  lane.speed = speeds[row];
  lane.phase = phases[row];
  stepAxis(rates, lane);
  speeds[row] = lane.speed;
  phases[row] = lane.phase;
}

/** The envelope runs along the input, and what is left across it is lost at the turn rate. */
function stepVector({ dx, dy, phaseX, deadZone }: Own, row: number): void {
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
  if (held) press(rates, lane);
  else stepAxis(rates, lane);
  const along = lane.speed;
  const room = Math.max(Math.max(before, rates.sustain) * Math.max(before, rates.sustain) - along * along, 0);
  lane.speed = Math.abs(across);
  lane.floor = 0;
  lane.time = lane.dt;
  fall(rates, 'turn', lane);
  const kept = (across < 0 ? -1 : 1) * Math.min(lane.speed, Math.sqrt(room));
  dx[row] = along * ux - kept * uy + 0;
  dy[row] = along * uy + kept * ux + 0;
  phaseX[row] = lane.phase;
}

export const envelopeKernel = defineKernel({ wasm, columns, twin: { shape } });
