export { Arrived } from '@kinema/movement-core';
export { TargetLost } from './events';
export { Homing } from './homing';
export { Orbit } from './orbit';
export { steeringMovement } from './plugin';
export { Trail } from './trail';
export { Seek } from './seek';
