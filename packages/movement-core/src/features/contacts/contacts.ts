import { bool, cached, defineComponent, entity, f64, hidden, i32, later, scratch } from '@kinema/ecs-core';
import { referenceFields } from '../../rows/references';

export const plugin = 'kinema/contacts';

/**
 * What an entity is touching. Terrain sets these in every tick, or the game's own code does in `Stage.resolve`. They are read
 * by the next tick's `control`, and then cleared.
 */
export const Contacts = defineComponent(
  'Contacts',
  {
    /** Whether it stands on something. */
    ground: bool(),
    /** Whether something stops it from above. */
    ceiling: bool(),
    /** Whether something stops it on its left. */
    left: bool(),
    /** Whether something stops it on its right. */
    right: bool(),
    /** The entity that it stands on, which then carries it. */
    platform: entity(),
    /** @public Whether terrain reports these, so that an envelope can lean on a wall and keep its speed along it. */
    isSolid: later(hidden(bool())),
    /** The platform that carries it in this tick, or 0, and how far it has been carried: to where that then was. */
    carrier: cached(entity()),
    platformX: cached(f64()),
    platformY: cached(f64()),
    rate: scratch(f64(1)),
    plainRow: scratch(i32()),
    ...referenceFields(),
  },
  { plugin },
);
