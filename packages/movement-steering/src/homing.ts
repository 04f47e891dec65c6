import { defineComponent, entity, f64, type Entity, type World } from '@kinema/ecs-core';
import {
  atan2,
  clocksOf,
  cos,
  Position,
  sin,
  TIME_EPSILON,
  toFrameOf,
  Velocity,
  type Point,
  scratchPoint,
} from '@kinema/movement-core';
import { plugin, TargetLost } from './events';

/** Turns `Velocity` toward a target, the short way round, and keeps its speed. */
export const Homing = defineComponent(
  'Homing',
  {
    /** It becomes 0 when the target is gone, and can be set again. */
    target: entity(),
    /** Radians a second. */
    turnRate: f64(Math.PI, { min: 0, angle: true }),
    /** Seconds of straight flight before it is armed. It counts down. */
    delay: f64(0, { min: 0 }),
    /** Seconds that it then homes for. It counts down, and the component is removed at 0. */
    duration: f64(Infinity, { min: 0 }),
  },
  { plugin },
);

const here: Point = scratchPoint();
const there: Point = scratchPoint();

/** Steers some rows. `given` is their seconds, or -1 for this step's. */
function steer(world: World, from: number, to: number, given = -1): void {
  const [homers, positions, clocks] = [world.storage(Homing), world.storage(Position), clocksOf(world)];
  const { target, turnRate, delay, duration } = homers.columns;
  const { x, y } = positions.columns;
  const { dx, dy } = world.storage(Velocity).columns;
  const expired: Entity[] = [];
  for (let i = from; i < to; i++) {
    const dt = given >= 0 ? +given : clocks.deltaAt(homers, i);
    if (dt === 0) continue;
    const subject = homers.entityAt(i);
    const armed = Math.min(dt - delay[i] > TIME_EPSILON ? dt - delay[i] : 0, duration[i]);
    delay[i] = Math.max(delay[i] - dt, 0);
    if ((duration[i] -= armed) <= TIME_EPSILON) expired.push(subject);
    const row = positions.rowOfSlot(homers.slots[i]);
    const other = positions.rowOf(target[i]);
    if (other < 0 && target[i] !== 0) {
      world.emit(TargetLost, { entity: subject, target: target[i] });
      target[i] = 0;
    }
    if (armed === 0 || other < 0 || row < 0 || row >= positions.grouped) continue;

    here.x = x[row];
    here.y = y[row];
    there.x = x[other];
    there.y = y[other];
    const towardX = toFrameOf(world, subject, there, there).x - toFrameOf(world, subject, here, here).x;
    const towardY = there.y - here.y;
    const miss = atan2(dx[row] * towardY - dy[row] * towardX, dx[row] * towardX + dy[row] * towardY);
    const angle = Math.min(Math.max(miss, -turnRate[i] * armed), turnRate[i] * armed);
    const c = cos(angle);
    const s = sin(angle);
    const along = dx[row];
    dx[row] = along * c - dy[row] * s;
    dy[row] = along * s + dy[row] * c;
  }
  for (const subject of expired) if (world.isAlive(subject)) world.remove(subject, Homing);
}

export function steerAll(world: World): void {
  const { size } = world.storage(Homing);
  if (size > 0) steer(world, 0, size);
}

export function steerOne(world: World, subject: Entity, dt: number): void {
  const row = world.storage(Homing).rowOf(subject);
  if (row >= 0) steer(world, row, row + 1, dt);
}
