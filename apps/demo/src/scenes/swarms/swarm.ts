import { createWorld, type Backend, type Entity, type Plugin, type World } from '@kinema/ecs-core';

/** One kind of work, at any size. */
export interface Work {
  readonly about: string;
  readonly plugins: readonly Plugin[];
  /** The most entities that the page runs it with. */
  readonly most: number;
  /** Spawns some more, after the `before` that are there. The same numbers give the same entities. */
  spawn(world: World, before: number, count: number): Iterable<Entity>;
}

/** A world that does one kind of work, and can grow and shrink while it runs. */
export class Swarm {
  readonly world: World;
  private readonly entities: Entity[] = [];

  constructor(
    private readonly work: Work,
    backend: Backend | 'auto',
  ) {
    this.world = createWorld({ backend });
    for (const plugin of work.plugins) this.world.use(plugin);
  }

  get size(): number {
    return this.entities.length;
  }

  resize(count: number): void {
    const { world, size, entities } = this;
    if (count < size) world.destroyMany(entities.splice(count).reverse());
    if (count > size) for (const entity of this.work.spawn(world, size, count - size)) entities.push(entity);
  }
}
