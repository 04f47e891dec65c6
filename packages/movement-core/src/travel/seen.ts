import { defineExtension, type Contribution, type Entity, type World } from '@kinema/ecs-core';
import type { Point } from '../rows/position';

/** Adds to `out` the pixels and radians by which an entity is only seen to be displaced and turned. */
export type Seen = (world: World, entity: Entity, out: Point & { angle: number }) => void;

export const Seens = defineExtension<Seen>('kinema/seen');

/** For a plugin's `provides`: a displacement that loops and movers draw, and that the simulation knows nothing of. */
export const provideSeen = (seen: Seen): Contribution => Seens.provide(seen);
