import { defineExtension, type Contribution, type Entity, type World } from '@kinema/ecs-core';

/** Pixels. An entity that ends this much further off than its motions and pushes can explain has been teleported. */
export const LONGEST_PUSH = 32;

/** The most pixels that a motion can have moved an entity in its last `seconds`, beyond what `Velocity` shows. */
export type Reach = (world: World, entity: Entity, seconds: number) => number;

export const Reaches = defineExtension<Reach>('kinema/reaches');

/**
 * For a plugin's `provides`: tells how far a motion can move an entity whose `Velocity` does not show it, so that a long
 * move is not taken for a teleport. A motion that reports all its jumps with `noteJump` can answer `Infinity`.
 */
export const provideReach = (reach: Reach): Contribution => Reaches.provide(reach);

/** The sum of what the plugins answer for an entity. */
export const reachOf = (world: World, entity: Entity, seconds: number): number =>
  world.contributions(Reaches).reduce((sum, reach) => sum + reach(world, entity, seconds), 0);
