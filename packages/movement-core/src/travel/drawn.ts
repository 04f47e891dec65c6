import type { Entity } from '@kinema/ecs-core';
import { Hierarchy } from '../hierarchy/parent';
import { scratchPoint } from '../maths/scratch';
import type { Point } from '../rows/position';
import { JUMPED, JUMPED_EARLIER, SET_EARLIER, TravelRecord } from './record';

// Working space, filled before each use.
const point = scratchPoint();

/**
 * The record of every entity, for a loop that draws between two ticks. It is apart from the simulation's, so that drawing
 * can change no result. Once it is closed, an entry holds the two ends of the entity's way: the end is where the start was.
 */
export class DrawnRecord extends TravelRecord {
  /** True during the step that it records. */
  isOpen = false;

  open(): void {
    const { positions, links } = this.frames;
    this.clear();
    this.isOpen = true;
    for (let row = 0; row < positions.size; row++) this.add(row);
    // A child has yet to follow a parent that was set since the last step.
    for (let link = 0; link < links.size; link++) {
      const index = this.find(links.entityAt(link));
      if (index < 0) continue;
      this.frames.settledPosition(this.entities[index], point);
      this.fromX[index] = this.startX[index] = point.x;
      this.fromY[index] = this.startY[index] = point.y;
    }
  }

  /** With `judgesSets` false, only what is known to be a teleport counts as one. */
  close(judgesSets: boolean): void {
    const { flags } = this;
    const rows = this.rowsFor(0, this.size);
    const { positions, links } = this.frames;
    const jumps = JUMPED | JUMPED_EARLIER | (judgesSets ? SET_EARLIER : 0);
    this.isOpen = false;
    for (let index = 0; index < this.size; index++) {
      const row = rows[index];
      if (row < 0) continue;
      flags[index] = flags[index] & jumps || (judgesSets && this.isFar(index, row)) ? JUMPED : 0;
      this.startX[index] = positions.columns.x[row];
      this.startY[index] = positions.columns.y[row];
    }
    if (links.size === 0) return;
    for (const link of this.world.cache(Hierarchy).rootFirst()) {
      const parent = this.find(links.columns.linked[link]);
      if (parent >= 0 && flags[parent] & JUMPED) this.noteJump(links.entityAt(link));
    }
  }

  /** Between steps: makes a push a part of an entity's way. */
  notePush(entity: Entity, from: Point, to: Point): void {
    const index = this.find(entity);
    if (index < 0 || this.startX[index] !== from.x || this.startY[index] !== from.y) return;
    this.startX[index] = to.x;
    this.startY[index] = to.y;
  }

  /** Takes an entity's present position back by a share of its way, unless it jumped, went further than `most` or has been set since. */
  moveBack(entity: Entity, at: Point, share: number, most: number): void {
    const index = this.find(entity);
    if (index < 0 || this.flags[index] & JUMPED || this.startX[index] !== at.x || this.startY[index] !== at.y)
      return;
    const backX = this.fromX[index] - at.x;
    const backY = this.fromY[index] - at.y;
    if (backX * backX + backY * backY > most * most) return;
    at.x += backX * share;
    at.y += backY * share;
  }
}
