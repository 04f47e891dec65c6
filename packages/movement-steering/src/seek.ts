import { bool, defineComponent, entity, f32, f64, hidden, required } from '@kinema/ecs-core';
import { Arrived, clocksOf, parentOf, Position, type Urge, worldVelocityOf } from '@kinema/movement-core';
import { TargetLost } from './events';
import { plugin } from './plugin-name';

/** Pulls an entity to a target as a magnet does: from rest if need be, and braking so that it ends on the target. */
export const Seek = defineComponent(
  'kinema/Seek',
  {
    /** Until it first has one, the entity keeps its velocity. It becomes 0 when the target is gone, and the entity then stops. */
    target: entity(),
    /** Its greatest speed, in pixels a second. */
    speed: required(f64(0, { min: 0, max: 1e9 })),
    /** Pixels a second squared, for speeding up, turning and braking. */
    acceleration: f64(Infinity, { above: 0 }),
    /** Pixels short of the target at which it has arrived. */
    stopDistance: f64(0, { min: 0, max: 1e9 }),
    /** Its share beside the entity's other steering. */
    weight: f64(1, { min: 0, max: 1e9 }),
    hasArrived: hidden(bool()),
    /** Where its target was in the last tick. */
    lastX: hidden(f32(Infinity)),
    lastY: hidden(f32()),
  },
  { plugin },
);

/** Pixels. It has arrived when it is this near, and arrives anew only after it has been the second number away. */
const [NEAR, AWAY] = [0.05, 4];

export const seeking: Urge = {
  component: Seek,
  steer(world, row, steering) {
    const { target, speed, acceleration, stopDistance, weight, hasArrived } = world.storage(Seek).columns;
    const positions = world.storage(Position);
    const { entity, want, drift } = steering;
    const other = positions.rowOf(target[row]);
    steering.speed = speed[row];
    steering.acceleration = acceleration[row];
    steering.weight = weight[row];
    const { lastX, lastY } = world.storage(Seek).columns;
    if (target[row] === 0 && lastX[row] === Infinity) return;
    if (other < 0) {
      if (target[row] !== 0) world.emit(TargetLost, { entity, target: target[row] });
      target[row] = hasArrived[row] = 0;
      return steering.rest();
    }
    const { x, y } = positions.columns;
    const scale = clocksOf(world).scaleOf(entity);
    want.x = x[other] - steering.x;
    want.y = y[other] - steering.y;
    worldVelocityOf(world, target[row], drift);
    drift.x /= scale;
    drift.y /= scale;
    // A target that the game sets from place to place has just made its move.
    const byX = x[other] - lastX[row];
    const byY = y[other] - lastY[row];
    if (
      drift.x === 0 &&
      drift.y === 0 &&
      other >= positions.grouped &&
      Math.abs(byX) + Math.abs(byY) < speed[row] * steering.dt
    ) {
      drift.x = byX / steering.dt;
      drift.y = byY / steering.dt;
      want.x -= byX;
      want.y -= byY;
    }
    lastX[row] = x[other];
    lastY[row] = y[other];
    const parent = parentOf(world, entity);
    if (parent) {
      const carried = worldVelocityOf(world, parent);
      drift.x -= carried.x / scale;
      drift.y -= carried.y / scale;
    }
    const distance = Math.sqrt(want.x * want.x + want.y * want.y);
    const left = Math.max(distance - stopDistance[row], 0);
    want.x *= left && left / distance;
    want.y *= left && left / distance;
    const isThere = steering.arrive() || left < NEAR;
    if (isThere && !hasArrived[row]) world.emit(Arrived, { entity, target: target[row] });
    if (isThere || left > AWAY) hasArrived[row] = isThere ? 1 : 0;
  },
};
