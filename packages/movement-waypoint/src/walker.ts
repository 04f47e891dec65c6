// A walk along a route, as a pure state machine over time. Stepping and predicting both run this, so they agree.
import { Dice, Halt, TIME_EPSILON, type FrameChange } from '@kinema/movement-core';
import type { Point3, Route } from './route';

/** The way between two points, for a game's own pathfinder. It must be pure. Without a result, the way is straight. */
export type FindWay = (
  from: Point3,
  to: Point3,
  route: Route,
) => readonly { x: number; y: number; z?: number }[] | null | undefined;

export const [ARRIVED, WALKING, OVER] = [0, 2, 4];
const [WAITING, PAUSING] = [1, 3];

/** One call plays this many laps with their events, and skips any before those. */
const MOST_LAPS = 16;
/** Only a random route, whose laps cannot be skipped, can meet this. */
const MOST_LEGS = 2_000_000;

/** Seconds before one that has no way asks again. */
const PATIENCE = 0.25;

const NO_CORNERS: NonNullable<ReturnType<FindWay>> = [];

export interface Witness {
  left(step: number): void;
  /** Called at every corner, and `reached` too if that is a point of the route. */
  turned(): void;
  reached(step: number): void;
}

export class Walker {
  entity = 0;
  route!: Route;
  speed = 0.5;
  phase = ARRIVED;
  /** The last point reached, or -1, and the one being made for. */
  lastStep = -1;
  nextStep = 0;
  returning = 0;
  /** For a random route. */
  readonly dice = new Dice();
  /** Seconds into the phase, its length, and seconds into the lap. */
  elapsed = 0.5;
  duration = 0.5;
  lapTime = 0.5;
  /** Where this stretch began. The rest of the way to the next point follows, last corner first. */
  x = 0.5;
  y = 0.5;
  z = 0.5;
  way: number[] = [];
  /** Where the route's points lie, once the entity has left the parent in whose frame it began. */
  places: FrameChange | undefined = undefined;
  /** The seconds to walk, and after `walk`, those that were not needed. */
  dt = 0.5;

  /** With `waits`, a way includes its end, and a walker that is given none stands until there is one. */
  constructor(
    private readonly findWay: FindWay | undefined,
    private readonly waits = false,
  ) {}

  /** One axis of the present position: 0, 1 or 2. */
  at(axis: number): number {
    const from = axis === 0 ? this.x : axis === 1 ? this.y : this.z;
    return from + this.velocity(axis) * this.elapsed;
  }

  velocity(axis: number): number {
    if (this.phase !== WALKING || !(this.duration > 0)) return 0;
    return (
      (this.way[this.way.length - 3 + axis] - (axis === 0 ? this.x : axis === 1 ? this.y : this.z)) /
      this.duration
    );
  }

  /** Carries on from another place. One that was only waiting is then away from its point, and walks on when that ends. */
  moveTo(x: number, y: number, z: number): void {
    [this.x, this.y, this.z] = [x, y, z];
    if (this.phase === WALKING) this.setOff();
    else if (this.duration === Infinity) [this.phase, this.lastStep] = [ARRIVED, -1];
  }

  /** Carries on from a little way off, straight to the corner that it was making for. One that stood for good walks back. */
  nudge(x: number, y: number): void {
    [this.x, this.y, this.z] = [this.at(0) + x, this.at(1) + y, this.at(2)];
    if (this.phase === WALKING) return this.stride();
    if (this.duration < Infinity) return;
    const to = this.pointAt((this.nextStep = this.lastStep));
    this.way.push(to.x, to.y, to.z);
    this.stride();
  }

  walk(witness?: Witness): void {
    let lapEnd = NaN;
    for (let legs = 0; this.phase !== OVER; legs++) {
      if (this.phase === ARRIVED) {
        const lapped = this.choose();
        if (lapped && lapEnd - this.dt > 0 && this.dt > MOST_LAPS * (lapEnd - this.dt)) {
          const lap = lapEnd - this.dt;
          this.dt = (this.dt % lap) + (witness ? MOST_LAPS - 1 : 0) * lap;
        }
        if (lapped) lapEnd = this.dt;
        continue;
      }
      if (legs > MOST_LEGS)
        throw new Halt('LIMIT_EXCEEDED', `would walk more than the limit of ${MOST_LEGS} legs at once`);
      const needed = this.duration - this.elapsed;
      const ends = needed <= this.dt + TIME_EPSILON;
      this.lapTime += ends ? needed : this.dt;
      if (!ends) {
        this.elapsed += this.dt;
        this.dt = 0;
        return;
      }
      this.dt = Math.max(this.dt - needed, 0);
      this.endPhase(witness);
    }
  }

  private begin(phase: number, duration: number): void {
    this.phase = phase;
    this.elapsed = 0;
    this.duration = duration;
  }

  private endPhase(witness: Witness | undefined): void {
    const { way } = this;
    if (this.phase === PAUSING) return this.begin(ARRIVED, 0);
    if (this.phase === WAITING) {
      return this.setOff(witness);
    }
    this.z = way.pop()!;
    this.y = way.pop()!;
    this.x = way.pop()!;
    witness?.turned();
    if (way.length > 0) return this.stride();
    this.lastStep = this.nextStep;
    this.begin(PAUSING, this.route.points[this.lastStep].pause ?? 0);
    witness?.reached(this.lastStep);
  }

  /** Picks the next point. Returns true if that begins a lap which is like every later one. */
  private choose(): boolean {
    const { points, mode, still } = this.route;
    const { lastStep } = this;
    const atEnd = lastStep === points.length - 1;
    if (mode === 'once' && atEnd) return (this.begin(OVER, 0), false);
    if (still && mode !== 'once' && lastStep >= 0) return (this.begin(PAUSING, Infinity), false);
    let lapped = false;
    if (lastStep < 0 || points.length === 1) {
      this.nextStep = 0;
      lapped = lastStep === 0;
    } else if (mode === 'random') {
      this.nextStep = (lastStep + this.dice.integer(1, points.length - 1)) % points.length;
    } else if (mode === 'pingPong') {
      lapped = lastStep === 0 && this.returning === 1;
      if (atEnd || lastStep === 0) this.returning = atEnd ? 1 : 0;
      this.nextStep = lastStep + (this.returning ? -1 : 1);
    } else {
      lapped = atEnd;
      this.nextStep = atEnd ? 0 : lastStep + 1;
    }
    if (lapped) this.lapTime = 0;
    this.begin(WAITING, Math.max((points[this.nextStep].time ?? 0) - this.lapTime, 0));
    return lapped;
  }

  private pointAt(step: number): Point3 {
    const point = this.route.points[step];
    if (!this.places) return point;
    const place = [point.x, point.y];
    this.places.movePlace(place, place, 0, 1);
    return { ...point, x: place[0], y: place[1] };
  }

  /** If the game's pathfinder throws, the walker is left waiting, and asks again at its next turn. */
  private setOff(witness?: Witness): void {
    const { way, route, x, y, z } = this;
    const to = this.pointAt(this.nextStep);
    this.begin(WAITING, 0);
    const found = this.findWay?.({ x, y, z }, to, route);
    if (!found && this.waits) return this.begin(WAITING, PATIENCE);
    const corners = found ?? NO_CORNERS;
    if (this.lastStep >= 0) witness?.left(this.lastStep);
    // Setting the length would also free the list's room, which the next leg needs again.
    while (way.length > 0) way.pop();
    const hasEnd = this.waits && corners.length > 0;
    if (!hasEnd) way.push(to.x, to.y, to.z);
    for (let i = corners.length - 1; i >= 0; i--) {
      // A flat pathfinder gives no heights, so those climb evenly from corner to corner.
      const corner = [
        corners[i]?.x,
        corners[i]?.y,
        corners[i]?.z ?? z + ((to.z - z) * (i + +hasEnd)) / Math.max(corners.length - +!hasEnd, 1),
      ];
      if (!corner.every((value) => Math.abs(value) < 1e30))
        throw new Halt(
          'INVALID_VALUE',
          `was given a way whose corner ${i} is not { x, y } in finite numbers`,
        );
      way.push(...corner);
    }
    this.stride();
  }

  /** Begins the stretch to the next corner. */
  stride(): void {
    const { way } = this;
    const dx = way[way.length - 3] - this.x;
    const dy = way[way.length - 2] - this.y;
    const dz = way[way.length - 1] - this.z;
    const length = Math.sqrt(dx * dx + dy * dy + dz * dz);
    this.begin(WALKING, length && length / (this.route.points[this.nextStep].speed ?? this.speed));
  }
}
