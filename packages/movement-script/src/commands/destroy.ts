import { defineTag, type Entity, type World } from '@kinema/ecs-core';
import { defineCommand } from '@kinema/movement-core';
import { plugin } from '../values';

/** Its script has asked for its end. That waits for `Stage.settle`, so that its last shots can still leave from it. */
export const Doomed = defineTag('Doomed', { plugin });

export const destroy = defineCommand({
  type: 'destroy',
  fields: {},
  takesTime: () => true,
  start({ world, body, coast }) {
    coast.x = coast.y = 0;
    world.add(body.entity, Doomed);
    return Infinity;
  },
});

export function destroyDoomed(world: World): void {
  if (world.storage(Doomed).size > 0) for (const entity of world.view(Doomed)) world.destroy(entity);
}

export function destroyIfDoomed(world: World, entity: Entity): void {
  if (world.has(entity, Doomed)) world.destroy(entity);
}
