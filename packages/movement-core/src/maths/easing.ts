import { KinemaError, suggest } from '@kinema/ecs-core';
import { exp } from './exp';
import { cos, sin, TAU } from './trig';

/** Every easing, by the names in common use. A column stores the index, so new ones go at the end. */
// prettier-ignore
export const easingNames = [
  'linear',
  'easeInQuad', 'easeOutQuad', 'easeInOutQuad',
  'easeInCubic', 'easeOutCubic', 'easeInOutCubic',
  'easeInQuart', 'easeOutQuart', 'easeInOutQuart',
  'easeInQuint', 'easeOutQuint', 'easeInOutQuint',
  'easeInSine', 'easeOutSine', 'easeInOutSine',
  'easeInExpo', 'easeOutExpo', 'easeInOutExpo',
  'easeInCirc', 'easeOutCirc', 'easeInOutCirc',
  'easeInBack', 'easeOutBack', 'easeInOutBack',
  'easeInElastic', 'easeOutElastic', 'easeInOutElastic',
  'easeInBounce', 'easeOutBounce', 'easeInOutBounce',
] as const;

/** The name of an easing. */
export type Easing = (typeof easingNames)[number];

/** A fall and three rebounds, each half as long as the one before. */
function bounceIn(t: number): number {
  const x = 2.75 * (1 - t);
  const middle = x < 1 ? 0 : x < 2 ? 1.5 : x < 2.5 ? 2.25 : 2.625;
  const half = x < 1 ? 1 : x < 2 ? 0.5 : x < 2.5 ? 0.25 : 0.125;
  return half * half - (x - middle) * (x - middle);
}

/** The "in" form of each family. By convention, back and elastic take other constants as half of an "in-out". */
function easeIn(family: number, t: number, asHalf: boolean): number {
  switch (family) {
    case 0:
      return t * t;
    case 1:
      return t * t * t;
    case 2:
      return t * t * t * t;
    case 3:
      return t * t * t * t * t;
    case 4:
      return 1 - cos((t * TAU) / 4);
    case 5:
      return exp(10 * Math.LN2 * (t - 1));
    case 6:
      return 1 - Math.sqrt(1 - t * t);
    case 7:
      return t * t * (t + (asHalf ? 1.70158 * 1.525 : 1.70158) * (t - 1));
    case 8:
      return exp(10 * Math.LN2 * (t - 1)) * sin(TAU * (0.25 + (t - 1) / (asHalf ? 0.45 : 0.3)));
    default:
      return bounceIn(t);
  }
}

let indexes: Map<string, number> | undefined;

function indexOf(easing: Easing | number): number {
  if (typeof easing === 'number') return easing;
  return (indexes ??= new Map(easingNames.map((name, index) => [name, index]))).get(easing) ?? -1;
}

/**
 * How far an easing has come at `t`, from exactly 0 at 0 to exactly 1 at 1. Back and elastic overshoot on the way.
 * The easing is a name, or its index in `easingNames`.
 */
export function ease(easing: Easing | number, t: number): number {
  const index = indexOf(easing) - 1;
  if (!(index >= -1 && index < easingNames.length - 1))
    throw new KinemaError(
      'INVALID_VALUE',
      `There is no easing "${easing}". ${suggest(String(easing), easingNames)}`,
    );
  if (t <= 0 || t >= 1 || index < 0) return Math.min(Math.max(t, 0), 1);
  const family = Math.floor(index / 3);
  if (index % 3 === 0) return easeIn(family, t, false);
  if (index % 3 === 1) return 1 - easeIn(family, 1 - t, false);
  return t < 0.5 ? easeIn(family, 2 * t, true) / 2 : 1 - easeIn(family, 2 - 2 * t, true) / 2;
}

/** The slope of an easing at `t`. It is finite even where the curve is upright, as at the end of `easeInCirc`. */
export function easeSlope(easing: Easing | number, t: number): number {
  const index = indexOf(easing);
  if (index === 0) return 1;
  if (index > 0) easing = index;
  // Expo and elastic jump by a thousandth at their very ends, so the difference stays clear of those.
  const middle = Math.min(Math.max(t, 2e-6), 1 - 2e-6);
  return (ease(easing, middle + 1e-6) - ease(easing, middle - 1e-6)) / 2e-6;
}
