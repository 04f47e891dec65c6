import {
  bool,
  defineComponent,
  defineEvent,
  f32,
  f64,
  hidden,
  i32,
  required,
  scratch,
  type Entity,
} from '@kinema/ecs-core';
import { controlFields } from './input';
import { plugin } from './plugin-name';

/** Gravity and jumping, by `MoveInput.jump`. It sets `Velocity.dy` in each tick, and goes on from any `dy` that the game sets. It leaves `dx` to the envelope. */
export const Jump = defineComponent(
  'Jump',
  {
    /** Pixels that it rises with the button held. */
    height: required(f64(0, { above: 0 })),
    /** Seconds that this takes. Gravity follows from the two. */
    timeToApex: required(f64(0, { min: 0.001 })),
    /** The share of its upward speed that it keeps when the button is let go. 1 makes every jump a full one. */
    cut: f64(0.5, { min: 0, max: 1 }),
    /** How many times stronger gravity is on the way down. */
    fallMultiplier: f64(1, { min: 0.001, max: 1000 }),
    /** The fastest fall, in pixels a second. */
    terminalSpeed: f64(Infinity, { above: 0 }),
    /** The share of the envelope's rates that it has in the air. */
    airControl: f64(1, { min: 0, max: 1 }),
    /** Seconds after leaving a ledge in which it can still jump. */
    coyoteTime: f64(0.1, { min: 0 }),
    /** Seconds before landing in which a press still counts. */
    bufferTime: f64(0.1, { min: 0 }),
    /** The true vertical speed, and the mean over the tick that `Velocity` was given so that the arc is exact. */
    speed: hidden(f64()),
    given: hidden(f32()),
    sinceGround: hidden(f64(Infinity)),
    sincePress: hidden(f64(Infinity)),
    held: hidden(bool()),
    airborne: hidden(bool()),
    rising: hidden(bool()),
    canCut: hidden(bool()),
    todo: scratch(i32()),
    ...controlFields,
  },
  { plugin },
);

/** An entity has jumped. A jump off the ground has no `from`, and `game` is for `startJump`. */
export const Jumped = defineEvent<{ entity: Entity; from?: 'air' | 'wall' | 'ladder' | 'game' }>(
  'kinema/Jumped',
);
