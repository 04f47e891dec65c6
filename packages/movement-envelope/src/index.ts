export { Contacts } from './contacts';
export { Envelope } from './envelope';
export type { EnvelopeValues } from './envelope';
export { InputLocked, MoveInput } from './input';
export { Jump, Jumped } from './jump';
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
