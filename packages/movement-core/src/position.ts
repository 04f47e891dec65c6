import { cached, defineComponent, f32 } from '@kinema/ecs-core';
import { core } from './stage';

/** A place or a displacement, in pixels. x grows right and y down. */
export interface Point {
  x: number;
  y: number;
}

/**
 * Where an entity is, in pixels: the final world position, except from `Stage.base` to `Stage.offset`. Setting it is
 * a teleport, and motions carry on from there.
 */
export const Position = defineComponent('Position', { x: f32(), y: f32(), rate: cached(f32(1)) }, core);

/** Pixels a second, by the entity's own clock and in its parent's frame. */
export const Velocity = defineComponent('Velocity', { dx: f32(), dy: f32() }, core);
