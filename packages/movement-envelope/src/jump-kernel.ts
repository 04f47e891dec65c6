import { defineKernel, type Columns } from '@kinema/ecs-core';
import { TIME_EPSILON, type Contacts, type Velocity } from '@kinema/movement-core';
import { columns, wasm } from './generated/jump';
import type { MoveInput } from './input';
import type { Jump } from './jump';

/** Runs some rows of `Jump`, lists in `todo` those that leave the ground, and returns how many those are. */
function leap(
  from: number,
  count: number,
  dt: number,
  scaled: boolean,
  locked: boolean,
  own: Columns<typeof Jump.fields>,
  { dy }: Columns<typeof Velocity.fields>,
  { jump }: Columns<typeof MoveInput.fields>,
  { ground, ceiling }: Columns<typeof Contacts.fields>,
): number {
  const { height, timeToApex, speed, given, sinceGround, sincePress, held, rising, canCut } = own;
  const { rate, velocityRow, inputRow, lockRow, contactRow, todo } = own;
  let launched = 0;
  for (let i = from; i < count; i++) {
    const row = velocityRow[i];
    const seconds = scaled ? dt * rate[i] : dt;
    if (row < 0) continue;
    const touch = contactRow[i];
    const pressed = inputRow[i] >= 0 && jump[inputRow[i]] === 1;
    const free = !locked || lockRow[i] < 0;

    // A press during a freeze ages by the world's clock, which its sign shows. One from before waits with the entity.
    if (seconds === 0) {
      if (!pressed) held[i] = 0;
      if (pressed && !held[i]) sincePress[i] = -dt;
      else if (sincePress[i] < 0) sincePress[i] -= dt;
      continue;
    }
    sincePress[i] = Math.abs(sincePress[i]);

    // A speed that the game has set, as a spring does, is taken up, and is not a jump to be cut.
    if (dy[row] !== given[i]) {
      speed[i] = dy[row];
      canCut[i] = 0;
    }
    const grounded = touch >= 0 && ground[touch] === 1 && speed[i] >= 0;
    if (grounded) speed[i] = sinceGround[i] = 0;
    if (touch >= 0 && ceiling[touch] === 1) speed[i] = Math.max(speed[i], 0);
    if (speed[i] < 0) sinceGround[i] = Infinity;
    if (pressed && !held[i]) sincePress[i] = 0;
    held[i] = pressed ? 1 : 0;

    const wanted = free && sincePress[i] <= own.bufferTime[i] + TIME_EPSILON;
    const launches = wanted && sinceGround[i] <= own.coyoteTime[i] + TIME_EPSILON;
    if (launches) {
      speed[i] = (-2 * height[i]) / timeToApex[i];
      sinceGround[i] = sincePress[i] = Infinity;
      rising[i] = canCut[i] = 1;
      todo[launched++] = i;
    }
    if (speed[i] >= 0) rising[i] = canCut[i] = 0;
    if (canCut[i] && !(pressed && free)) {
      speed[i] *= own.cut[i];
      canCut[i] = 0;
    }
    own.airborne[i] = grounded && !launches ? 0 : 1;
    sinceGround[i] += seconds;
    sincePress[i] += seconds;

    // The flight, in closed form through the apex and terminal speed. Gravity also acts on the ground, so that the
    // game's collision finds the ground again in every tick.
    const up = (2 * height[i]) / (timeToApex[i] * timeToApex[i]);
    const down = up * own.fallMultiplier[i];
    const terminal = own.terminalSpeed[i];
    let now = Math.min(speed[i], terminal);
    const climb = Math.min(Math.max(-now / up, 0), seconds);
    let way = (now + (up * climb) / 2) * climb;
    now += up * climb;
    const drop = Math.min((terminal - now) / down, seconds - climb);
    way += (now + (down * drop) / 2) * drop;
    speed[i] = now += down * drop;
    dy[row] = given[i] = (way + now * (seconds - climb - drop)) / seconds;
  }
  return launched;
}

export const jumpKernel = defineKernel({ wasm, columns, twin: { leap } });
