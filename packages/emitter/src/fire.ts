import {
  clocksOf,
  defineCommand,
  fromFrameOf,
  parentOf,
  worldOffsetOf,
  worldVelocityOf,
} from '@kinema/movement-core';
import { orderVolley, type Order } from './launch';
import { poseOf } from './muzzle';
import { Queued } from './queue';
import { checkVolley, volleyFields } from './volley';

/** The script command that fires one volley, at the script's target. */
export const fire = defineCommand({
  type: 'fire',
  fields: volleyFields,
  validate: checkVolley,
  start({ world, body, coast, target }, volley) {
    const { entity: emitter, x, y } = body;
    const early = body.dt / clocksOf(world).scaleOf(emitter);
    const [dx, dy] = [coast.x, coast.y];
    // The script knows exactly where the entity is in its frame. Where that frame is, and its offsets, come later.
    const plan = (): Order => {
      const [at, offset, carried] = [
        fromFrameOf(world, emitter, { x, y }),
        worldOffsetOf(world, emitter),
        worldVelocityOf(world, parentOf(world, emitter)),
      ];
      const pose = {
        ...poseOf(world, emitter),
        x: at.x + offset.x - carried.x * early,
        y: at.y + offset.y - carried.y * early,
      };
      return orderVolley(world, emitter, volley, target, dx || dy ? { ...pose, dx, dy } : pose, early);
    };
    world.cache(Queued).requests.push({ emitter, plan });
    return 0;
  },
});
