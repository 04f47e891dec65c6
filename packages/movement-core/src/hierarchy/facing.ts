import { defineComponent, entity, enumOf, f32, f64, i32, scratch } from '@kinema/ecs-core';
import { referenceFields } from '../rows/references';
import { plugin } from '../plugin-name';

/** Which way an entity points in the world. Children with `rotate` turn with it. */
export const Facing = defineComponent(
  'Facing',
  {
    /** Radians: 0 is right, and positive is clockwise on screen. Kept from −π to π. */
    angle: f64(0, { angle: true }),
    /** Radians a second, while there is nothing to turn toward. */
    spin: f64(0, { angle: true, wraps: false }),
    /** What to turn toward. At rest, or with the target gone, the angle stays. */
    toward: enumOf(['nothing', 'velocity', 'target']),
    /** The entity to turn toward, with `toward: 'target'`. */
    target: entity(),
    /** The fastest that it turns toward that, in radians a second. By default, at once. */
    turnRate: f64(Infinity, { min: 0, angle: true }),
    /** A velocity and its direction. They stay true of each other, whichever entity has come to be in the row. */
    seenDx: scratch(f32(Infinity)),
    seenDy: scratch(f32()),
    heading: scratch(f64()),
    rate: scratch(f64(1)),
    positionRow: scratch(i32()),
    linkRow: scratch(i32()),
    ...referenceFields(),
  },
  { plugin },
);
