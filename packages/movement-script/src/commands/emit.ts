import { defineEvent, f64, optional, required, text, type Entity } from '@kinema/ecs-core';
import { defineCommand } from '@kinema/movement-core';

/** A script ran an `emit` command. */
export const ScriptEmitted = defineEvent<{ entity: Entity; name: string; value: number | undefined }>(
  'kinema/ScriptEmitted',
);

export const emit = defineCommand({
  type: 'emit',
  fields: { name: required(text()), value: optional(f64()) },
  start({ world, body }, { name, value }) {
    world.emit(ScriptEmitted, { entity: body.entity, name, value });
    return 0;
  },
});
