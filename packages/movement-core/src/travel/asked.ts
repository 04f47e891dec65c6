import type { Entity } from '@kinema/ecs-core';
import { parentOf } from '../hierarchy/parent';
import { TravelRecord } from './record';

/** The record that the simulation goes by: of the entities that something has asked about in this tick, and their ancestors. */
export class AskedRecord extends TravelRecord {
  /** By entry: that of the parent which it had when the motions began, or -1. */
  private readonly parents: number[] = [];

  ask(entity: Entity): void {
    const row = this.frames.positions.rowOf(entity);
    if (row < 0 || this.find(entity) >= 0 || this.frames.holds !== 'world') return;
    const index = this.add(row);
    this.parents[index] = -1;
    this.beginMotions(index, index + 1);
  }

  beginAll(): void {
    // The list grows by the ancestors as it is read.
    for (let index = 0; index < this.size; index++) {
      const parent = this.frames.links.size > 0 ? parentOf(this.world, this.entities[index]) : 0;
      if (parent) this.ask(parent);
      this.parents[index] = parent ? this.find(parent) : -1;
    }
    this.beginMotions(0, this.size);
  }

  /** For an entity that is advanced while its ancestors stand still. */
  beginAlone(index: number): void {
    this.parents[index] = -1;
    this.beginMotions(index, index + 1);
  }

  wasMovedByJump(entity: Entity): boolean {
    for (let index = this.find(entity); index >= 0; index = this.parents[index])
      if (this.hasJumped(index)) return true;
    return false;
  }
}
