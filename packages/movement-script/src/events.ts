import { defineEvent, type Entity } from '@kinema/ecs-core';
import type { Script } from './script';

/** A script ran to its end, and its component was removed. */
export const ScriptFinished = defineEvent<{ entity: Entity; script: Script }>('kinema/ScriptFinished');
