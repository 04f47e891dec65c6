import { f32, f64, optional, required } from '@kinema/ecs-core';
import { atan2, cos, defineCommand, hypot, sin, type CommandRun } from '@kinema/movement-core';
import { AT_REST, turned } from '../run';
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
  start(run, { dx, dy }) {
    const { x, y } = turned(run, dx, dy);
    run.coast.x = x;
    run.coast.y = y;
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

export const accelerate = defineCommand({
  type: 'accelerate',
  coast: 'sets',
  fields: { ax: required(f32()), ay: required(f32()), duration: seconds },
  stateSize: 2,
  takesTime: ({ duration }) => duration !== 0,
  start(run, { ax, ay, duration }) {
    const { x, y } = turned(run, ax, ay);
    run.state[run.at] = x;
    run.state[run.at + 1] = y;
    return duration;
  },
  reframe: (state, at, change) => change.turnWay(state, state, at, at + 1),
  advance({ body, coast, state, at, dt }) {
    body.x += (state[at] * dt * dt) / 2;
    body.y += (state[at + 1] * dt * dt) / 2;
    coast.x += state[at] * dt;
    coast.y += state[at + 1] * dt;
    return false;
  },
});

/** Makes the heading a unit vector along the lasting velocity, if there is one, and returns that speed. */
function align({ coast, heading }: CommandRun): number {
  const speed = hypot(coast.x, coast.y);
  const way = speed < AT_REST ? heading : coast;
  const length = hypot(way.x, way.y);
  heading.x = way.x / length;
  heading.y = way.y / length;
  return speed;
}

/** It works along the heading of the moment, so that homing or a bounce can turn the entity meanwhile. */
export const changeSpeed = defineCommand({
  type: 'changeSpeed',
  coast: 'sets',
  fields: { speed: required(f32(0, { min: 0 })), duration: seconds },
  stateSize: 1,
  takesTime: ({ duration }) => duration !== 0,
  start({ state, at }, { speed, duration }) {
    state[at] = speed;
    return duration;
  },
  advance(run) {
    const { body, coast, heading, state, at, dt } = run;
    const gain = dt && ((state[at] - align(run)) * dt) / (run.duration - run.elapsed + dt);
    body.x += (heading.x * gain * dt) / 2;
    body.y += (heading.y * gain * dt) / 2;
    coast.x += heading.x * gain;
    coast.y += heading.y * gain;
    return false;
  },
  finish(run) {
    // This takes the rounding out of the last step, so that braking to 0 is a full stop.
    const { coast, heading, state, at } = run;
    align(run);
    coast.x = heading.x * state[at];
    coast.y = heading.y * state[at];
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
