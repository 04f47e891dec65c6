import {
  bool,
  cached,
  defineComponent,
  entity,
  enumOf,
  f32,
  f64,
  hidden,
  i32,
  later,
  optional,
  scratch,
} from '@kinema/ecs-core';
import { referenceFields } from '../../rows/references';

export const plugin = 'kinema/bounds';

/** Keeps an entity's position within a rectangle, in pixels. A side that is left out is open. */
export const Bounds = defineComponent(
  'Bounds',
  {
    /** The least x, in pixels. */
    left: f32(-Infinity),
    /** The least y, in pixels. */
    top: f32(-Infinity),
    /** The greatest x, in pixels. */
    right: f32(Infinity),
    /** The greatest y, in pixels. */
    bottom: f32(Infinity),
    /** What happens outside. `destroy` spares an entity until it has been inside, so it can spawn off screen. */
    mode: enumOf(['destroy', 'wrap', 'bounce', 'clamp']),
    /** An entity, such as a camera, whose position the rectangle is measured from. If it dies, the rectangle stays. */
    relativeTo: entity(),
    /** For `destroy`: the seconds of its clock that an entity has to come inside. They count down. Left out, it is spared for ever. */
    enterWithin: later(optional(f64(0, { min: 0 }))),
    entered: hidden(bool()),
    /** Where `relativeTo` last was. */
    originX: hidden(f32()),
    originY: hidden(f32()),
    /** Until it has entered: where it last was, so that one which crosses in a single tick is not missed. */
    lastX: hidden(f32()),
    lastY: hidden(f32()),
    /** For a bounce: the velocity when the tick began, or infinity if that is not known. */
    startDx: cached(f32(Infinity)),
    startDy: cached(f32(Infinity)),
    positionRow: scratch(i32()),
    velocityRow: scratch(i32()),
    linkRow: scratch(i32()),
    ...referenceFields(),
  },
  {
    plugin,
    validate({ left, top, right, bottom, mode }) {
      if (left > right || top > bottom) return 'needs left ≤ right and top ≤ bottom';
      const halfOpen = (low: number, high: number): boolean => Number.isFinite(low) !== Number.isFinite(high);
      return mode === 'wrap' && (halfOpen(left, right) || halfOpen(top, bottom))
        ? 'needs both sides of an axis to wrap it'
        : undefined;
    },
  },
);
