import { defineCache, type Entity, type World } from '@kinema/ecs-core';
import { TIME_EPSILON, Velocity } from '@kinema/movement-core';
import { Controlling, type WorldControlling } from '../controlling';
import { Jumped } from '../jump';
import { AirJumps, Dash, Momentum, WallJump } from './components';

/** The entity at hand, by its rows in what every move looks at. A row is -1 where it lacks the component. */
export class Character {
  slot = 0;
  jump = 0;
  input = 0;
  contact = 0;
  velocity = 0;
  /** Its seconds in this tick. */
  dt = 0.5;
  isLocked = false;
  readonly parts: WorldControlling;
  readonly velocities;

  constructor(readonly world: World) {
    this.parts = world.cache(Controlling);
    this.velocities = world.storage(Velocity);
  }

  /** It returns false for an entity that has no velocity. */
  select(slot: number): boolean {
    const { jumps, inputs, contacts, locks } = this.parts;
    this.slot = slot;
    this.jump = jumps.rowOfSlot(slot);
    this.input = inputs.rowOfSlot(slot);
    this.contact = contacts.rowOfSlot(slot);
    this.isLocked = locks.size > 0 && locks.rowOfSlot(slot) >= 0;
    return (this.velocity = this.velocities.rowOfSlot(slot)) >= 0;
  }

  get entity(): Entity {
    return this.velocities.entityInSlot(this.slot);
  }

  get inputX(): number {
    return this.isLocked || this.input < 0 ? 0 : this.parts.inputs.columns.x[this.input];
  }

  get inputY(): number {
    return this.isLocked || this.input < 0 ? 0 : this.parts.inputs.columns.y[this.input];
  }

  get isPressed(): boolean {
    return this.input >= 0 && this.parts.inputs.columns.jump[this.input] === 1;
  }

  /** -1 for a wall on its left, 1 for one on its right, or 0. Between two, it is the one that its input points at. */
  get wall(): number {
    const { left, right } = this.parts.contacts.columns;
    if (this.contact < 0) return 0;
    return left[this.contact] && right[this.contact]
      ? Math.sign(this.inputX) || 1
      : right[this.contact] - left[this.contact];
  }

  /** Its true vertical speed, which is that of its velocity once anything else has set that. */
  get fall(): number {
    const { speed, given } = this.parts.jumps.columns;
    const dy = this.velocities.columns.dy[this.velocity];
    return dy === given[this.jump] ? speed[this.jump] : dy;
  }

  /** Sets that speed, and the mean for this tick alike. */
  set fall(value: number) {
    const { speed, given } = this.parts.jumps.columns;
    this.velocities.columns.dy[this.velocity] = given[this.jump] = speed[this.jump] = value;
  }

  /** Before `Jump` has run: whether that will find it on the ground, or as good as. */
  get isGrounded(): boolean {
    return this.contact >= 0 && this.parts.contacts.columns.ground[this.contact] === 1 && this.fall >= 0;
  }

  get canJump(): boolean {
    const { sinceGround, coyoteTime } = this.parts.jumps.columns;
    return (
      this.isGrounded || (this.fall >= 0 && sinceGround[this.jump] <= coyoteTime[this.jump] + TIME_EPSILON)
    );
  }

  get hasJustPressed(): boolean {
    return !this.isLocked && this.isPressed && this.parts.jumps.columns.held[this.jump] === 0;
  }

  get wantsJump(): boolean {
    const { sincePress, bufferTime } = this.parts.jumps.columns;
    return (
      this.hasJustPressed ||
      (!this.isLocked && Math.abs(sincePress[this.jump]) <= bufferTime[this.jump] + TIME_EPSILON)
    );
  }

  /** Starts a jump, which uses up any press. A `height` of infinity is that of its `Jump`. */
  launch(height: number, from?: 'air' | 'wall' | 'ladder' | 'game'): void {
    const { world, jump, entity, slot } = this;
    const { columns } = this.parts.jumps;
    const usual = columns.height[jump];
    const speed =
      ((-2 * usual) / columns.timeToApex[jump]) * (height < Infinity ? Math.sqrt(height / usual) : 1);
    // A press must not slow an entity that a spring has thrown faster.
    const isOutdone = (from === 'air' || from === 'wall') && this.fall < speed;
    if (!isOutdone) [this.fall, columns.canCut[jump]] = [speed, 1];
    columns.sinceGround[jump] = columns.sincePress[jump] = Infinity;
    columns.rising[jump] = columns.airborne[jump] = 1;
    columns.held[jump] = this.isPressed ? 1 : 0;
    const [dashes, momenta, kicks] = [world.storage(Dash), world.storage(Momentum), world.storage(WallJump)];
    if (momenta.rowOfSlot(slot) >= 0) momenta.columns.lift[momenta.rowOfSlot(slot)] = 0;
    if (kicks.rowOfSlot(slot) >= 0) kicks.columns.sinceWall[kicks.rowOfSlot(slot)] = Infinity;
    if (dashes.rowOfSlot(slot) >= 0) dashes.columns.dashing[dashes.rowOfSlot(slot)] = 0;
    world.emit(Jumped, from ? { entity, from } : { entity });
  }

  /** Takes the jump's own share off its upward speed, once. */
  cut(): void {
    const { cut, canCut } = this.parts.jumps.columns;
    const momenta = this.world.storage(Momentum);
    const row = momenta.rowOfSlot(this.slot);
    const lift = row < 0 ? 0 : momenta.columns.lift[row];
    if (this.fall < lift) this.fall = lift + (this.fall - lift) * cut[this.jump];
    canCut[this.jump] = 0;
  }

  refillAirJumps(): void {
    const extra = this.world.storage(AirJumps);
    if (extra.rowOfSlot(this.slot) >= 0) extra.columns.used[extra.rowOfSlot(this.slot)] = 0;
  }
}

export const Characters = defineCache('kinema/characters', (world) => new Character(world));
