import { enumOf, f32, f64, optional, required, type Fault } from '@kinema/ecs-core';
import {
  defineCommand,
  ease,
  easeSlope,
  easingNames,
  hypot,
  type CommandRun,
  type Easing,
  type FrameChange,
  type Point,
} from '@kinema/movement-core';
import { FIX_X, FIX_Y } from '../glide';
import { targetOf } from './target';
import { turned } from '../run';

const pace = {
  speed: optional(f64(0, { above: 0 })),
  duration: optional(f64(0, { min: 0 })),
  ease: enumOf(easingNames),
};

interface Pace {
  speed: number | undefined;
  duration: number | undefined;
}

// A move's state: the way that it covers, where it ends, its speed if it has one, and a velocity that makes up
// for being pushed off course.
const [WAY_X, WAY_Y, GOAL_X, GOAL_Y, SPEED] = [0, 1, 2, 3, 4];
const stateSize = 7;

/** Pixels. A move that ends nearer than this to its goal has only rounding to blame, and is put on it. */
const LANDING = 1e-4;

function validate({ speed, duration }: Pace): Fault | undefined {
  if (speed === undefined && duration === undefined)
    return { path: 'speed', message: 'is required, or else a duration' };
  if (speed !== undefined && duration !== undefined)
    return { path: 'duration', message: 'cannot be given with a speed' };
  return undefined;
}

const takesTime = ({ duration }: Pace): boolean => duration !== 0;

function begin(
  { body, heading, state, at }: CommandRun,
  x: number,
  y: number,
  { speed, duration }: Pace,
): number {
  state[at + WAY_X] = x - body.x;
  state[at + WAY_Y] = y - body.y;
  state[at + GOAL_X] = x;
  state[at + GOAL_Y] = y;
  state[at + SPEED] = speed ?? 0;
  state[at + FIX_X] = state[at + FIX_Y] = 0;
  // The position may have been rounded to 32 bits on its way here, and is then still "already there".
  const there = Math.fround(x) === Math.fround(body.x) && Math.fround(y) === Math.fround(body.y);
  if (!there) {
    heading.x = x - body.x;
    heading.y = y - body.y;
  }
  return duration ?? (there ? 0 : hypot(x - body.x, y - body.y) / speed!);
}

function advance(
  { body, state, at, elapsed, duration, dt }: CommandRun,
  constants: { ease: Easing },
): boolean {
  const linear = constants.ease === 'linear';
  const share = linear
    ? dt / duration
    : ease(constants.ease, elapsed / duration) - ease(constants.ease, (elapsed - dt) / duration);
  const rate = (linear ? 1 : easeSlope(constants.ease, elapsed / duration)) / duration;
  body.x += state[at + WAY_X] * share + state[at + FIX_X] * dt;
  body.y += state[at + WAY_Y] * share + state[at + FIX_Y] * dt;
  body.dx += state[at + WAY_X] * rate + state[at + FIX_X];
  body.dy += state[at + WAY_Y] * rate + state[at + FIX_Y];
  return linear;
}

/** A move by speed sets off afresh. One by duration, or with easing, keeps its timing and bends toward the goal. */
function reaim(run: CommandRun, constants: { ease: Easing }, shift: Point): void {
  const { state, at, elapsed, duration } = run;
  if (state[at + SPEED] > 0 && constants.ease === 'linear') {
    const rest = 1 - elapsed / duration;
    state[at + WAY_X] = state[at + WAY_X] * rest - shift.x;
    state[at + WAY_Y] = state[at + WAY_Y] * rest - shift.y;
    run.elapsed = 0;
    run.duration = hypot(state[at + WAY_X], state[at + WAY_Y]) / state[at + SPEED];
  } else {
    state[at + FIX_X] -= shift.x / (duration - elapsed);
    state[at + FIX_Y] -= shift.y / (duration - elapsed);
  }
}

function finish({ body, state, at, elapsed }: CommandRun): void {
  // With no time taken, nothing has moved it yet.
  if (elapsed === 0) {
    body.x += state[at + WAY_X];
    body.y += state[at + WAY_Y];
  }
  // A miss means that a parallel command moved it too.
  if (hypot(state[at + GOAL_X] - body.x, state[at + GOAL_Y] - body.y) > LANDING) return;
  body.x = state[at + GOAL_X];
  body.y = state[at + GOAL_Y];
}

function reframe(state: number[], at: number, change: FrameChange): void {
  change.turnWay(state, state, at + WAY_X, at + WAY_Y);
  change.turnWay(state, state, at + FIX_X, at + FIX_Y);
  change.movePlace(state, state, at + GOAL_X, at + GOAL_Y);
}

const move = { coast: 'stops' as const, stateSize, validate, takesTime, advance, reframe, finish };

export const moveTo = defineCommand({
  ...move,
  type: 'moveTo',
  fields: { x: required(f32()), y: required(f32()), ...pace },
  isAbsolute: () => true,
  start(run, values) {
    if (!run.places) return begin(run, values.x, values.y, values);
    const goal = [values.x, values.y];
    run.places.movePlace(goal, goal, 0, 1);
    return begin(run, goal[0], goal[1], values);
  },
  reaim,
});

export const moveBy = defineCommand({
  ...move,
  type: 'moveBy',
  fields: { x: f32(), y: f32(), ...pace },
  start(run, values) {
    const { x, y } = turned(run, values.x, values.y);
    return begin(run, run.body.x + x, run.body.y + y, values);
  },
  reaim({ state, at }, _constants, shift) {
    state[at + GOAL_X] += shift.x;
    state[at + GOAL_Y] += shift.y;
  },
});

export const moveToward = defineCommand({
  ...move,
  type: 'moveToward',
  fields: { distance: optional(f32()), stopShort: f32(0), ...pace },
  start(run, values) {
    const { body } = run;
    const goal = targetOf(run) ?? body;
    const gap = hypot(goal.x - body.x, goal.y - body.y);
    const share = gap > 0 ? (values.distance ?? Math.max(gap - values.stopShort, 0)) / gap : 0;
    return begin(run, body.x + (goal.x - body.x) * share, body.y + (goal.y - body.y) * share, values);
  },
  reaim,
});
