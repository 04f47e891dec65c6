// Which entities belong to a zone or a group. Hooks keep these up to date, so that no step reads every patrol.
import { defineCache, type Entity, type World } from '@kinema/ecs-core';

class Index<Key> {
  private readonly sets = new Map<Key, Set<Entity>>();

  add(key: Key, entity: Entity): void {
    if (!this.sets.get(key)?.add(entity)) this.sets.set(key, new Set([entity]));
  }

  delete(key: Key, entity: Entity): void {
    if (this.sets.get(key)?.delete(entity) && this.sets.get(key)!.size === 0) this.sets.delete(key);
  }

  /** In the order in which they were added. */
  get(key: Key): Iterable<Entity> {
    return this.sets.get(key) ?? [];
  }

  clear(): void {
    this.sets.clear();
  }
}

const Indexes = defineCache('kinema/patrol-indexes', () => ({
  zones: new Index<string | undefined>(),
  groups: new Index<Entity>(),
}));

export const zoneIndex = (world: World): Index<string | undefined> => world.cache(Indexes).zones;
export const groupIndex = (world: World): Index<Entity> => world.cache(Indexes).groups;
