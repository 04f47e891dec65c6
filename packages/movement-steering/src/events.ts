import { defineEvent, type Entity } from '@kinema/ecs-core';

/** What an entity was homing on, seeking, orbiting or trailing is gone. A seeker stops, and any other flies straight on. */
export const TargetLost = defineEvent<{ entity: Entity; target: Entity }>('kinema/TargetLost');
