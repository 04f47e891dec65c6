import { slotOf, type Entity, type World } from '@kinema/ecs-core';
import { Frames, turn } from '../hierarchy/frames';
import { frameAngleOf, worldOffsetOf } from '../hierarchy/places';
import { Ramp } from '../maths/ramp';
import { scratchPoint } from '../maths/scratch';
import type { Point } from '../rows/position';
import { Steered } from './steered';

/** The weight of an urge that wants nothing, so that it stops an entity which no other urge moves. */
const IDLE = 1e-30;

/** The entity that an urge is asked about, in the world's axes. The object is reused, so do not keep it. */
export class Steering {
  entity: Entity = 0;
  /** Pixels, pixels a second, and its seconds in this tick. */
  x = 0.5;
  y = 0.5;
  dx = 0.5;
  dy = 0.5;
  dt = 0.5;
  /** The urge sets these before it answers: pixels a second, pixels a second squared, and its share beside other urges. */
  speed = 0.5;
  acceleration = 0.5;
  weight = 0.5;
  /** For `head`, the velocity that the urge wants. For `arrive`, the way to the goal, and the goal's velocity. */
  readonly want: Point = scratchPoint();
  readonly drift: Point = scratchPoint();
  private row = 0;
  private readonly end = scratchPoint();
  private readonly mean = scratchPoint();
  private readonly ramp = new Ramp();
  private readonly frames;
  private readonly steered;

  /** @internal */
  constructor(private readonly world: World) {
    this.frames = world.cache(Frames);
    this.steered = world.storage(Steered);
  }

  /** Answers that the entity should take on the velocity `want`. */
  head(): void {
    this.turnTo(this.want.x, this.want.y);
    this.vote();
  }

  /** Answers that the entity should stop, unless another urge moves it. */
  rest(): void {
    this.weight *= IDLE;
    this.turnTo(0, 0);
    this.vote();
  }

  /** Answers that the entity should go by `want`, and end moving as `drift`. Returns true if this tick would take it there. */
  arrive(): boolean {
    const { ramp, want, drift, end, mean, dt } = this;
    const distance = Math.sqrt(want.x * want.x + want.y * want.y);
    const alongX = distance > 0 ? want.x / distance : 1;
    const alongY = distance > 0 ? want.y / distance : 0;
    const across = (this.dy - drift.y) * alongX - (this.dx - drift.x) * alongY;
    const fleeing = drift.x * alongX + drift.y * alongY;
    const passing = drift.y * alongX - drift.x * alongY;
    ramp.speed = this.dx * alongX + this.dy * alongY - fleeing;
    ramp.top = Math.max(Math.sqrt(Math.max(this.speed * this.speed - passing * passing, 0)) - fleeing, 0);
    // What it spends on losing its speed across, it cannot spend along.
    const turning = Math.min(Math.abs(across) / dt, this.acceleration * Math.SQRT1_2);
    ramp.acceleration = Math.sqrt(this.acceleration * this.acceleration - turning * turning);
    ramp.distance = distance;
    ramp.seconds = dt;
    if (ramp.top === 0 && distance > 0) {
      // The goal outruns it.
      this.turnTo(alongX * this.speed, alongY * this.speed);
      this.vote();
      return false;
    }
    const isThere = ramp.run();
    const aside = across - Math.sign(across) * turning * dt;
    end.x = drift.x + alongX * ramp.speed - alongY * aside;
    end.y = drift.y + alongY * ramp.speed + alongX * aside;
    mean.x = drift.x + (alongX * ramp.distance) / dt - alongY * aside;
    mean.y = drift.y + (alongY * ramp.distance) / dt + alongX * aside;
    this.vote();
    return isThere && Math.abs(aside) < 1e-6;
  }

  /** @internal It returns false for an entity that cannot move. */
  select(entity: Entity): boolean {
    const { positions, velocities, links } = this.frames;
    const slot = slotOf(entity);
    const position = positions.rowOfSlot(slot);
    const row = (this.row = this.steered.rowOfSlot(slot));
    if (position < 0 || position >= positions.grouped || row < 0) return false;
    const { dx, dy, givenX, givenY } = this.steered.columns;
    const { end } = this;
    this.entity = entity;
    this.x = positions.columns.x[position];
    this.y = positions.columns.y[position];
    if (this.frames.beneath.size > 0 && this.frames.beneath.rowOfSlot(slot) >= 0) {
      // It steers the position beneath, so that a wave rides on top.
      worldOffsetOf(this.world, entity, end);
      this.x -= end.x;
      this.y -= end.y;
    }
    // A velocity that anything else has set is taken up.
    end.x = velocities.columns.dx[position] === givenX[row] ? dx[row] : velocities.columns.dx[position];
    end.y = velocities.columns.dy[position] === givenY[row] ? dy[row] : velocities.columns.dy[position];
    if (links.size > 0) turn(end, frameAngleOf(this.world, entity));
    this.dx = end.x;
    this.dy = end.y;
    return true;
  }

  /** @internal Gives a row of `Steered` the mean of what its urges have answered. */
  settle(row: number): void {
    const { positions, velocities, links } = this.frames;
    const { dx, dy, givenX, givenY, endX, endY, meanX, meanY, weight } = this.steered.columns;
    const { end, mean } = this;
    if (weight[row] === 0) return;
    const position = positions.rowOfSlot(this.steered.slots[row]);
    const share = 1 / weight[row];
    end.x = endX[row] * share;
    end.y = endY[row] * share;
    mean.x = meanX[row] * share;
    mean.y = meanY[row] * share;
    if (links.size > 0)
      for (const each of [end, mean]) turn(each, -frameAngleOf(this.world, this.steered.entityAt(row)));
    dx[row] = end.x;
    dy[row] = end.y;
    velocities.columns.dx[position] = givenX[row] = mean.x + 0;
    velocities.columns.dy[position] = givenY[row] = mean.y + 0;
    endX[row] = endY[row] = meanX[row] = meanY[row] = weight[row] = 0;
  }

  private turnTo(x: number, y: number): void {
    const { dx, dy, end, mean } = this;
    const needed = Math.sqrt((x - dx) * (x - dx) + (y - dy) * (y - dy)) / (this.acceleration * this.dt);
    const share = needed > 1 ? 1 / needed : 1;
    const meanShare = needed > 1 ? share / 2 : 1 - needed / 2;
    end.x = dx + (x - dx) * share;
    end.y = dy + (y - dy) * share;
    mean.x = dx + (x - dx) * meanShare;
    mean.y = dy + (y - dy) * meanShare;
  }

  private vote(): void {
    const { row, end, mean } = this;
    const { endX, endY, meanX, meanY, weight } = this.steered.columns;
    endX[row] += end.x * this.weight;
    endY[row] += end.y * this.weight;
    meanX[row] += mean.x * this.weight;
    meanY[row] += mean.y * this.weight;
    weight[row] += this.weight;
  }
}
