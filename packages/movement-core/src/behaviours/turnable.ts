import {
  defineExtension,
  type Component,
  type Contribution,
  type Entity,
  type Fields,
  type World,
} from '@kinema/ecs-core';

interface Turnable {
  component: Component;
  field: string;
  unset: number | undefined;
}

const Turnables = defineExtension<Turnable>('kinema/turnables');

/**
 * For a plugin's `provides`: names the field, in radians, that turns a motion, so that a gun can turn it with each shot.
 * `unset` is the angle that the field means when it is left out. Without that, such a motion is left as it is.
 */
export const provideTurning = <F extends Fields>(
  component: Component<F>,
  field: keyof F & string,
  unset?: number,
): Contribution => Turnables.provide({ component: component as unknown as Component, field, unset });

/** Turns those of an entity's motions that can be turned, by radians. */
export function turnMotions(world: World, entity: Entity, angle: number): void {
  for (const { component, field, unset } of world.contributions(Turnables)) {
    if (!world.has(entity, component)) continue;
    const now = (world.get(entity, component) as Record<string, number | undefined>)[field] ?? unset;
    if (now !== undefined) world.set(entity, component, { [field]: now + angle });
  }
}
