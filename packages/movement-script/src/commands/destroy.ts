import { defineCommand, Lifetime } from '@kinema/movement-core';

/** Ends the entity's life at this moment of the tick. It goes in `Stage.settle`, so its last shots can still leave it. */
export const destroy = defineCommand({
  type: 'destroy',
  fields: {},
  takesTime: () => true,
  start({ world, body, coast }) {
    const duration = Math.min(
      Math.max(body.span - body.dt, 0),
      world.get(body.entity, Lifetime)?.duration ?? Infinity,
    );
    coast.x = coast.y = 0;
    world.add(body.entity, Lifetime({ duration }));
    return Infinity;
  },
});
