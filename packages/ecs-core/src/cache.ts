import { nextKey } from './keys';
import type { World } from './world';

/**
 * Working data that a plugin keeps for each world. It is not in snapshots and outlives a restore, so it must hold
 * nothing that cannot be worked out again from the world.
 */
export interface Cache<T> {
  readonly name: string;
  /** Makes a world's instance, at first need. */
  create(world: World): T;
  /** @internal */
  readonly key?: number;
}

/** Defines working data that `world.cache` makes once for each world. The name must be unique. */
export const defineCache = <T>(name: string, create: (world: World) => T): Cache<T> => ({
  name,
  create,
  key: nextKey('cache'),
});

const RECENT = 64;

/** A world's instances of caches, by name. */
export class Caches {
  private readonly named = new Map<string, unknown>();
  /** In front of that map, by key: most systems begin with this look-up. */
  private readonly recentCaches = new Array<unknown>(RECENT).fill(this);
  private readonly recentValues = new Array<unknown>(RECENT).fill(this);

  constructor(private readonly world: World) {}

  get<T>(cache: Cache<T>): T {
    const at = (cache.key ?? 0) & (RECENT - 1);
    return (this.recentCaches[at] === cache ? this.recentValues[at] : this.find(cache, at)) as T;
  }

  private find(cache: Cache<unknown>, at: number): unknown {
    const value = this.named.get(cache.name) ?? cache.create(this.world);
    this.named.set(cache.name, value);
    this.recentCaches[at] = cache;
    return (this.recentValues[at] = value);
  }
}
