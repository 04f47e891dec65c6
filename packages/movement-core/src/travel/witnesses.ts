import { defineExtension, type Contribution, type Entity, type World } from '@kinema/ecs-core';

/** Says whether a plugin will look at an entity's travel in this tick. */
export type Witness = (world: World, entity: Entity) => boolean;

const Witnesses = defineExtension<Witness>('kinema/witnesses');

/** For a plugin's `provides`: keeps a motion from destroying an entity before `Stage.settle`. */
export const provideWitness = (witness: Witness): Contribution => Witnesses.provide(witness);

/** Whether a motion that is about to destroy an entity should stop it instead, and give it a `Lifetime` that ends in this tick. */
export const isWitnessed = (world: World, entity: Entity): boolean =>
  world.contributions(Witnesses).some((witness) => witness(world, entity));
