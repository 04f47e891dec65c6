import type { Entity } from '@kinema/ecs-core';
import { Hierarchy } from '../hierarchy/parent';
import { scratchPoint } from '../maths/scratch';
import { hypot } from '../maths/trig';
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
  /** By entity: how far from its true place a correction has left it drawn. */
  readonly errors = new Map<Entity, Point>();
  /** Pixels. A longer correction is drawn as a jump. */
  longestError = 0.5;
  /** By entry: x and y in turn, before a correction. */
  private stood = new Float32Array(0);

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

  beginCorrection(): void {
    const { x, y } = this.frames.positions.columns;
    const rows = this.rowsFor(0, this.size);
    if (this.stood.length < 2 * this.size) this.stood = new Float32Array(3 * this.size);
    for (let index = 0; index < this.size; index++) {
      this.stood[2 * index] = rows[index] < 0 ? NaN : x[rows[index]];
      this.stood[2 * index + 1] = rows[index] < 0 ? NaN : y[rows[index]];
    }
  }

  /** Moves each entity's way along with it, and keeps the difference as an error. */
  endCorrection(): void {
    const { stood, errors, longestError } = this;
    const { x, y } = this.frames.positions.columns;
    const rows = this.rowsFor(0, this.size);
    for (let index = 0; index < this.size; index++) {
      const row = rows[index];
      if (row < 0 || (x[row] === stood[2 * index] && y[row] === stood[2 * index + 1])) continue;
      const entity = this.entities[index];
      const error = errors.get(entity) ?? { x: 0, y: 0 };
      const [byX, byY] = [x[row] - stood[2 * index], y[row] - stood[2 * index + 1]];
      error.x -= byX;
      error.y -= byY;
      if (!(hypot(error.x, error.y) <= longestError)) {
        errors.delete(entity);
        continue;
      }
      errors.set(entity, error);
      if (this.startX[index] !== stood[2 * index] || this.startY[index] !== stood[2 * index + 1]) continue;
      this.fromX[index] += byX;
      this.fromY[index] += byY;
      this.startX[index] = x[row];
      this.startY[index] = y[row];
    }
  }

  /** Leaves a share of each error. */
  fade(kept: number): void {
    for (const [entity, error] of this.errors)
      if (Math.abs((error.x *= kept)) + Math.abs((error.y *= kept)) < 0.01) this.errors.delete(entity);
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
