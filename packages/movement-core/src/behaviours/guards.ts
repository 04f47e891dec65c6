import {
  type ComponentType,
  type Contribution,
  defineExtension,
  type Entity,
  type Fields,
  type Values,
  type World,
} from '@kinema/ecs-core';

/** A named condition on an entity, for state machines. */
export interface Guard {
  readonly name: string;
  /** What a machine can give it as `params`. */
  readonly fields?: Fields;
  /** A component whose progress it tells of. When a state is about to give that anew, the state's `always` waits for the next tick. */
  readonly about?: ComponentType;
  /** It must read only the world, and change nothing. */
  test(world: World, entity: Entity, params?: Record<string, unknown>): boolean;
}

/** The guards that plugins register. */
export const Guards = defineExtension<Guard>('kinema/guards');

/** For a plugin's `provides`: a guard that machines can name. With `fields`, it takes values: `{ "type": "near", "params": { … } }`. */
export const provideGuard = <const F extends Fields = Record<never, never>>(
  name: string,
  test: (world: World, entity: Entity, params: Values<F>) => boolean,
  fields?: F,
): Contribution => Guards.provide({ name, test: test as Guard['test'], fields });
