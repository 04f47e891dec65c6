// For writing a motion of your own: drivers, offsets, followers, script commands and kernels.
export {
  defineCommand,
  Halt,
  haltFor,
  MAX_COMMANDS_AT_ONCE,
  provideCommand,
  ScriptCommands,
  type CommandConstants,
  type CommandOf,
  type CommandRun,
  type ScriptCommand,
  type ScriptNumber,
} from '../behaviours/commands';
export { Guards, provideGuard, type Guard } from '../behaviours/guards';
export { provideTurning, turnMotions } from '../behaviours/turnable';
export { clocksOf, type Clocks, type StorageRows } from '../clocks/clocks';
export { coastingFields, coastRows, listedRows, type CoastingFields } from '../drivers/coasting';
export { provideDriver } from '../drivers/provide';
export { driverFields, DriverStatus, type Body, type Driver, type DriverFields } from '../drivers/driver';
export { isDriven } from '../drivers/driving';
export { jumpingDrivers } from '../drivers/jumping';
export { noteDriven, notePushed, noteStart } from '../drivers/notes';
export { rivalsOf } from '../drivers/rivals';
export { PatrolWays, type Ways } from '../drivers/ways';
export { createUndrivenRowMap } from '../drivers/undriven-rows';
export { timeToLive } from '../features/lifetime';
export { correctFollower, settleFollower } from '../following/driven-followers';
export { carryFollower, placeFollower, provideFollower } from '../following/followers';
export { FrameChange, provideReframing, type Reframing } from '../following/reframing';
export { provideShifts, rowsNaming, type Shift, type ShiftRules } from '../following/shifts';
export { dependenciesOf, provideSupport, provideTarget } from '../following/supports';
export { Beneath } from '../hierarchy/frames';
export { frameAngleOf, positionBeneathOf, settledAngleOf, worldOffsetOf } from '../hierarchy/places';
export { Dice, seedFrom } from '../maths/dice';
export { easeSlope } from '../maths/easing';
export { Ramp } from '../maths/ramp';
export { scratchPoint } from '../maths/scratch';
export { sin32, sinNearZero32 } from '../maths/sin32';
export { findAngle, findDirection } from '../maths/trig';
export { blendOut, provideAnchor, provideOffset, type Anchor, type AxisAnchor } from '../offsets/blend';
export { offsetFields, type Displacements, type Offset, type OffsetFields } from '../offsets/offsets';
export {
  createRowMap,
  positionRows,
  type RowMap,
  type RowMapOptions,
  type WithRows,
} from '../rows/position-rows';
export { createReferences, referenceFields, type ReferenceFields, type References } from '../rows/references';
export { holdAt, undoneOf } from '../step/shifting';
export { provideMotion, type Motion } from '../tick/motions';
export { TIME_EPSILON } from '../tick/time';
export type { Departure, Wrap } from '../travel/asked';
export { Sights } from '../travel/sight';
export { LONGEST_PUSH, provideReach, reachOf, type Reach } from '../travel/reach';
export { provideSeen, type Seen } from '../travel/seen';
export {
  askTravel,
  asCorrection,
  findDeparture,
  hasJumped,
  noteBend,
  noteJump,
  notePlacing,
  noteTravel,
  travelRowsOf,
  watchJumps,
  type TravelRows,
} from '../travel/travel';
export { isWitnessed, provideWitness, type Witness } from '../travel/witnesses';
export { Steering } from '../urges/steering';
export { urgeParts, type Urge } from '../urges/urges';
