import type { World } from './world';

/**
 * Working data that a plugin keeps for each world. It is not in snapshots and outlives a restore, so it must hold
 * nothing that cannot be worked out again from the world.
 */
export interface Cache<T> {
  readonly name: string;
  create(world: World): T;
}

export const defineCache = <T>(name: string, create: (world: World) => T): Cache<T> => ({ name, create });
