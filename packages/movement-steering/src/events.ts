import { defineEvent, type Entity } from '@kinema/ecs-core';

/** What an entity was homing on, orbiting or trailing is gone. The entity flies straight on. */
export const TargetLost = defineEvent<{ entity: Entity; target: Entity }>('kinema/TargetLost');
