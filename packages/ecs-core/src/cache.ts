import type { World } from './world';

/**
 * Working data that a plugin keeps for each world. It is not in snapshots and outlives a restore, so it must hold
 * nothing that cannot be worked out again from the world.
 */
export interface Cache<T> {
  readonly name: string;
  /** Makes a world's instance, at first need. */
  create(world: World): T;
}

/** Defines working data that `world.cache` makes once for each world. The name must be unique. */
export const defineCache = <T>(name: string, create: (world: World) => T): Cache<T> => ({ name, create });
