import {
  bool,
  checkArgument,
  checkCallback,
  checkOptions,
  type Entity,
  f64,
  u32,
  type World,
} from '@kinema/ecs-core';
import { Frames } from '../hierarchy/frames';
import { exp } from '../maths/exp';
import { scratchPoint } from '../maths/scratch';
import type { Point } from '../rows/position';
import { TIME_EPSILON } from '../tick/time';
import { DrawnRecord } from '../travel/drawn';
import { Seens } from '../travel/seen';
import { Travel } from '../travel/travel';

/** The options of `createLoop`. */
export interface LoopOptions {
  /** Steps a second. Default 60. */
  hz?: number;
  /** The most steps that one `advance` runs. Time beyond them is dropped, so a stall cannot snowball. Default 5. */
  maxSteps?: number;
  /**
   * A move of more pixels than this in one step is drawn as a teleport, with no smear, and a shorter `set` inside a step
   * is drawn as travel. Left out, a motion's move is travel at any speed, and such a `set` is travel up to 32 px.
   */
  snapDistance?: number;
  /**
   * Whether a frame that lasts about one step runs exactly one, and likewise for two or more. The loop then strays up to half
   * a step from the clock, and loses no time. Default false: a step runs as soon as it is due.
   */
  evenSteps?: boolean;
  /** Runs before each step: the place to feed in input. */
  beforeStep?(world: World): void;
  /** Runs in place of `world.step`, for a session or a recorder that steps the world itself. It returns false if it did not, and that tick's time is dropped. */
  step?(world: World): boolean | void;
  /** Seconds in which half of a correction is made up, such as where a rollback has moved an entity. With 0 it is drawn as a jump. Default 0.04. */
  correctionHalfLife?: number;
}

/** Steps a world at a fixed rate, whatever the frame rate, and smooths positions for drawing. It reads no clock. */
export interface Loop {
  /** Adds the seconds since the last frame, runs the steps that are due, and returns how many ran. */
  advance(elapsed: number): number;
  /** How far the present is between the last two steps, from 0 to 1. */
  readonly alpha: number;
  /** Where to draw an entity: between its last two positions, unless it was teleported, and with any `Shake`. `undefined` if it has no `Position`. */
  positionOf(entity: Entity, out?: Point): Point | undefined;
  /** Stops listening to the world. */
  dispose(): void;
}

/** In steps: how far a punctual frame's length may be from a whole number, and how far the loop may then stray from the clock. */
const JITTER = 0.15;
const SLACK = 0.5;
/** Pixels. Without a `snapDistance`, a longer correction is drawn as a jump. */
const LONGEST_ERROR = 128;

/** The whole number of steps that a frame lasts, or 0 if it is not punctual or the loop would stray too far. Both are in steps. */
function evenCount(frame: number, owed: number): number {
  const count = Math.round(frame);
  const left = owed + frame - count;
  return Math.abs(frame - count) <= JITTER && left >= -SLACK && left < 1 + SLACK ? count : 0;
}

/** Makes a fixed-rate loop for a world. Call its `advance` in every frame. */
export function createLoop(world: World, options: LoopOptions = {}): Loop {
  checkOptions('A loop', options, [
    'hz',
    'maxSteps',
    'snapDistance',
    'evenSteps',
    'beforeStep',
    'step',
    'correctionHalfLife',
  ]);
  const { hz = 60, maxSteps = 5, snapDistance = Infinity, evenSteps = false, beforeStep } = options;
  const { step = () => world.step(1 / hz), correctionHalfLife = 0.04 } = options;
  checkCallback("A loop's rate is its hz. Its step", step);
  checkArgument('correctionHalfLife', f64(0, { min: 0 }), correctionHalfLife);
  checkArgument('hz', f64(1, { above: 0 }), hz);
  checkArgument('maxSteps', u32(1, { min: 1 }), maxSteps);
  checkArgument('snapDistance', f64(Infinity, { min: 0 }), snapDistance);
  checkArgument('evenSteps', bool(), evenSteps);
  const frames = world.cache(Frames);
  const travel = world.cache(Travel);
  const record = new DrawnRecord(world);
  record.longestError = correctionHalfLife && (options.snapDistance ?? LONGEST_ERROR);
  const point = scratchPoint();
  let owed = 0;
  let seens = world.contributions(Seens);
  const alpha = (): number => Math.min(Math.max(owed * hz, 0), 1);

  function recordStep(): boolean | void {
    if (!travel.drawn.includes(record)) travel.drawn = [...travel.drawn, record];
    seens = world.contributions(Seens);
    record.open();
    try {
      return step(world);
    } finally {
      record.close(options.snapDistance === undefined);
    }
  }

  return {
    get alpha() {
      return alpha();
    },
    advance(elapsed) {
      checkArgument('The elapsed time', f64(0, { min: 0 }), elapsed);
      const even = evenSteps ? evenCount(elapsed * hz, owed * hz) : 0;
      const due = even || Math.max(Math.floor((owed + elapsed + TIME_EPSILON) * hz), 0);
      owed = Math.min(owed + elapsed - due / hz, (even ? 1 + SLACK : 1) / hz);
      const steps = Math.min(due, maxSteps);
      if (record.errors.size > 0) record.fade(exp((-Math.LN2 * elapsed) / correctionHalfLife));
      let ran = 0;
      for (let left = steps; left > 0; left--) {
        beforeStep?.(world);
        if ((left === 1 ? recordStep() : step(world)) !== false) ran++;
      }
      return ran;
    },
    positionOf(entity, out = { x: 0, y: 0 }) {
      if (frames.positions.rowOf(entity) < 0) return undefined;
      frames.settledPosition(entity, point);
      record.moveBack(entity, point, 1 - alpha(), snapDistance);
      const error = record.errors.size > 0 ? record.errors.get(entity) : undefined;
      if (error) [point.x, point.y] = [point.x + error.x, point.y + error.y];
      for (let i = 0; i < seens.length; i++) seens[i](world, entity, point);
      out.x = point.x;
      out.y = point.y;
      return out;
    },
    dispose() {
      travel.drawn = travel.drawn.filter((each) => each !== record);
    },
  };
}
