import {
  clocksOf,
  Position,
  toFrameOf,
  worldPositionOf,
  worldVelocityOf,
  type CommandRun,
  type Point,
} from '@kinema/movement-core';

/** Where the script's target is at this moment of the tick, in the entity's frame, or `undefined` if it is gone. */
export function targetOf({ world, body, target }: CommandRun): Point | undefined {
  if (!world.has(target, Position)) return undefined;
  // Linear movement has already taken the target to the end of the tick.
  const early = body.dt / clocksOf(world).scaleOf(body.entity);
  const [at, velocity] = [worldPositionOf(world, target), worldVelocityOf(world, target)];
  return toFrameOf(world, body.entity, { x: at.x - velocity.x * early, y: at.y - velocity.y * early });
}
