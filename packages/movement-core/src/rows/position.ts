import { defineComponent, f32, scratch, type Columns } from '@kinema/ecs-core';
import { plugin } from '../plugin-name';

/** A place or a displacement, in pixels. x grows right and y down. */
export interface Point {
  x: number;
  y: number;
}

/**
 * Where an entity is, in pixels: the final world position, except from `Stage.base` to `Stage.offset`. Setting it is
 * a teleport, and motions carry on from there.
 */
export const Position = defineComponent(
  'Position',
  {
    /** Pixels, growing to the right. */
    x: f32(),
    /** Pixels, growing downward. */
    y: f32(),
    /** @public A column for `Clocks.fillRates`. */
    rate: scratch(f32(1)),
  },
  { plugin },
);

/** Pixels a second, by the entity's own clock and in its parent's frame. */
export const Velocity = defineComponent(
  'Velocity',
  {
    /** Pixels a second, to the right. */
    dx: f32(),
    /** Pixels a second, downward. */
    dy: f32(),
  },
  { plugin },
);

export type PositionColumns = Columns<typeof Position.fields>;
export type VelocityColumns = Columns<typeof Velocity.fields>;
