import { defineComponent, entity, f32, f64, hidden, u32, type Field } from '@kinema/ecs-core';
import { plugin } from '../plugin-name';

/** The bits of `moved`: since it was last seen, a target has been teleported, or pushed. */
export const [TELEPORTED, PUSHED] = [1, 2];

export type SightingFields = Record<'lastX' | 'lastY', Field<number, Float32Array, 'hidden'>> & {
  moved: Field<number, Uint32Array, 'hidden'>;
};

/** Where a target was when the last tick ended, or infinity if it has not been seen. */
const sighting = (): SightingFields => ({
  lastX: hidden(f32(Infinity)),
  lastY: hidden(f32()),
  moved: hidden(u32()),
});

/** Trails after a target, as a camera does. Its `Position` is the middle of the view. */
export const Follow = defineComponent(
  'kinema/Follow',
  {
    /** The entity to follow, beside any that have a `Focus` for this one. With none left, it stays where it is. */
    target: entity(),
    /** Seconds in which it closes half of the gap. With 0 there is none. */
    halfLife: f64(0.1, { min: 0 }),
    /** Pixels to the right of the target that it makes for. */
    offsetX: f32(),
    /** Pixels below the target that it makes for. */
    offsetY: f32(),
    /** Pixels: the width of the dead zone, a box about its middle in which the target moves freely. */
    deadWidth: f32(0, { min: 0 }),
    /** Pixels: the height of that. */
    deadHeight: f32(0, { min: 0 }),
    /** It makes for where the target's present speed would take it across in this many seconds. */
    lookAheadX: f32(0, { min: 0 }),
    /** Likewise up and down. */
    lookAheadY: f32(0, { min: 0 }),
    /** Pixels: the width of the view, all of which is kept within the limits. A room that is narrower is centred. */
    width: f32(0, { min: 0 }),
    /** Pixels: the height of the view. */
    height: f32(0, { min: 0 }),
    /** The least x in view, in pixels. */
    left: f32(-Infinity),
    /** The least y in view, in pixels. */
    top: f32(-Infinity),
    /** The greatest x in view, in pixels. */
    right: f32(Infinity),
    /** The greatest y in view, in pixels. */
    bottom: f32(Infinity),
    /** Where it last put itself, in 64 bits, or infinity before its first tick. */
    atX: hidden(f64(Infinity)),
    atY: hidden(f64()),
    /** The target that was seen. */
    seen: hidden(entity()),
    ...sighting(),
  },
  {
    plugin,
    validate: ({ left, top, right, bottom }) =>
      left > right || top > bottom ? 'needs left ≤ right and top ≤ bottom' : undefined,
  },
);

/** Makes an entity a further target of a `Follow`, which makes for the mean of its targets by their weights. */
export const Focus = defineComponent(
  'kinema/Focus',
  {
    /** The entity that has the `Follow`. */
    follower: entity(),
    /** Its pull on that. The follower's own `target` has a weight of 1. */
    weight: f32(1, { min: 0 }),
    ...sighting(),
  },
  { plugin },
);
