// A track is what moves one field of one entity. Each field that is tweened gets a hidden component of its own for its tracks, so they
// are in snapshots and go with their entities as any other does.
import {
  cached,
  defineComponent,
  defineEvent,
  defineTag,
  f64,
  hidden,
  i32,
  list,
  scratch,
  u32,
  type Columns,
  type Component,
  type Entity,
} from '@kinema/ecs-core';
import { plugin } from '../plugin-name';

/** Values of a track's `ease` past those of the easings: nothing runs, or a spring does. */
export const [IDLE, SPRING] = [31, 32];

/** The bits of `flags`. */
export const [ON_WORLD, YOYO, RELATIVE, SHORTEST] = [1, 2, 4, 8];
/** It was cancelled since its last turn. */
export const CUT = 128;

/** Values of `until`: it needs a turn, or it is a spring with no order waiting. */
export const [NOW, SWINGING] = [-1, -2];

const trackFields = {
  /** The tween or spring that runs, and the index of its easing. */
  id: hidden(f64()),
  ease: hidden(u32(IDLE)),
  flags: hidden(u32()),
  /** Seconds into the present lap, and what that was at the last turn. The kernel goes on until it would reach `until`. */
  age: hidden(f64()),
  mark: hidden(f64()),
  until: hidden(f64()),
  /** Whether those go by the world's clock. */
  onWorld: hidden(u32()),
  /** The curve goes from `from` to `to`, at the share `origin + age * pace`. It ends on `goal`, which may be whole turns from `to`. */
  from: hidden(f64()),
  to: hidden(f64()),
  goal: hidden(f64()),
  origin: hidden(f64()),
  pace: hidden(f64()),
  duration: hidden(f64()),
  repeat: hidden(f64()),
  /** How far a position has been moved off its curve. That is made up for by the end of the lap. */
  slip: hidden(f64()),
  /** A spring is `offset` from its goal, and is at rest once it could not get further than `tolerance`. */
  offset: hidden(f64()),
  speed: hidden(f64()),
  frequency: hidden(f64()),
  damping: hidden(f64()),
  tolerance: hidden(f64()),
  /** The field's limits, and what it was last given. */
  min: hidden(f64()),
  max: hidden(f64()),
  value: hidden(f64()),
  /** The orders that wait to begin. */
  queue: list(),
  /** For a position: where this tick found it, or infinity if that is not known. */
  before: cached(f64(Infinity)),
  /** For a spring: what its `Oscillator` found for a tick of `known` seconds. */
  known: cached(f64(-1)),
  even: cached(f64()),
  odd: cached(f64()),
  rate: scratch(f64(1)),
  subjectRow: scratch(i32()),
  todo: scratch(i32()),
};

export type TrackFields = typeof trackFields;
export type Tracks = Columns<TrackFields>;

const PREFIX = 'kinema/Tween ';
const tracks = new Map<string, Component<TrackFields>>();

/** It names no plugin, so that a snapshot can be read before anything has asked for it. */
export function trackFor(component: string, field: string): Component<TrackFields> {
  const name = PREFIX + JSON.stringify([component, field]);
  return tracks.get(name) ?? tracks.set(name, defineComponent(name, trackFields)).get(name)!;
}

/** The component and the field in the name of a track's component. */
export const subjectIn = (name: string): [string, string] | undefined =>
  name.startsWith(PREFIX) ? (JSON.parse(name.slice(PREFIX.length)) as [string, string]) : undefined;

/** On each entity that has a track. */
export const Tweening = defineTag('kinema/Tweening', { plugin });

/** A tween has run to its end, or a spring has come to rest. `id` is what the call returned, and `component` is the component's name. */
export const TweenEnded = defineEvent<{ entity: Entity; id: number; component: string }>('kinema/TweenEnded');
