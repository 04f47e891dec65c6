// What a tween or a spring can be asked to do, in code and in data alike.
import {
  bool,
  enumOf,
  f64,
  optional,
  required,
  type Fault,
  type Fields,
  type Values,
} from '@kinema/ecs-core';
import { easingNames, type Easing } from '@kinema/movement-core';

/** Some of a component's number fields. */
export type Numbers<F extends Fields> = {
  readonly [K in keyof Values<F> as number extends Values<F>[K] ? K : never]?: number;
};

/** What tweens and springs have in common. */
export interface TimingOptions<Given> {
  /** Seconds before it begins. Default 0. */
  delay?: number;
  /** The id of a tween. This one begins, after its `delay`, when the seconds that that one has left have passed on this one's clock. */
  after?: number;
  /** For a list of entities: the seconds from each one's beginning to the next one's. Default 0. */
  stagger?: number;
  /** Whether the values are amounts to change the fields by. Default false. */
  relative?: boolean;
  /** Values to jump to when it begins. By default it goes on from what the fields hold then. */
  from?: Given;
  /** Whether the fields are directions, which turn the short way round. By default, an `angle` field is, unless it is given a `from`. */
  shortest?: boolean;
  /** With `'world'` it plays on while its entity is frozen or slowed. Default `'entity'`. */
  clock?: 'entity' | 'world';
}

/** The options of `tween`. */
export interface TweenOptions<Given = Readonly<Record<string, number>>> extends TimingOptions<Given> {
  /** Seconds for one lap. */
  duration: number;
  /** Default `'linear'`. */
  ease?: Easing;
  /** How many more laps follow the first. With `Infinity` or -1 they never end. Default 0, or 1 for a yoyo. */
  repeat?: number;
  /** Whether every second lap runs backwards. Default false. */
  yoyo?: boolean;
}

/** The options of `spring` and `impulse`. */
export interface SpringOptions<Given = Readonly<Record<string, number>>> extends TimingOptions<Given> {
  /** Radians a second, as it would swing with no damping. Default 15. */
  frequency?: number;
  /** Below 1 it swings past its goal. 1, the default, is critical: the quickest way there without that. */
  damping?: number;
  /** In the field's own unit: it ends once it could not get further from its goal than this. Default: a hundred-thousandth of its swing. */
  tolerance?: number;
}

const timingFields = {
  delay: f64(0, { min: 0 }),
  relative: bool(),
  shortest: optional(bool()),
  clock: enumOf(['entity', 'world']),
};

export const tweenFields = {
  ...timingFields,
  duration: required(f64(0, { min: 0 })),
  ease: enumOf(easingNames),
  repeat: optional(f64(0, { min: -1 })),
  yoyo: bool(),
};

export const springFields = {
  ...timingFields,
  frequency: f64(15, { above: 0, max: 1e6 }),
  damping: f64(1, { min: 0, max: 1e6 }),
  tolerance: optional(f64(0, { above: 0 })),
};

export type TweenSettings = Values<typeof tweenFields>;
export type Settings = TweenSettings | Values<typeof springFields>;

export const repeatOf = ({ repeat, yoyo }: TweenSettings): number =>
  repeat === -1 ? Infinity : (repeat ?? (yoyo ? 1 : 0));

/** The seconds from its beginning to its end. Those of a spring are not known, and count as 0. */
export const lengthOf = (settings: Settings): number =>
  'duration' in settings ? settings.duration * (repeatOf(settings) + 1) : 0;

export function faultIn(settings: Settings): Fault | undefined {
  if (!('duration' in settings)) return undefined;
  if (!Number.isInteger(settings.repeat ?? 0))
    return { path: 'repeat', message: `must be a whole number (got ${settings.repeat})` };
  return settings.duration === 0 && settings.repeat === -1
    ? { path: 'duration', message: 'must be above 0 in a tween that repeats for ever' }
    : undefined;
}
