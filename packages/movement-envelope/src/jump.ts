import {
  bool,
  defineComponent,
  defineEvent,
  f32,
  f64,
  hidden,
  required,
  type Entity,
  type Storage,
  type World,
} from '@kinema/ecs-core';
import { clocksOf, TIME_EPSILON, Velocity } from '@kinema/movement-core';
import { Contacts } from './contacts';
import { InputLocked, MoveInput, plugin } from './input';

/** Gravity and jumping, by `MoveInput.jump`. It owns `Velocity.dy`, and leaves `dx` to the envelope. */
export const Jump = defineComponent(
  'Jump',
  {
    /** Pixels that it rises with the button held. */
    height: required(f64(0, { above: 0 })),
    /** Seconds that this takes. Gravity follows from the two. */
    timeToApex: required(f64(0, { min: 0.001 })),
    /** The share of its upward speed that it keeps when the button is let go. 1 makes every jump a full one. */
    cut: f64(0.5, { min: 0, max: 1 }),
    /** How many times stronger gravity is on the way down. */
    fallMultiplier: f64(1, { min: 0.001, max: 1000 }),
    /** The fastest fall, in pixels a second. */
    terminalSpeed: f64(Infinity, { above: 0 }),
    /** The share of the envelope's rates that it has in the air. */
    airControl: f64(1, { min: 0, max: 1 }),
    /** Seconds after leaving a ledge in which it can still jump. */
    coyoteTime: f64(0.1, { min: 0 }),
    /** Seconds before landing in which a press still counts. */
    bufferTime: f64(0.1, { min: 0 }),
    /** The true vertical speed, and the mean over the tick that `Velocity` was given so that the arc is exact. */
    speed: hidden(f64()),
    given: hidden(f32()),
    sinceGround: hidden(f64(Infinity)),
    sincePress: hidden(f64(Infinity)),
    held: hidden(bool()),
    airborne: hidden(bool()),
    rising: hidden(bool()),
    canCut: hidden(bool()),
  },
  { plugin },
);

/** An entity left the ground by jumping. */
export const Jumped = defineEvent<{ entity: Entity }>('kinema/Jumped');

type Columns = Storage<typeof Jump.fields>['columns'];

/** Moves the speed on by `dt` in closed form, through the apex and terminal speed, and sets `given`. */
function fly(columns: Columns, row: number, dt: number): void {
  const up = (2 * columns.height[row]) / (columns.timeToApex[row] * columns.timeToApex[row]);
  const down = up * columns.fallMultiplier[row];
  const terminal = columns.terminalSpeed[row];
  let speed = Math.min(columns.speed[row], terminal);
  const climb = Math.min(Math.max(-speed / up, 0), dt);
  let way = (speed + (up * climb) / 2) * climb;
  speed += up * climb;
  const drop = Math.min((terminal - speed) / down, dt - climb);
  way += (speed + (down * drop) / 2) * drop;
  speed += down * drop;
  columns.speed[row] = speed;
  columns.given[row] = (way + speed * (dt - climb - drop)) / dt;
}

/** Runs some rows. `given` is their seconds, or -1 for this step's. */
export function jumpRows(world: World, from: number, to: number, given = -1): void {
  const jumps = world.storage(Jump);
  const [velocities, inputs, locks, contacts] = [
    world.storage(Velocity),
    world.storage(MoveInput),
    world.storage(InputLocked),
    world.storage(Contacts),
  ];
  const clocks = clocksOf(world);
  const { columns } = jumps;
  const { speed, sinceGround, sincePress, held, rising, canCut } = columns;
  for (let row = from; row < to; row++) {
    const slot = jumps.slots[row];
    const own = velocities.rowOfSlot(slot);
    const dt = given >= 0 ? +given : clocks.deltaAt(jumps, row);
    if (own < 0 || dt === 0) continue;
    const input = inputs.rowOfSlot(slot);
    const touch = contacts.rowOfSlot(slot);
    const pressed = input >= 0 && inputs.columns.jump[input] === 1;
    const free = locks.rowOfSlot(slot) < 0;

    // A speed that the game has set, as a spring does, is taken up, and is not a jump to be cut.
    if (velocities.columns.dy[own] !== columns.given[row]) {
      speed[row] = velocities.columns.dy[own];
      canCut[row] = 0;
    }
    const grounded = touch >= 0 && contacts.columns.ground[touch] === 1 && speed[row] >= 0;
    if (grounded) speed[row] = sinceGround[row] = 0;
    if (touch >= 0 && contacts.columns.ceiling[touch] === 1) speed[row] = Math.max(speed[row], 0);
    if (speed[row] < 0) sinceGround[row] = Infinity;
    if (pressed && !held[row]) sincePress[row] = 0;
    held[row] = pressed ? 1 : 0;

    const wanted = free && sincePress[row] <= columns.bufferTime[row] + TIME_EPSILON;
    const launches = wanted && sinceGround[row] <= columns.coyoteTime[row] + TIME_EPSILON;
    if (launches) {
      speed[row] = (-2 * columns.height[row]) / columns.timeToApex[row];
      sinceGround[row] = sincePress[row] = Infinity;
      rising[row] = canCut[row] = 1;
      world.emit(Jumped, { entity: jumps.entityAt(row) });
    }
    if (speed[row] >= 0) rising[row] = canCut[row] = 0;
    if (canCut[row] && !(pressed && free)) {
      speed[row] *= columns.cut[row];
      canCut[row] = 0;
    }
    columns.airborne[row] = grounded && !launches ? 0 : 1;
    sinceGround[row] += dt;
    sincePress[row] += dt;
    // Gravity also acts on the ground, so that the game's collision finds the ground again in every tick.
    fly(columns, row, dt);
    velocities.columns.dy[own] = columns.given[row];
  }
}
