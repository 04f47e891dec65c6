export { advanceEntity } from './advance';
export { Bounds } from './bounds/bounds';
export { bounds } from './bounds/plugin';
export { clocksOf, deltaOf, Frozen, TimeScale, type Clocks, type StorageRows } from './clocks/clocks';
export { provideDriver } from './drivers/drive';
export { isDriven } from './drivers/driving';
export { driverFields, DriverPriority, DriverStatus } from './drivers/driver';
export type { Body, Driver, DriverFields } from './drivers/driver';
export { blendOut, provideAnchor, provideOffset, type Anchor } from './frames/blend';
export { Facing } from './frames/facing';
export {
  Beneath,
  frameAngleOf,
  fromFrameOf,
  toFrameOf,
  worldOffsetOf,
  worldPositionOf,
} from './frames/frames';
export { childrenOf, Parent, parentOf } from './frames/hierarchy';
export { offsetFields, type Displacements, type Offset, type OffsetFields } from './frames/offsets';
export { Lifetime, lifetimes, timeToLive } from './lifetime';
export { createLoop, type Loop, type LoopOptions } from './loop';
export { Dice, seedFrom } from './maths/dice';
export { ease, easeSlope, easingNames, type Easing } from './maths/easing';
export { exp, log } from './maths/exp';
export { sin32, sinNearZero32 } from './maths/sin32';
export { atan2, cos, findAngle, findDirection, hypot, sin, TAU, wrapAngle } from './maths/trig';
export { provideMotion, type Motion } from './motions';
export { movementCore } from './plugin';
export { Position, Velocity, type Point } from './position';
export { createRowMap, positionRows, type RowMap, type RowMapOptions } from './rows/position-rows';
export { createReferences, referenceFields, type ReferenceFields, type References } from './rows/references';
export { Stage, TIME_EPSILON } from './stage';
export {
  defineCommand,
  Halt,
  MAX_COMMANDS_AT_ONCE,
  MotionStopped,
  provideCommand,
  ScriptCommands,
} from './commands';
export type { CommandRun, CommandConstants, ScriptCommand } from './commands';
export {
  componentsIn,
  DataReader,
  fromDegrees,
  pathTo,
  type DataContext,
  type SharedContext,
} from './data/data-reader';
export { createMover, type Movable, type Mover, type MoverOptions } from './mover';
export { carryFollower, placeFollower, provideFollower } from './frames/followers';
export { worldVelocityOf } from './frames/world-velocity';
export { Guards, provideGuard, type Guard } from './guards';
export { Knockback, knockbacks } from './knockback';
export { coastingFields, coastRows, listedRows, type CoastingFields } from './drivers/coasting';
export { SourceText, type TextOptions } from './data/source-text';
export { readXml, type ParsedXml, type XmlNode, type XmlParser } from './data/xml';
export { scratchPoint } from './maths/scratch';
export { rivalsOf } from './drivers/rivals';
export { provideSupport } from './frames/supports';
