export { Acceleration, Drag, Polar, SpeedLimit } from './components';
export { linearMovement } from './plugin';
