import {
  asset,
  enumOf,
  f32,
  f64,
  optional,
  prefabKind,
  u32,
  type Fault,
  type Random,
  type Values,
} from '@kinema/ecs-core';
import { MAX_COMMANDS_AT_ONCE, TAU } from '@kinema/movement-core';

export const plugin = 'kinema/emitter';

/** What one volley is: the fields that `Shootable` and the `fire` command have in common. */
export const volleyFields = {
  prefab: asset(prefabKind),
  /** `fan` and `random` cover `spread`. `ring` covers the circle, and `spiral` is a ring that turns. */
  pattern: enumOf(['single', 'fan', 'ring', 'spiral', 'random']),
  /** Shots in each volley. */
  count: u32(1, { min: 1, max: MAX_COMMANDS_AT_ONCE }),
  /** Radians from one edge of a fan, or of a random spread, to the other. */
  spread: f64(TAU / 12, { min: 0, angle: true }),
  /** What `angle` is measured from. `target` is `fixed` while there is no target. */
  aim: enumOf(['target', 'fixed', 'facing', 'velocity']),
  /** Radians. With no angle and nothing to aim at, a shot keeps its prefab's direction. */
  angle: optional(f64(0, { angle: true })),
  /** Pixels a second. Left out, a shot keeps its prefab's speed. */
  speed: optional(f32()),
  /** Each shot's speed differs from that by a random amount of up to this, either way. */
  speedSpread: f32(0, { min: 0 }),
  /** The muzzle's place on the emitter, in pixels. It turns with the emitter's `Facing`. */
  muzzleX: f32(),
  muzzleY: f32(),
  /** How far from the muzzle a shot starts, along its direction. */
  radius: f32(),
  /** The frame that shots move in: the world's, that of the emitter's parent (such as a camera), or the emitter's. */
  frame: enumOf(['world', 'parent', 'emitter']),
};

export type Volley = Values<typeof volleyFields>;

export const checkVolley = ({ pattern, count }: Volley): Fault | undefined =>
  pattern === 'single' && count > 1
    ? { path: 'count', message: 'needs a pattern, such as "fan" or "ring", to be above 1' }
    : undefined;

/** How far the `index`th shot of a volley is turned from its direction, in radians. */
export function deflection({ pattern, count, spread }: Volley, index: number, random: Random): number {
  if (pattern === 'random') return random.range(-spread / 2, spread / 2);
  if (pattern === 'fan') return count > 1 ? spread * (index / (count - 1) - 0.5) : 0;
  return (TAU * index) / count;
}
