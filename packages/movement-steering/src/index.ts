export { TargetLost } from './events';
export { Homing } from './homing';
export { Orbit } from './orbit';
export { steeringMovement } from './plugin';
export { Trail } from './trail';
