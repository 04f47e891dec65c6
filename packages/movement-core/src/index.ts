// What a game uses. Each file in `entries` is a subpath of the package, and the root exports those too.
export { MotionStopped } from './behaviours/commands';
export { deltaOf, Frozen, TimeScale } from './clocks/clocks';
export { DriverPriority } from './drivers/driver';
export { Bounds } from './features/bounds/bounds';
export { bounds } from './features/bounds/plugin';
export { Contacts } from './features/contacts/contacts';
export { contacts } from './features/contacts/plugin';
export { Knockback, knockbacks } from './features/knockback';
export { Lifetime, lifetimes } from './features/lifetime';
export { worldVelocityOf } from './following/world-velocity';
export { Facing } from './hierarchy/facing';
export { childrenOf, Parent, parentOf } from './hierarchy/parent';
export { fromFrameOf, toFrameOf, worldAngleOf, worldPositionOf } from './hierarchy/places';
export { createLoop, type Loop, type LoopOptions } from './host/loop';
export { createMover, type Mover, type MoverOptions } from './host/mover';
export type { Movable, Movable3D } from './host/objects';
export { ease, easingNames, type Easing } from './maths/easing';
export { exp, log } from './maths/exp';
export { atan2, cos, hypot, sin, TAU, wrapAngle } from './maths/trig';
export { Position, Velocity, type Point } from './rows/position';
export { advanceEntity } from './step/advance';
export { movementCore } from './step/plugin';
export { push, teleport, type TeleportOptions } from './step/shifting';
export { Phase, Stage } from './tick/phase';
export { Arrived } from './urges/steered';

export * from './entries/data';
export * from './entries/plugins';
