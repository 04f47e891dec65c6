import type { Entity } from '@kinema/ecs-core';
import { Hierarchy } from '../hierarchy/parent';
import { scratchPoint } from '../maths/scratch';
import type { Point } from '../rows/position';
import {
  FROM_X,
  FROM_Y,
  JUMPED,
  JUMPED_EARLIER,
  NUMBERS,
  SET_EARLIER,
  START_X as END_X,
  START_Y as END_Y,
  TravelRecord,
} from './record';

// Working space, filled before each use.
const point = scratchPoint();

/**
 * The record of every entity, for a loop that draws between two ticks. It is apart from the simulation's, so that drawing
 * can change no result. Once it is closed, an entry holds the two ends of the entity's way.
 */
export class DrawnRecord extends TravelRecord {
  /** True during the step that it records. */
  isOpen = false;

  open(): void {
    const { positions, links } = this.frames;
    this.size = 0;
    this.isOpen = true;
    for (let row = 0; row < positions.size; row++) this.add(row);
    // A child has yet to follow a parent that was set since the last step.
    for (let link = 0; link < links.size; link++) {
      const index = this.find(links.entityAt(link));
      if (index < 0) continue;
      this.frames.settledPosition(this.entities[index], point);
      this.numbers[index * NUMBERS + FROM_X] = this.numbers[index * NUMBERS + END_X] = point.x;
      this.numbers[index * NUMBERS + FROM_Y] = this.numbers[index * NUMBERS + END_Y] = point.y;
    }
  }

  /** With `judgesSets` false, only what is known to be a teleport counts as one. */
  close(judgesSets: boolean): void {
    const { numbers, flags } = this;
    const { positions, links } = this.frames;
    const jumps = JUMPED | JUMPED_EARLIER | (judgesSets ? SET_EARLIER : 0);
    this.isOpen = false;
    for (let index = 0; index < this.size; index++) {
      const row = this.rowAt(index);
      if (row < 0) continue;
      flags[index] = flags[index] & jumps || (judgesSets && this.isFar(index, row)) ? JUMPED : 0;
      numbers[index * NUMBERS + END_X] = positions.columns.x[row];
      numbers[index * NUMBERS + END_Y] = positions.columns.y[row];
    }
    if (links.size === 0) return;
    for (const link of this.world.cache(Hierarchy).rootFirst()) {
      const parent = this.find(links.columns.linked[link]);
      if (parent >= 0 && flags[parent] & JUMPED) this.noteJump(links.entityAt(link));
    }
  }

  /** Between steps: makes a push a part of an entity's way. */
  notePush(entity: Entity, from: Point, to: Point): void {
    const at = this.find(entity) * NUMBERS;
    if (at < 0 || this.numbers[at + END_X] !== from.x || this.numbers[at + END_Y] !== from.y) return;
    this.numbers[at + END_X] = to.x;
    this.numbers[at + END_Y] = to.y;
  }

  /** Takes an entity's present position back by a share of its way, unless it jumped, went further than `most` or has been set since. */
  moveBack(entity: Entity, at: Point, share: number, most: number): void {
    const { numbers } = this;
    const index = this.find(entity);
    const own = index * NUMBERS;
    if (
      index < 0 ||
      this.flags[index] & JUMPED ||
      numbers[own + END_X] !== at.x ||
      numbers[own + END_Y] !== at.y
    )
      return;
    const backX = numbers[own + FROM_X] - at.x;
    const backY = numbers[own + FROM_Y] - at.y;
    if (backX * backX + backY * backY > most * most) return;
    at.x += backX * share;
    at.y += backY * share;
  }
}
