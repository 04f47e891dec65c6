import { defineComponent, entity, f64, required } from '@kinema/ecs-core';
import { Position, type Urge } from '@kinema/movement-core';
import { plugin } from '../plugin-name';
import { tune } from './tuning';

/** Steers straight away from a target that is near. */
export const Flee = defineComponent(
  'kinema/Flee',
  {
    /** The entity to keep away from. */
    target: entity(),
    /** Pixels. From further off, it leaves the entity to its other steering, or lets it stop. */
    within: f64(Infinity, { min: 0 }),
    /** Pixels a second. */
    speed: required(f64(0, { min: 0, max: 1e9 })),
    /** Pixels a second squared. */
    acceleration: f64(Infinity, { above: 0 }),
    /** Its share beside the entity's other steering. */
    weight: f64(1, { min: 0, max: 1e9 }),
  },
  { plugin },
);

/** Seconds at its speed. */
const FADE = 0.25;

export const fleeing: Urge = {
  component: Flee,
  steer(world, row, steering) {
    const own = world.storage(Flee).columns;
    const positions = world.storage(Position);
    const other = positions.rowOf(own.target[row]);
    tune(steering, own, row);
    if (other < 0) return steering.rest();
    const x = steering.x - positions.columns.x[other];
    const y = steering.y - positions.columns.y[other];
    const distance = Math.sqrt(x * x + y * y);
    if (!(distance < own.within[row])) return steering.rest();
    // Its weight fades toward the edge, so that it finds a balance with an urge that pulls the other way.
    steering.weight *= Math.min(
      (own.within[row] - distance) / Math.min(steering.speed * FADE, own.within[row]),
      1,
    );
    steering.want.x = distance > 0 ? (x / distance) * steering.speed : steering.speed;
    steering.want.y = distance > 0 ? (y / distance) * steering.speed : 0;
    steering.head();
  },
};
