// What a character keeps of a platform's velocity. Across, that is hidden from the envelope, which would brake it.
import type { Columns } from '@kinema/ecs-core';
import { clocksOf, scratchPoint, TIME_EPSILON, worldVelocityOf } from '@kinema/movement-core';
import type { Character } from './character';
import type { Momentum } from './components';

type Momenta = Columns<typeof Momentum.fields>;

// Working space, filled before each use.
const carried = scratchPoint();

function notePlatform(character: Character, own: Momenta, row: number): void {
  const { world, contact, entity } = character;
  const { platformDx, platformDy, age } = own;
  const platform = character.parts.contacts.columns.platform[contact];
  carried.x = carried.y = 0;
  if (world.isAlive(platform)) worldVelocityOf(world, platform, carried);
  const scale = clocksOf(world).scaleOf(entity) || 1;
  const dx = (carried.x / scale) * own.across[row];
  const dy = (Math.min(carried.y, 0) / scale) * own.upward[row];
  const isFaster =
    dx * dx + dy * dy >= 0.25 * (platformDx[row] * platformDx[row] + platformDy[row] * platformDy[row]);
  if (isFaster || age[row] > own.graceTime[row] + TIME_EPSILON)
    [platformDx[row], platformDy[row], age[row]] = [dx, dy, 0];
}

/** Before the jumps. A speed across that anything else has set is the character's own. */
export function leavePlatform(character: Character, own: Momenta, row: number): void {
  const { platformDx, platformDy, drift, riding, lift } = own;
  const { dx } = character.velocities.columns;
  const { velocity, jump, isGrounded } = character;
  if (drift[row] !== 0 && dx[velocity] === own.given[row]) dx[velocity] = own.own[row];
  else drift[row] = 0;
  if (isGrounded || character.wall * drift[row] > 0) drift[row] = 0;
  if (isGrounded) lift[row] = 0;
  if (isGrounded) notePlatform(character, own, row);
  own.age[row] += character.dt;
  if (!isGrounded && riding[row]) {
    // Its platform has carried it through the tick in which it left.
    const isKept = character.fall < 0 || own.age[row] <= 2 * character.dt + TIME_EPSILON;
    if (isKept && character.wall * platformDx[row] <= 0) drift[row] = platformDx[row];
    if (isKept && platformDy[row] < 0 && character.fall < 0) character.fall += lift[row] = platformDy[row];
    platformDx[row] = platformDy[row] = 0;
  }
  riding[row] = isGrounded ? 1 : 0;
  if (
    lift[row] < 0 &&
    character.parts.jumps.columns.canCut[jump] &&
    (character.isLocked || !character.isPressed)
  )
    character.cut();
}

/** After the envelope. */
export function addDrift(character: Character, { drift, own, given }: Momenta, row: number): void {
  const { dx } = character.velocities.columns;
  if (drift[row] === 0) return;
  own[row] = dx[character.velocity];
  dx[character.velocity] = given[row] = own[row] + drift[row];
}
