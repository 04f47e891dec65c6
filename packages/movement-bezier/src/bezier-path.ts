import {
  asset,
  bool,
  cached,
  defineComponent,
  enumOf,
  f32,
  f64,
  hidden,
  i32,
  optional,
  scratch,
  u32,
  type Fault,
  type Values,
} from '@kinema/ecs-core';
import { driverFields, easingNames } from '@kinema/movement-core';
import { pathKind } from './path';
import { plugin } from './plugin-name';

/** The values of `placing`: the kernel skips what a path does not need. */
export const AS_DRAWN = 0;
export const TRANSFORMED = 1;
export const RELATIVE = 2;

/** How to follow a path and where to lay it: what `BezierPath` and the `followPath` command have in common. */
export const followFields = {
  /** The path to follow. */
  path: asset(pathKind),
  /** Seconds from one end to the other. Give this or `speed`. */
  duration: optional(f64(0, { min: 0 })),
  /** Pixels a second; the mean, where there is easing. */
  speed: optional(f64(0, { min: 0 })),
  /** How the distance grows with time. */
  ease: enumOf(easingNames),
  /** False moves the curve's raw parameter `t` evenly, instead of the distance. */
  constantSpeed: bool(true),
  /** Moves the path so that it starts where the entity stands. */
  relative: bool(false),
  /** Flips left and right. Mirroring comes first, then `scale`, then `rotation`. */
  mirrorX: bool(false),
  /** Flips up and down. */
  mirrorY: bool(false),
  /** The factor by which the path is enlarged. */
  scale: f32(1),
  /** Radians by which the path is turned. */
  rotation: f64(0, { angle: true }),
  /** The x, in pixels, of the point that those leave in place; by default, the path's first. */
  pivotX: optional(f32()),
  /** The y of that point, in pixels. */
  pivotY: optional(f32()),
  /** Pixels by which an absolute path is then shifted to the right. */
  offsetX: f32(),
  /** Pixels by which an absolute path is then shifted down. */
  offsetY: f32(),
} as const;

export type Following = Values<typeof followFields>;

export function checkPace({ speed, duration }: Pick<Following, 'speed' | 'duration'>): Fault | undefined {
  if (speed === undefined && duration === undefined)
    return { path: 'speed', message: 'is required, or else a duration' };
  if (speed !== undefined && duration !== undefined)
    return { path: 'duration', message: 'cannot be given with a speed. Leave one undefined' };
  return undefined;
}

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
    rate: scratch(f64(1)),
    todo: scratch(i32()),
  },
  {
    plugin,
    validate(values) {
      const fault = checkPace(values);
      return fault && `${fault.path} ${fault.message}`;
    },
  },
);
