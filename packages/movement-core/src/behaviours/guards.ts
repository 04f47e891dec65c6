import { defineExtension, type Contribution, type Entity, type World } from '@kinema/ecs-core';

/** A named condition on an entity, for state machines. */
export interface Guard {
  readonly name: string;
  /** It must read only the world, and change nothing. */
  test(world: World, entity: Entity): boolean;
}

/** The guards that plugins register. */
export const Guards = defineExtension<Guard>('kinema/guards');

/** For a plugin's `provides`: a guard that machines can name. */
export const provideGuard = (name: string, test: Guard['test']): Contribution =>
  Guards.provide({ name, test });
