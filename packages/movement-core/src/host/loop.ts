import {
  checkArgument,
  checkOptions,
  f64,
  Restored,
  slotOf,
  u32,
  type Entity,
  type World,
} from '@kinema/ecs-core';
import { hypot } from '../maths/trig';
import { Position, type Point } from '../rows/position';
import { TIME_EPSILON } from '../tick/time';

/** The options of `createLoop`. */
export interface LoopOptions {
  /** Steps a second. Default 60. */
  hz?: number;
  /** The most steps that one `advance` runs. Time beyond them is dropped, so a stall cannot snowball. Default 5. */
  maxSteps?: number;
  /** A move of more pixels than this in one step is a teleport, and is drawn without a smear. Default 200. */
  snapDistance?: number;
  /** Runs before each step: the place to feed in input. */
  beforeStep?(world: World): void;
}

/** Steps a world at a fixed rate, whatever the frame rate, and smooths positions for drawing. It reads no clock. */
export interface Loop {
  /** Adds the seconds since the last frame, runs the steps that are due, and returns how many ran. */
  advance(elapsed: number): number;
  /** How far the present is between the last two steps, from 0 to 1. */
  readonly alpha: number;
  /** Where to draw an entity: between its last two positions. `undefined` if it has no `Position`. */
  positionOf(entity: Entity, out?: Point): Point | undefined;
  /** Stops listening to the world. */
  dispose(): void;
}

/** Makes a fixed-rate loop for a world. Call its `advance` in every frame. */
export function createLoop(world: World, options: LoopOptions = {}): Loop {
  checkOptions('A loop', options, ['hz', 'maxSteps', 'snapDistance', 'beforeStep']);
  const { hz = 60, maxSteps = 5, snapDistance = 200, beforeStep } = options;
  checkArgument('hz', f64(1, { above: 0 }), hz);
  checkArgument('maxSteps', u32(1, { min: 1 }), maxSteps);
  checkArgument('snapDistance', f64(Infinity, { min: 0 }), snapDistance);
  const positions = world.storage(Position);
  let owed = 0;
  /** By slot, three numbers each: the handle, x and y before the last step. */
  let previous = new Float64Array(0);

  function remember(): void {
    const { size, slots, columns } = positions;
    let end = 0;
    for (let row = 0; row < size; row++) end = Math.max(end, slots[row] + 1);
    previous = previous.length < end * 3 ? new Float64Array(end * 4) : previous.fill(0);
    for (let row = 0; row < size; row++) {
      previous[slots[row] * 3] = positions.entityAt(row);
      previous[slots[row] * 3 + 1] = columns.x[row];
      previous[slots[row] * 3 + 2] = columns.y[row];
    }
  }

  return {
    get alpha() {
      return Math.min(Math.max(owed * hz, 0), 1);
    },
    advance(elapsed) {
      checkArgument('The elapsed time', f64(0, { min: 0 }), elapsed);
      const due = Math.floor((owed + elapsed + TIME_EPSILON) * hz);
      owed = Math.min(owed + elapsed - due / hz, 1 / hz);
      const steps = Math.min(due, maxSteps);
      for (let step = 1; step <= steps; step++) {
        beforeStep?.(world);
        if (step === steps) remember();
        world.step(1 / hz);
      }
      return steps;
    },
    positionOf(entity, out = { x: 0, y: 0 }) {
      const row = positions.rowOf(entity);
      if (row < 0) return undefined;
      const at = slotOf(entity) * 3;
      out.x = positions.columns.x[row];
      out.y = positions.columns.y[row];
      if (at >= previous.length || previous[at] !== entity) return out;
      const [backX, backY] = [previous[at + 1] - out.x, previous[at + 2] - out.y];
      if (hypot(backX, backY) > snapDistance) return out;
      out.x += backX * (1 - this.alpha);
      out.y += backY * (1 - this.alpha);
      return out;
    },
    dispose: world.on(Restored, () => previous.fill(0)),
  };
}
