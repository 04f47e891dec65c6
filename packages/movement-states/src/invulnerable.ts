import { defineTag } from '@kinema/ecs-core';
import { plugin } from './plugin-name';

/** A tag that any machine can hold. The presets do after a hit, for the game to make the character blink. */
export const Invulnerable = defineTag('Invulnerable', { plugin });
