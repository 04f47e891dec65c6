import { defineExtension, type Contribution, type Entity, type World } from '@kinema/ecs-core';

/** The one-entity form of a system that is neither a driver nor an offset. */
export interface Motion {
  /** The stage of that system. */
  readonly stage: number;
  /** Moves an entity on by `dt` seconds of its own clock. Does nothing if it lacks the motion's components. */
  advance(world: World, entity: Entity, dt: number): void;
}

export const Motions = defineExtension<Motion>('kinema/motions');

/** For a plugin's `provides`. It lets a shot fired inside a tick catch up, and a finished driver hand over. */
export const provideMotion = (motion: Motion): Contribution => Motions.provide(motion);

export function runMotions(world: World, entity: Entity, stage: number, dt: number): void {
  const motions = world.contributions(Motions);
  for (let i = 0; i < motions.length; i++) {
    if (motions[i].stage === stage && world.isAlive(entity)) motions[i].advance(world, entity, dt);
  }
}
