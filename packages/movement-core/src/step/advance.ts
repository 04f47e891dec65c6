import { describeValue, KinemaError, type Entity, type World } from '@kinema/ecs-core';
import { ClockCache } from '../clocks/clocks';
import { drivingOf } from '../drivers/driving';
import { Frames } from '../hierarchy/frames';
import { Placement } from './placement';
import { runMotions } from '../tick/motions';
import { Phase } from '../tick/phase';

/**
 * Moves one entity on by `seconds`, through its clock and every motion that it has, while the rest of the world stands
 * still. Call it between steps, or in any stage but those from `base` to `offset`. With 0 seconds it only puts
 * the entity where its motions begin, such as on the start of its path.
 */
export function advanceEntity(world: World, entity: Entity, seconds: number): void {
  const frames = world.cache(Frames);
  const placement = world.cache(Placement);
  if (!world.isAlive(entity))
    throw new KinemaError('DEAD_ENTITY', `Cannot advance entity ${entity}: it is not alive.`);
  if (!Number.isFinite(seconds) || seconds < 0) {
    throw new KinemaError(
      'INVALID_VALUE',
      `advanceEntity takes 0 or more seconds (got ${describeValue(seconds)}).`,
    );
  }
  if (frames.holds !== 'world') {
    throw new KinemaError(
      'INSIDE_STEP',
      'advanceEntity cannot be called from Stage.base to Stage.offset. Use Stage.settle.',
    );
  }
  const dt = seconds && world.cache(ClockCache).catchUp(entity, seconds);
  if (dt === 0 && seconds > 0) return;
  if (dt > 0) runMotions(world, entity, Phase.control, dt);
  placement.lowerOne(entity);
  try {
    if (world.isAlive(entity) && !drivingOf(world)?.runOne(entity, dt)) {
      runMotions(world, entity, Phase.base, dt);
      runMotions(world, entity, Phase.modify, dt);
    }
    if (dt > 0) runMotions(world, entity, Phase.tweens, dt);
  } finally {
    placement.raiseOne(entity, dt);
  }
  if (dt === 0) return;
  runMotions(world, entity, Phase.terrain, dt);
  runMotions(world, entity, Phase.resolve, dt);
  runMotions(world, entity, Phase.settle, dt);
}
