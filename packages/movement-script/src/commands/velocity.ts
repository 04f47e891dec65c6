import { f32, f64, optional, required } from '@kinema/ecs-core';
import { atan2, cos, defineCommand, hypot, sin, type CommandRun } from '@kinema/movement-core';
import { targetOf } from './target';

const seconds = required(f64(0, { min: 0 }));

export const wait = defineCommand({
  type: 'wait',
  fields: { duration: seconds },
  takesTime: ({ duration }) => duration !== 0,
  start: (_run, { duration }) => duration,
});

export const setVelocity = defineCommand({
  type: 'setVelocity',
  coast: 'sets',
  fields: { dx: required(f32()), dy: required(f32()) },
  start({ coast }, { dx, dy }) {
    coast.x = dx;
    coast.y = dy;
    return 0;
  },
});

export const stop = defineCommand({
  type: 'stop',
  fields: {},
  start({ coast }) {
    coast.x = coast.y = 0;
    return 0;
  },
});

/** Applies the acceleration in a command's first two numbers, exactly. */
function speedUp({ body, coast, state, at, dt }: CommandRun): boolean {
  body.x += (state[at] * dt * dt) / 2;
  body.y += (state[at + 1] * dt * dt) / 2;
  coast.x += state[at] * dt;
  coast.y += state[at + 1] * dt;
  return false;
}

export const accelerate = defineCommand({
  type: 'accelerate',
  coast: 'sets',
  fields: { ax: required(f32()), ay: required(f32()), duration: seconds },
  stateSize: 2,
  takesTime: ({ duration }) => duration !== 0,
  start({ state, at }, { ax, ay, duration }) {
    state[at] = ax;
    state[at + 1] = ay;
    return duration;
  },
  advance: speedUp,
});

export const changeSpeed = defineCommand({
  type: 'changeSpeed',
  coast: 'sets',
  fields: { speed: required(f32(0, { min: 0 })), duration: seconds },
  takesTime: ({ duration }) => duration !== 0,
  start({ coast, heading, state, at }, { speed, duration }) {
    const share = speed / hypot(heading.x, heading.y);
    state[at] = (heading.x * share - coast.x) / (duration || Infinity);
    state[at + 1] = (heading.y * share - coast.y) / (duration || Infinity);
    state[at + 2] = speed;
    return duration;
  },
  stateSize: 3,
  advance: speedUp,
  finish({ coast, heading, state, at }) {
    // This takes the rounding out of the last step, so that braking to 0 is a full stop.
    const { x, y } = coast.x || coast.y ? coast : heading;
    const share = state[at + 2] / hypot(x, y);
    coast.x = x * share;
    coast.y = y * share;
  },
});

export const aim = defineCommand({
  type: 'aim',
  coast: 'sets',
  fields: { speed: optional(f32()), angle: f64(0, { angle: true }) },
  start(run, { speed, angle }) {
    const { body, coast, heading } = run;
    const goal = targetOf(run);
    const way = (goal ? atan2(goal.y - body.y, goal.x - body.x) : atan2(heading.y, heading.x)) + angle;
    const size = speed ?? hypot(coast.x, coast.y);
    coast.x = size * (heading.x = cos(way));
    coast.y = size * (heading.y = sin(way));
    return 0;
  },
});
