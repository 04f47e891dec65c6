import { slotOf, type Entity } from '@kinema/ecs-core';
import { parentOf } from '../hierarchy/parent';
import { FROM_X, JUMPED_EARLIER, NUMBERS, SET_EARLIER, START_X, TravelRecord } from './record';

/** A place in the world, in pixels, and a direction there, in radians. */
export interface Departure {
  x: number;
  y: number;
  angle: number;
}

/** The record that the simulation goes by: of the entities that something has asked about in this tick, and their ancestors. */
export class AskedRecord extends TravelRecord {
  /** By entry: that of the parent which it had when the motions began, or -1. */
  private readonly parents: number[] = [];
  /** By entry: its angle when it was asked about, and when it was last advanced alone. */
  private readonly angles: number[] = [];

  ask(entity: Entity): void {
    const { frames } = this;
    const row = frames.positions.rowOf(entity);
    if (row < 0 || this.find(entity) >= 0 || frames.holds !== 'world') return;
    const index = this.add(row);
    this.parents[index] = -1;
    const angle = frames.facings.size + frames.links.size > 0 ? frames.angleInSlot(slotOf(entity)) : 0;
    this.angles[2 * index] = angle;
    this.angles[2 * index + 1] = angle;
    this.beginMotions(index, index + 1);
  }

  beginAll(): void {
    // The list grows by the ancestors as it is read.
    for (let index = 0; index < this.size && this.frames.links.size > 0; index++) {
      const parent = parentOf(this.world, this.entities[index]);
      if (parent) this.ask(parent);
      this.parents[index] = parent ? this.find(parent) : -1;
    }
    this.beginMotions(0, this.size);
  }

  /** For an entity that is advanced while its ancestors stand still. */
  beginAlone(index: number): void {
    this.parents[index] = -1;
    this.angles[2 * index + 1] = this.frames.angleOf(this.entities[index]);
    this.beginMotions(index, index + 1);
  }

  wasMovedByJump(entity: Entity): boolean {
    return this.hasJumpedWithAncestors(this.find(entity));
  }

  findDeparture(entity: Entity, out: Departure, alone: boolean): boolean {
    const index = this.find(entity);
    if (index < 0 || this.hasJumpedWithAncestors(index)) return false;
    let since = alone ? START_X : FROM_X;
    for (let at = index; at >= 0; at = this.parents[at])
      if (this.flags[at] & (JUMPED_EARLIER | SET_EARLIER)) since = START_X;
    out.x = this.numbers[index * NUMBERS + since];
    out.y = this.numbers[index * NUMBERS + since + 1];
    out.angle = this.angles[2 * index + (alone ? 1 : 0)];
    return true;
  }

  private hasJumpedWithAncestors(index: number): boolean {
    for (let at = index; at >= 0; at = this.parents[at]) if (this.hasJumped(at)) return true;
    return false;
  }
}
