// The jumps that are not off the ground, and sliding down a wall.
import {
  bool,
  checkArgument,
  checkOptions,
  type Columns,
  describeValue,
  type Entity,
  isSuspended,
  KinemaError,
  slotOf,
  type World,
} from '@kinema/ecs-core';
import { type ShiftRules, TIME_EPSILON } from '@kinema/movement-core';
import { Jump } from '../jump';
import { Characters, type Character } from './character';
import { AirJumps, WallJump, type WallSlide } from './components';

type Kicks = Columns<typeof WallJump.fields>;

export function jumpOffWall(character: Character, own: Kicks, row: number): void {
  const { away, sinceWall, kick, lock } = own;
  const { wall, isGrounded } = character;
  if (wall !== 0) [away[row], sinceWall[row]] = [-wall, 0];
  if (isGrounded) sinceWall[row] = Infinity;
  if (isGrounded || wall * kick[row] > 0) lock[row] = 0;
  if (sinceWall[row] <= own.coyoteTime[row] + TIME_EPSILON && character.wantsJump && !character.canJump) {
    character.launch(own.height[row], 'wall');
    character.refillAirJumps();
    character.velocities.columns.dx[character.velocity] = kick[row] = away[row] * own.speed[row];
    lock[row] = own.lockTime[row];
  }
  sinceWall[row] += character.dt;
}

export function keepKick(character: Character, { kick, lock }: Kicks, row: number): void {
  if (lock[row] > TIME_EPSILON) character.velocities.columns.dx[character.velocity] = kick[row];
  lock[row] = Math.max(lock[row] - character.dt, 0);
}

export function jumpInAir(
  character: Character,
  { count, used, height }: Columns<typeof AirJumps.fields>,
  row: number,
): void {
  if (character.isGrounded) used[row] = 0;
  if (used[row] >= count[row] || !character.hasJustPressed || character.canJump) return;
  used[row]++;
  character.launch(height[row], 'air');
}

export function slideDownWall(
  character: Character,
  { speed, needsInput, sliding }: Columns<typeof WallSlide.fields>,
  row: number,
): void {
  const { wall, fall } = character;
  const isAirborne = character.parts.jumps.columns.airborne[character.jump] === 1;
  sliding[row] =
    isAirborne && fall > 0 && wall !== 0 && (!needsInput[row] || character.inputX * wall > 0) ? 1 : 0;
  if (sliding[row] && fall > speed[row]) character.fall = speed[row];
}

function jumperFor(world: World, entity: Entity): Character {
  const character = world.cache(Characters);
  if (world.has(entity, Jump) && character.select(slotOf(entity))) return character;
  const cause = !world.isAlive(entity)
    ? 'is not alive'
    : isSuspended(world, entity, Jump)
      ? 'has its Jump suspended. Resume that first'
      : `has no ${world.has(entity, Jump) ? 'Velocity' : 'Jump'}. Add one first`;
  throw new KinemaError(
    world.isAlive(entity) ? 'MISSING_COMPONENT' : 'DEAD_ENTITY',
    `Entity ${describeValue(entity)} cannot jump, since it ${cause}.`,
  );
}

/** The options of `startJump`. */
export interface JumpOptions {
  /** Pixels that it rises. Left out, the height of its `Jump`. */
  height?: number;
  /** Whether it is cut at once unless the button is held, as a bounce off an enemy is. Default false. */
  needsButton?: boolean;
  /** Whether it goes to its full height whatever the player does with the button, as off a spring pad. Default false. */
  full?: boolean;
}

/** Makes an entity jump now, from wherever it is. If the player is holding the button and then lets go, that cuts the jump, unless it is `full`. */
export function startJump(world: World, entity: Entity, options: JumpOptions = {}): void {
  checkOptions('startJump', options, ['height', 'needsButton', 'full'], '{ height: 40 }');
  if (options.height !== undefined) checkArgument('height', AirJumps.fields.height, options.height);
  checkArgument('needsButton', bool(), options.needsButton ?? false);
  checkArgument('full', bool(), options.full ?? false);
  const character = jumperFor(world, entity);
  character.launch(options.height ?? Infinity, 'game');
  if (options.full || (!options.needsButton && (character.isLocked || !character.isPressed)))
    character.parts.jumps.columns.canCut[character.jump] = 0;
}

/** Cuts an entity's jump short, as letting go of the button does. It does nothing unless the entity is rising in a jump. */
export function cutJump(world: World, entity: Entity): void {
  const character = jumperFor(world, entity);
  if (character.parts.jumps.columns.rising[character.jump]) character.cut();
}

/** The ground and the wall that an entity has been teleported away from give it no late jump. */
export const jumpShifts: ShiftRules = {
  moved(world, entity, { kind }) {
    if (kind !== 'teleport') return;
    const [jumps, kicks] = [world.storage(Jump), world.storage(WallJump)];
    if (jumps.rowOf(entity) >= 0) jumps.columns.sinceGround[jumps.rowOf(entity)] = Infinity;
    if (kicks.rowOf(entity) >= 0) kicks.columns.sinceWall[kicks.rowOf(entity)] = Infinity;
  },
};
