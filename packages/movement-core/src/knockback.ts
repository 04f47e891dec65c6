import {
  defineComponent,
  definePlugin,
  entity,
  f32,
  f64,
  hidden,
  optional,
  required,
  type Entity,
  type Plugin,
  type World,
} from '@kinema/ecs-core';
import { provideOffset } from './frames/blend';
import { Facing } from './frames/facing';
import { frameAngleOf, worldPositionOf } from './frames/frames';
import type { Offset } from './frames/offsets';
import { atan2, cos, sin } from './maths/trig';
import { movementCore } from './plugin';
import { Position } from './position';
import { Stage, TIME_EPSILON } from './stage';

const plugin = 'kinema/knockbacks';

/**
 * A shove that fades evenly to nothing, and so covers `speed * duration / 2`. It is an offset, apart from `Velocity`,
 * so no speed limit or input can eat it. It is removed when it ends, and the entity stays where it was pushed.
 */
export const Knockback = defineComponent(
  'Knockback',
  {
    /** Pixels a second, at the start. */
    speed: required(f32(0, { min: 0 })),
    /** Seconds. */
    duration: f64(0.2, { above: 0 }),
    /** Radians, in the world. Left out, it is away from `source` or, without one, backwards from `Facing`. */
    angle: optional(f64(0, { angle: true })),
    /** The entity that it is shoved away from. */
    source: entity(),
    /** The share of the duration that has passed. */
    age: hidden(f64()),
    wayX: hidden(f64()),
    wayY: hidden(f64()),
  },
  { plugin },
);

const knockback: Offset = {
  component: Knockback,
  advance(world, row, dt) {
    const { age, duration } = world.storage(Knockback).columns;
    age[row] += dt / duration[row];
  },
  displacement(world, row, out) {
    const { age, wayX, wayY } = world.storage(Knockback).columns;
    const t = Math.min(age[row], 1);
    out.x = wayX[row] * t * (2 - t);
    out.y = wayY[row] * t * (2 - t);
  },
};

function aim(world: World, subject: Entity): void {
  const { speed, duration, angle, source } = world.get(subject, Knockback)!;
  const [from, to] = [worldPositionOf(world, source), worldPositionOf(world, subject)];
  const away = world.has(source, Position)
    ? atan2(to.y - from.y, to.x - from.x)
    : (world.get(subject, Facing)?.angle ?? 0) + Math.PI;
  const heading = (angle ?? away) - frameAngleOf(world, subject);
  const shoves = world.storage(Knockback);
  shoves.columns.wayX[shoves.rowOf(subject)] = (speed * duration * cos(heading)) / 2;
  shoves.columns.wayY[shoves.rowOf(subject)] = (speed * duration * sin(heading)) / 2;
}

function removeFinished(world: World): void {
  const shoves = world.storage(Knockback);
  for (let row = shoves.size - 1; row >= 0; row = Math.min(row, shoves.size) - 1) {
    if ((1 - shoves.columns.age[row]) * shoves.columns.duration[row] <= TIME_EPSILON)
      world.remove(shoves.entityAt(row), Knockback);
  }
}

/** Makes `Knockback` work. */
export const knockbacks = (): Plugin =>
  definePlugin({
    name: plugin,
    requires: [movementCore()],
    components: [Knockback],
    // A changed shove is a new one, from where the old one had come to.
    hooks: [
      {
        component: Knockback,
        onAdd: aim,
        onSet: (world, subject) => world.add(subject, Knockback(world.get(subject, Knockback)!)),
      },
    ],
    systems: [{ name: plugin, stage: Stage.settle, run: removeFinished }],
    provides: [provideOffset(knockback)],
  });
