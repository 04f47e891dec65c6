import { defineExtension, type Entity, type World } from '@kinema/ecs-core';
import type { Point } from '../rows/position';

/** How one plugin takes the walkers of another round walls. Points are in the entity's frame. */
export interface Ways {
  /** The corners after the first point, with as near to the second as there is room. None is straight there, and `undefined` is no way as yet. */
  find(world: World, entity: Entity, from: Point, to: Point): readonly Point[] | undefined;
  /** Whether the straight line between two points is open. */
  isOpen(world: World, entity: Entity, from: Point, to: Point): boolean;
  /** A whole number that changes when the walls do, and follows from the world's state alone. */
  stampOf(world: World): number;
}

/** The `Ways` that patrols take. */
export const PatrolWays = defineExtension<Ways>('kinema/patrol-ways');
