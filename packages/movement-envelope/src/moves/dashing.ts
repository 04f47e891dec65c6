import type { Columns } from '@kinema/ecs-core';
import { TIME_EPSILON } from '@kinema/movement-core';
import type { Character } from './character';
import { Dashed, type Dash } from './components';

type Dashes = Columns<typeof Dash.fields>;

const VECTOR = 0;
/** A stick that is less far over than this gives no direction. */
const LEAST_INPUT = 0.3;
/** Pixels a second downward: too few to move it, and enough for terrain to keep a dash on a slope. */
const WEIGHT = 1e-9;

/** A press during a freeze ages by the world's clock, as a jump's does. */
export function notePress(character: Character, { held, sincePress }: Dashes, row: number, dt: number): void {
  const pressed = character.input >= 0 && character.parts.inputs.columns.dash[character.input] === 1 ? 1 : 0;
  sincePress[row] = pressed && !held[row] ? 0 : sincePress[row] + dt;
  held[row] = pressed;
}

function aim(character: Character, own: Dashes, row: number): void {
  const { inputX, jump } = character;
  const inputY = own.axes[row] === VECTOR ? character.inputY : 0;
  const length = Math.sqrt(inputX * inputX + inputY * inputY);
  const isAimed = length >= LEAST_INPUT;
  const isFree = jump < 0 && isAimed;
  if (isFree || Math.abs(inputX) >= LEAST_INPUT) {
    own.lastX[row] = isFree ? inputX / length : Math.sign(inputX);
    own.lastY[row] = isFree ? inputY / length : 0;
  }
  if (own.dashing[row]) return;
  own.wayX[row] = isAimed ? inputX / length : own.lastX[row];
  own.wayY[row] = isAimed ? inputY / length : own.lastY[row];
}

/** The tick in which it ends gets the mean of its speeds before and after, so that it is as long at any tick rate. */
export function dash(character: Character, own: Dashes, row: number): void {
  const { dashing, age, used, duration, sincePress, wayX, wayY } = own;
  const { dt, jump, velocity } = character;
  const jumps = character.parts.jumps.columns;
  // A jump off the ground leaves the speed across to the envelope.
  if (dashing[row] && jump >= 0 && jumps.rising[jump]) dashing[row] = 0;
  if (!dashing[row] && (jump < 0 || !jumps.airborne[jump])) used[row] = 0;
  aim(character, own, row);
  const isReady =
    !dashing[row] &&
    used[row] < own.count[row] &&
    age[row] >= duration[row] + own.cooldown[row] - TIME_EPSILON;
  if (isReady && !character.isLocked && sincePress[row] <= own.bufferTime[row] + TIME_EPSILON) {
    [dashing[row], age[row], sincePress[row]] = [1, 0, Infinity];
    used[row]++;
    character.world.emit(Dashed, { entity: character.entity, directionX: wayX[row], directionY: wayY[row] });
  }
  const share = Math.min(Math.max((duration[row] - age[row]) / dt, 0), 1);
  age[row] += dt;
  if (!dashing[row]) return;
  const speed = own.speed[row] * (share + (1 - share) * own.keep[row]);
  const { dx, dy } = character.velocities.columns;
  dx[velocity] = wayX[row] * speed;
  if (jump < 0) dy[velocity] = wayY[row] * speed;
  else {
    character.fall = wayY[row] === 0 && character.isGrounded ? WEIGHT : wayY[row] * speed;
    jumps.rising[jump] = jumps.canCut[jump] = 0;
  }
}

/** Before anything else reads the velocity: a dash that has run its time leaves its share of the speed. */
export function endDash(character: Character, own: Dashes, row: number): void {
  if (!own.dashing[row] || own.age[row] < own.duration[row] - TIME_EPSILON) return;
  const { velocity, jump } = character;
  const { dx, dy } = character.velocities.columns;
  const speed = own.speed[row] * own.keep[row];
  own.dashing[row] = 0;
  // A wall may have stopped it.
  if (dx[velocity] !== 0) dx[velocity] = own.wayX[row] * speed;
  if (dy[velocity] !== 0 && jump < 0) dy[velocity] = own.wayY[row] * speed;
  else if (dy[velocity] !== 0) character.fall = own.wayY[row] * speed;
}
