import { bool, defineComponent, defineTag, f32 } from '@kinema/ecs-core';

export const plugin = 'kinema/movement-envelope';

const axis = { min: -1, max: 1 };

/** What the player or an AI is asking for: each axis from −1 to 1, and whether two buttons are held. */
export const MoveInput = defineComponent(
  'MoveInput',
  { x: f32(0, axis), y: f32(0, axis), jump: bool(), run: bool() },
  { plugin },
);

/** While an entity has this, its `MoveInput` is ignored. */
export const InputLocked = defineTag('InputLocked', { plugin });
