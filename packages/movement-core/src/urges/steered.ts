import { bool, cached, defineComponent, defineEvent, f32, f64, hidden, type Entity } from '@kinema/ecs-core';
import { plugin } from '../plugin-name';

/** On an entity that has an urge. */
export const Steered = defineComponent(
  'kinema/Steered',
  {
    /** Its true velocity at the end of the last tick, and the mean over that tick, which `Velocity` was given. */
    dx: hidden(f64()),
    dy: hidden(f64()),
    givenX: hidden(f32()),
    givenY: hidden(f32()),
    /** Whether it has lost an urge since the last tick. */
    bereft: hidden(bool()),
    /** The sums, by weight, of what its urges would make of those in this tick. */
    endX: cached(f64()),
    endY: cached(f64()),
    meanX: cached(f64()),
    meanY: cached(f64()),
    weight: cached(f64()),
  },
  { plugin },
);

/** An entity has come to where it was going. `target` is the entity that it was after, or 0. */
export const Arrived = defineEvent<{ entity: Entity; target: Entity }>('kinema/Arrived');
