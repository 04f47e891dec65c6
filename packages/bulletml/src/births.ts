import { KinemaError, type ComponentValue, type World } from '@kinema/ecs-core';
import {
  advanceEntity,
  Frozen,
  MotionStopped,
  Position,
  TIME_EPSILON,
  TimeScale,
  Velocity,
} from '@kinema/movement-core';
import { BulletMLBullet, BulletMLLabel, MovingBody, Serials } from './components';
import { FRAME_RATE, Framing, velocityOf, type Birth } from './frames';
import { addTask } from './task';

function spawn(world: World, { x, y, bullet, direction, speed, params, early, from }: Birth): void {
  const prefab = (bullet.label !== undefined && from.pattern.prefabs.get(bullet.label)) || from.prefab;
  // A newborn rests until the next frame. One with no actions needs a body only if that is after this tick.
  const flown = early - 1 / FRAME_RATE;
  let plain = bullet.roots.commands.length === 0 && flown > -TIME_EPSILON;
  const velocity = { dx: 0, dy: 0 };
  if (plain) velocityOf(velocity, direction, speed, 0, 0, from.rotation, from.scale);
  const values: ComponentValue[] = [Position({ x, y }), Velocity(velocity), BulletMLBullet];
  if (bullet.label !== undefined) values.push(BulletMLLabel({ label: bullet.label }));
  if (!plain) values.push(MovingBody());
  const entity = prefab ? world.spawn(prefab, ...values) : world.spawn(...values);
  if (plain && (world.has(entity, Frozen) || world.has(entity, TimeScale))) {
    // Its rest runs on its own clock.
    plain = false;
    world.add(entity, Velocity(), MovingBody());
  }
  const bodies = world.storage(MovingBody);
  const row = bodies.rowOf(entity);
  if (row >= 0) {
    const { columns } = bodies;
    const fields = {
      ...from,
      direction,
      speed,
      exactX: x,
      exactY: y,
      until: 1 / FRAME_RATE,
      serial: ++world.resource(Serials).last,
    };
    for (const name in fields)
      (columns[name as keyof typeof fields] as unknown[])[row] = fields[name as keyof typeof fields];
    if (bullet.roots.commands.length > 0) addTask(columns.tasks[row], bullet.roots, params, 0);
  }
  const seconds = plain ? flown : early;
  if (seconds > TIME_EPSILON && world.isAlive(entity)) advanceEntity(world, entity, seconds);
}

/** Spawns the bullets that were fired, and those that they fire as they catch up. */
export function deliverBirths(world: World): void {
  const framer = world.cache(Framing);
  if (framer.delivering || framer.births.length === 0) return;
  framer.delivering = true;
  let reported = false;
  try {
    for (const birth of framer.births) {
      try {
        spawn(world, birth);
      } catch (error) {
        if (!(error instanceof KinemaError)) throw error;
        const code = error.code === 'LIMIT_EXCEEDED' ? error.code : 'INVALID_VALUE';
        if (!reported)
          world.emit(MotionStopped, {
            entity: birth.firer,
            code,
            message: `A bullet could not be spawned. ${error.message}`,
          });
        reported = true;
      }
    }
  } finally {
    framer.delivering = false;
    framer.births.length = 0;
  }
}
