import { bool, defineComponent, defineTag, f32, f64, i32, later, optional, scratch } from '@kinema/ecs-core';
import { plugin } from './plugin-name';

/** Working space for the kernels of `Envelope` and `Jump`: the entity's clock rate, and its rows in other components. */
export const controlFields = {
  rate: scratch(f64(1)),
  velocityRow: scratch(i32()),
  inputRow: scratch(i32()),
  contactRow: scratch(i32()),
  lockRow: scratch(i32()),
};

const axis = { min: -1, max: 1 };

/** What the player or an AI is asking for: each axis from −1 to 1, and whether three buttons are held. */
export const MoveInput = defineComponent(
  'MoveInput',
  {
    /** From −1 for left to 1 for right. */
    x: f32(0, axis),
    /** From −1 for up to 1 for down. */
    y: f32(0, axis),
    /** Whether the jump button is held. */
    jump: bool(),
    /** Whether the run button is held, for the guard `running`. */
    run: bool(),
    /** Whether the dash button is held, for `Dash`. */
    dash: later(optional(bool())),
  },
  { plugin },
);

/** While an entity has this, its `MoveInput` is ignored. */
export const InputLocked = defineTag('InputLocked', { plugin });
