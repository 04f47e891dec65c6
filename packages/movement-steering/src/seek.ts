import {
  bool,
  defineCache,
  defineComponent,
  type Entity,
  entity,
  f32,
  f64,
  hidden,
  required,
  type World,
} from '@kinema/ecs-core';
import {
  Arrived,
  clocksOf,
  Parent,
  parentOf,
  type Point,
  Position,
  type Urge,
  worldVelocityOf,
} from '@kinema/movement-core';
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
    /** Its target in the last tick, and where that was. */
    sought: hidden(entity()),
    lastX: hidden(f32()),
    lastY: hidden(f32()),
  },
  { plugin },
);

/** Pixels. It has arrived when it is this near, and arrives anew only after it has been the second number away. */
const [NEAR, AWAY] = [0.05, 4];
/** A power of two. */
const KEPT = 128;

/** What each seeker's turn looks at, and the velocities of the targets that it has lately met, by their rows in `Position`. */
class WorldSeeking {
  readonly own;
  readonly positions;
  readonly links;
  readonly clocks;
  private readonly rows = new Int32Array(KEPT);
  private readonly drifts = new Float64Array(2 * KEPT);

  constructor(private readonly world: World) {
    this.own = world.storage(Seek).columns;
    this.positions = world.storage(Position);
    this.links = world.storage(Parent);
    this.clocks = clocksOf(world);
  }

  /** No velocity changes while the urges are asked, so what is kept holds until the next `forget`. */
  forget(): void {
    this.rows.fill(-1);
  }

  findDrift(target: Entity, row: number, out: Point): void {
    const { rows, drifts } = this;
    const at = row & (KEPT - 1);
    if (rows[at] !== row) {
      worldVelocityOf(this.world, target, out);
      rows[at] = row;
      drifts[2 * at] = out.x;
      drifts[2 * at + 1] = out.y;
    }
    out.x = drifts[2 * at];
    out.y = drifts[2 * at + 1];
  }
}

const Seeking = defineCache('kinema/seeking', (world) => new WorldSeeking(world));

export const seeking: Urge = {
  component: Seek,
  prepare: (world) => world.cache(Seeking).forget(),
  steer(world, row, steering) {
    const seeking = world.cache(Seeking);
    const { own, positions, links, clocks } = seeking;
    const { target, speed, acceleration, stopDistance, weight, hasArrived, sought, lastX, lastY } = own;
    const { entity, want, drift } = steering;
    const other = positions.rowOf(target[row]);
    steering.speed = speed[row];
    steering.acceleration = acceleration[row];
    steering.weight = weight[row];
    if (target[row] === 0 && sought[row] === 0) return;
    if (other < 0) {
      if (target[row] !== 0) world.emit(TargetLost, { entity, target: target[row] });
      sought[row] ||= target[row];
      target[row] = hasArrived[row] = 0;
      return steering.rest();
    }
    const { x, y } = positions.columns;
    const isSame = sought[row] === target[row];
    if (!isSame) hasArrived[row] = 0;
    sought[row] = target[row];
    const scale = clocks.scaleOf(entity);
    want.x = x[other] - steering.x;
    want.y = y[other] - steering.y;
    seeking.findDrift(target[row], other, drift);
    drift.x /= scale;
    drift.y /= scale;
    // A target that the game sets from place to place has just made its move.
    const byX = x[other] - lastX[row];
    const byY = y[other] - lastY[row];
    if (
      isSame &&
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
    const parent = links.size > 0 && parentOf(world, entity);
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
