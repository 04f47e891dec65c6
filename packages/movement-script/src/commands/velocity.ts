import { f32, f64, required } from '@kinema/ecs-core';
import { defineCommand } from '@kinema/movement-core';

const seconds = required(f64(0, { min: 0 }));

export const wait = defineCommand({
  type: 'wait',
  fields: { duration: seconds },
  takesTime: ({ duration }) => duration !== 0,
  start: (_run, { duration }) => duration,
});

export const setVelocity = defineCommand({
  type: 'setVelocity',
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

export const accelerate = defineCommand({
  type: 'accelerate',
  fields: { ax: required(f32()), ay: required(f32()), duration: seconds },
  stateSize: 2,
  takesTime: ({ duration }) => duration !== 0,
  start({ state, at }, { ax, ay, duration }) {
    state[at] = ax;
    state[at + 1] = ay;
    return duration;
  },
  advance({ body, coast, state, at, dt }) {
    body.x += (state[at] * dt * dt) / 2;
    body.y += (state[at + 1] * dt * dt) / 2;
    coast.x += state[at] * dt;
    coast.y += state[at + 1] * dt;
    return false;
  },
});
