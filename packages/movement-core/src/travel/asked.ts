import { slotOf, type Entity } from '@kinema/ecs-core';
import { parentOf } from '../hierarchy/parent';
import type { Point } from '../rows/position';
import { grown, JUMPED_EARLIER, SET_EARLIER, TravelRecord } from './record';

/** A place in the world, in pixels, and a direction there, in radians. */
export interface Departure {
  x: number;
  y: number;
  angle: number;
}

/** An entity that has wrapped. `x` and `y` are where its travel began, as seen from the side where it has come in. */
export interface Wrap extends Readonly<Point> {
  readonly entity: Entity;
}

/** The record that the simulation goes by: of the entities that something has asked about in this tick, and their ancestors. */
export class AskedRecord extends TravelRecord {
  /** By entry: that of the parent which it had when the motions began, or -1. */
  private parents = new Int32Array(0);
  /** By entry: its angle when it was asked about, and when it was last advanced alone. */
  private angles = new Float64Array(0);

  /** By entry: x and y in turn of the places where a wall has bent its travel. */
  private readonly bends = new Map<number, number[]>();
  readonly wraps: Wrap[] = [];

  override clear(): void {
    super.clear();
    if (this.bends.size > 0) this.bends.clear();
    if (this.wraps.length > 0) this.wraps.length = 0;
  }

  noteBend(entity: Entity, { x, y }: Point): void {
    const index = this.find(entity);
    if (index >= 0) (this.bends.get(index) ?? this.bends.set(index, []).get(index)!).push(x, y);
  }

  bendsOf(entity: Entity): readonly number[] | undefined {
    return this.bends.size > 0 ? this.bends.get(this.find(entity)) : undefined;
  }

  ask(entity: Entity): void {
    const { frames } = this;
    const row = frames.positions.rowOf(entity);
    if (row < 0 || this.find(entity) >= 0 || frames.holds !== 'world') return;
    const index = this.add(row);
    this.parents[index] = -1;
    this.angles[2 * index] = frames.angleInSlot(slotOf(entity));
    this.beginMotions(index, index + 1);
  }

  askAll(rows: Int32Array, picks: Int32Array, from: number, to: number): void {
    const { frames } = this;
    const { positions } = frames;
    const first = this.size;
    for (let i = from; i < to; i++) {
      const row = rows[picks[i]];
      if (row >= 0 && (first === 0 || this.find(positions.entityAt(row)) < 0)) this.add(row);
    }
    this.parents.fill(-1, first, this.size);
    this.angles.fill(0, 2 * first, 2 * this.size);
    for (
      let index = frames.facings.size + frames.links.size > 0 ? first : this.size;
      index < this.size;
      index++
    )
      this.angles[2 * index] = frames.angleInSlot(slotOf(this.entities[index]));
  }

  measureAll(
    rows: Int32Array,
    picks: Int32Array,
    from: number,
    to: number,
    most: number,
    far: number[],
  ): number {
    const { indexes, fromX, fromY, startX, startY, size } = this;
    const { slots, columns } = this.frames.positions;
    const { x, y } = columns;
    const own = this.rowsFor(0, size);
    const isAnyBent = this.bends.size > 0;
    let longest = 0;
    for (let i = from; i < to; i++) {
      const row = rows[picks[i]];
      const index = row >= 0 && slots[row] < indexes.length ? indexes[slots[row]] : size;
      if (index >= size || own[index] !== row) continue;
      let wayX = x[row] - fromX[index];
      let wayY = y[row] - fromY[index];
      let square = wayX * wayX + wayY * wayY;
      wayX = x[row] - startX[index];
      wayY = y[row] - startY[index];
      if (wayX * wayX + wayY * wayY > square) square = wayX * wayX + wayY * wayY;
      if (square > most * most || (isAnyBent && this.bends.has(index))) far.push(i);
      else if (square > longest) longest = square;
    }
    return Math.sqrt(longest);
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
    if (this.bends.size > 0) this.bends.delete(index);
    this.angles[2 * index + 1] = this.frames.angleOf(this.entities[index]);
    this.beginMotions(index, index + 1);
  }

  wasMovedByJump(entity: Entity): boolean {
    return this.hasJumpedWithAncestors(this.find(entity));
  }

  findDeparture(entity: Entity, out: Departure, alone: boolean): boolean {
    const index = this.find(entity);
    if (index < 0 || this.hasJumpedWithAncestors(index)) return false;
    let isLate = alone;
    for (let at = index; at >= 0; at = this.parents[at])
      if (this.flags[at] & (JUMPED_EARLIER | SET_EARLIER)) isLate = true;
    out.x = (isLate ? this.startX : this.fromX)[index];
    out.y = (isLate ? this.startY : this.fromY)[index];
    out.angle = this.angles[2 * index + (alone ? 1 : 0)];
    return true;
  }

  protected override grow(capacity: number): void {
    super.grow(capacity);
    this.parents = grown(this.parents, capacity);
    this.angles = grown(this.angles, 2 * capacity);
  }

  private hasJumpedWithAncestors(index: number): boolean {
    for (let at = index; at >= 0; at = this.parents[at]) if (this.hasJumped(at)) return true;
    return false;
  }
}
