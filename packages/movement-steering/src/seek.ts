import { bool, defineComponent, entity, f64, hidden, required } from '@kinema/ecs-core';
import { Arrived, clocksOf, Position, worldVelocityOf, type Urge } from '@kinema/movement-core';
import { TargetLost } from './events';
import { plugin } from './plugin-name';

/** Pulls an entity to a target as a magnet does: from rest if need be, and braking so that it ends on the target. */
export const Seek = defineComponent(
  'kinema/Seek',
  {
    /** It becomes 0 when the target is gone, and the entity then stops. */
    target: entity(),
    /** Its greatest speed, in pixels a second. */
    speed: required(f64(0, { min: 0, max: 1e9 })),
    /** Pixels a second squared, for speeding up, turning and braking. */
    acceleration: f64(Infinity, { above: 0 }),
    /** Pixels short of the target at which it has arrived. */
    within: f64(0, { min: 0, max: 1e9 }),
    /** Its share beside the entity's other steering. */
    weight: f64(1, { min: 0, max: 1e9 }),
    hasArrived: hidden(bool()),
  },
  { plugin },
);

/** Pixels. It has arrived when it is this near, and arrives anew only after it has been the second number away. */
const [NEAR, AWAY] = [0.05, 4];

export const seeking: Urge = {
  component: Seek,
  steer(world, row, steering) {
    const { target, speed, acceleration, within, weight, hasArrived } = world.storage(Seek).columns;
    const positions = world.storage(Position);
    const { entity, want, drift } = steering;
    const other = positions.rowOf(target[row]);
    steering.speed = speed[row];
    steering.acceleration = acceleration[row];
    steering.weight = weight[row];
    if (other < 0) {
      if (target[row] !== 0) world.emit(TargetLost, { entity, target: target[row] });
      target[row] = hasArrived[row] = 0;
      return steering.rest();
    }
    want.x = positions.columns.x[other] - steering.x;
    want.y = positions.columns.y[other] - steering.y;
    const distance = Math.sqrt(want.x * want.x + want.y * want.y);
    const left = Math.max(distance - within[row], 0);
    const scale = clocksOf(world).scaleOf(entity);
    want.x *= left && left / distance;
    want.y *= left && left / distance;
    worldVelocityOf(world, target[row], drift);
    drift.x /= scale;
    drift.y /= scale;
    const isThere = steering.arrive() || left < NEAR;
    if (isThere && !hasArrived[row]) world.emit(Arrived, { entity, target: target[row] });
    if (isThere || left > AWAY) hasArrived[row] = isThere ? 1 : 0;
  },
};
