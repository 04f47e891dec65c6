import { bool, cached, defineComponent, enumOf, f64, hidden, i32, u32 } from '@kinema/ecs-core';
import { driverFields } from '@kinema/movement-core';
import { checkPace, followFields } from './placing';

export const plugin = 'kinema/movement-bezier';

/** The values of `placing`: the kernel skips what a path does not need. */
export const AS_DRAWN = 0;
export const TRANSFORMED = 1;
export const RELATIVE = 2;

/** Moves an entity along a path. */
export const BezierPath = defineComponent(
  'BezierPath',
  {
    ...followFields,
    /** What happens at the end. `continue` flies on along the tangent. A relative `loop` goes on from where it ended. */
    end: enumOf(['stop', 'loop', 'pingPong', 'continue']),
    /** The share of the way's time that has passed, before easing. It falls again on the way back. */
    progress: f64(0, { min: 0, max: 1 }),
    ...driverFields(),
    returning: hidden(bool()),
    /** Progress a second, and the progress up to which the kernel may go before an event is due. */
    pace: hidden(f64()),
    limit: hidden(f64()),
    placing: hidden(u32()),
    xx: hidden(f64()),
    xy: hidden(f64()),
    yx: hidden(f64()),
    yy: hidden(f64()),
    originX: hidden(f64()),
    originY: hidden(f64()),
    /** Whether a relative path has been moved to where the entity stands. */
    anchored: hidden(bool()),
    /** Where its table starts in the kernel's buffer, and the byte at which some piece of that starts. */
    table: cached(i32(-1)),
    hint: cached(i32()),
    rate: cached(f64(1)),
    todo: cached(i32()),
  },
  {
    plugin,
    validate(values) {
      const fault = checkPace(values);
      return fault && `${fault.path} ${fault.message}`;
    },
  },
);
