export { Contacts } from '@kinema/movement-core';
export { Envelope } from './envelope';
export type { EnvelopeValues } from './envelope';
export { InputLocked, MoveInput } from './input';
export { Jump, Jumped } from './jump';
export { Climb, climbing } from './moves/climbing';
export { AirJumps, Dash, Dashed, Momentum, WallJump, WallSlide } from './moves/components';
export { cutJump, startJump, type JumpOptions } from './moves/jumps';
export { envelopeMovement } from './plugin';
export { envelopePresets } from './presets';
export {
  axisOf,
  describeEnvelope,
  perFrame,
  stepEnvelope,
  type EnvelopeFigures,
  type EnvelopeState,
} from './pure';
