import {
  defineCache,
  defineComponent,
  definePlugin,
  entity,
  f32,
  f64,
  hidden,
  i32,
  optional,
  required,
  scratch,
  type Entity,
  type Plugin,
  type World,
} from '@kinema/ecs-core';
import { clocksOf } from '../clocks/clocks';
import { provideOffset } from '../offsets/blend';
import { Beneath } from '../hierarchy/frames';
import type { Offset } from '../offsets/offsets';
import { knockbackKernel } from './knockback-kernel';
import { atan2, cos, sin } from '../maths/trig';
import { movementCore } from '../step/plugin';
import { Position } from '../rows/position';
import { createRowMap } from '../rows/position-rows';
import { Phase } from '../tick/phase';
import { frameAngleOf, worldAngleOf, worldPositionOf } from '../hierarchy/places';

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
    /** Radians, in the world. Left out, it is away from `source` or, without one, backwards from the way that it points. */
    angle: optional(f64(0, { angle: true })),
    /** The entity that it is shoved away from. */
    source: entity(),
    /** The share of the duration that has passed. */
    age: hidden(f64()),
    wayX: hidden(f64()),
    wayY: hidden(f64()),
    rate: scratch(f64(1)),
    positionRow: scratch(i32()),
    beneathRow: scratch(i32()),
  },
  { plugin },
);

const Maps = defineCache('kinema/knockback-rows', (world) => ({
  positions: createRowMap(world, Knockback, 'positionRow', Position),
  beneath: createRowMap(world, Knockback, 'beneathRow', Beneath),
}));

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
  applyAll(world, dt) {
    const shoves = world.storage(Knockback);
    const { size, columns } = shoves;
    const scaled = clocksOf(world).fillRates(shoves, columns.rate);
    world.cache(Maps).positions.update();
    world.cache(Maps).beneath.update();
    world
      .kernel(knockbackKernel)
      .shove(size, dt, scaled, columns, world.storage(Position).columns, world.storage(Beneath).columns);
  },
};

function aim(world: World, subject: Entity): void {
  const { speed, duration, angle, source } = world.get(subject, Knockback)!;
  const [from, to] = [worldPositionOf(world, source), worldPositionOf(world, subject)];
  const away = world.has(source, Position)
    ? atan2(to.y - from.y, to.x - from.x)
    : worldAngleOf(world, subject) + Math.PI;
  const heading = (angle ?? away) - frameAngleOf(world, subject);
  const shoves = world.storage(Knockback);
  shoves.columns.wayX[shoves.rowOf(subject)] = (speed * duration * cos(heading)) / 2;
  shoves.columns.wayY[shoves.rowOf(subject)] = (speed * duration * sin(heading)) / 2;
}

function removeFinished(world: World): void {
  const shoves = world.storage(Knockback);
  const { lastFinished } = world.kernel(knockbackKernel);
  for (let row = shoves.size; (row = lastFinished(Math.min(row, shoves.size), shoves.columns)) >= 0;)
    world.remove(shoves.entityAt(row), Knockback);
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
    systems: [{ name: plugin, stage: Phase.settle, onlyWith: [Knockback], run: removeFinished }],
    provides: [provideOffset(knockback)],
  });
