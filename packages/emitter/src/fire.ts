import {
  clocksOf,
  defineCommand,
  fromFrameOf,
  parentOf,
  seedFrom,
  TIME_EPSILON,
  timeToLive,
  worldOffsetOf,
  worldVelocityOf,
  wrapAngle,
  type CommandOf,
} from '@kinema/movement-core';
import { orderVolley, type Order } from './launch';
import { poseOf } from './muzzle';
import { Queued } from './queue';
import { checkVolley, volleyFields } from './components';

/** The script command that fires one volley, at the script's target. */
export const fire = defineCommand({
  type: 'fire',
  fields: volleyFields,
  validate: checkVolley,
  start({ world, body, coast, target, random }, volley) {
    const queue = world.cache(Queued);
    const { entity: emitter, x, y } = body;
    const [elapsed, rest] = [body.span - body.dt, body.dt + queue.ahead];
    const early = rest / (clocksOf(world).scaleOf(emitter) || 1);
    const seed = seedFrom(random);
    const [dx, dy] = [coast.x, coast.y];
    // The script knows exactly where the entity is in its frame. Its offsets and facing are known for the start of
    // the tick, and must wait for the end to be known in between.
    const [offsetBefore, angleBefore] = [worldOffsetOf(world, emitter), poseOf(world, emitter).angle];
    const plan = (): Order | undefined => {
      if (elapsed > timeToLive(world, emitter) + TIME_EPSILON) return undefined;
      const share = elapsed && elapsed / (elapsed + rest);
      const [at, offset, end] = [
        fromFrameOf(world, emitter, { x, y }),
        worldOffsetOf(world, emitter),
        poseOf(world, emitter),
      ];
      const carried = worldVelocityOf(world, parentOf(world, emitter));
      const pose = {
        ...(dx || dy ? { dx, dy } : end),
        x: at.x + offsetBefore.x + (offset.x - offsetBefore.x) * share - carried.x * early,
        y: at.y + offsetBefore.y + (offset.y - offsetBefore.y) * share - carried.y * early,
        angle: angleBefore + wrapAngle(end.angle - angleBefore) * share,
      };
      return orderVolley(world, emitter, volley, target, pose, early, seed);
    };
    queue.requests.push({ emitter, plan });
    return 0;
  },
});

/** The data of `fire`, for `TypedScript`. */
export type FireCommand = CommandOf<typeof fire>;
