import { overlapping } from '@kinema/collision';
import type { Entity, World } from '@kinema/ecs-core';

/** Everything on a layer, on the screen or off it. */
export const allOn = (world: World, layer: 'enemy' | 'prize'): Entity[] =>
  overlapping(world, { x: 0, y: 0, radius: 1e6, layer });
