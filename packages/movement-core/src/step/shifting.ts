import {
  bool,
  checkArgument,
  checkOptions,
  describeValue,
  f32,
  KinemaError,
  slotOf,
  type ComponentType,
  type Entity,
  type World,
} from '@kinema/ecs-core';
import { DriverStatus } from '../drivers/driver';
import { Drivers } from '../drivers/driving';
import { rowsNaming, Shifts, type Shift } from '../following/shifts';
import { Supports } from '../following/supports';
import { Frames, turn } from '../hierarchy/frames';
import { childrenOf, parentOf } from '../hierarchy/parent';
import { frameAngleOf, worldPositionOf } from '../hierarchy/places';
import { scratchPoint } from '../maths/scratch';
import { hypot } from '../maths/trig';
import { Anchors, blendOut } from '../offsets/blend';
import { Position, type Point } from '../rows/position';
import { noteJump, noteTravel, Travel } from '../travel/travel';
import { Placement } from './placement';

/** The entities that a shift moves, each with the driver by which it was taken along. */
type Party = Map<Entity, ComponentType | undefined>;

const pixels = f32();
const STILL = { x: 0, y: 0 };

function partyOf(world: World, entity: Entity, shift: Shift): Party {
  const party: Party = new Map([[entity, undefined]]);
  const take = (other: Entity, driver?: ComponentType): void => {
    if (!party.has(other) && world.has(other, Position)) party.set(other, driver);
  };
  for (const member of party.keys()) {
    for (const child of childrenOf(world, member)) take(child);
    for (const { component, field } of shift.followers ? world.contributions(Supports) : []) {
      const storage = world.storage(component);
      for (const row of rowsNaming(storage.columns[field] as Float64Array, storage.size, member))
        take(storage.entityAt(row), component);
    }
    for (const rules of world.contributions(Shifts)) rules.companions?.(world, member, shift, take);
  }
  return party;
}

/** The part of a move, in an entity's frame, that its motion would undo at once. */
export function undoneOf(world: World, entity: Entity, by: Point): Point {
  const answers = world.contributions(Anchors).map((anchor) => anchor(world, entity));
  const driven = world.contributions(Drivers).some(({ driver }) => world.has(entity, driver.component));
  const holds = (axis: 'x' | 'y'): boolean => answers.includes(true) || (!driven && answers.includes(axis));
  return { x: holds('x') ? by.x : 0, y: holds('y') ? by.y : 0 };
}

/** Shifts the drivers that go along with a move from one position beneath to another, so that their next turns see nothing of it. */
function shiftDrivers(
  world: World,
  entity: Entity,
  from: Point,
  to: Point,
  goesAlong: ComponentType | undefined,
  pushed: boolean,
): void {
  const by = { x: to.x - from.x, y: to.y - from.y };
  for (const { driver } of world.contributions(Drivers)) {
    const storage = world.storage(driver.component);
    const row = storage.size > 0 ? storage.rowOf(entity) : -1;
    if (row < 0) continue;
    const { status, exactX, exactY } = storage.columns;
    const follows = driver.component.name === goesAlong?.name;
    if (!(follows || (pushed && driver.push && status[row] === DriverStatus.running))) continue;
    const undisturbed = Math.fround(exactX[row]) === from.x && Math.fround(exactY[row]) === from.y;
    if (!follows && !undisturbed) continue;
    if (!follows) driver.push!(world, row, by);
    exactX[row] += by.x;
    exactY[row] += by.y;
    if (undisturbed && Math.fround(exactX[row]) !== to.x) exactX[row] = to.x;
    if (undisturbed && Math.fround(exactY[row]) !== to.y) exactY[row] = to.y;
  }
}

/** Puts one entity at a world point, and returns its move in its own frame. */
function move(
  world: World,
  entity: Entity,
  to: Point,
  shift: Shift,
  driver: ComponentType | undefined,
): Point {
  const frames = world.cache(Frames);
  const beneath = (): Point => frames.positionBeneath(frames.positions.rowOf(entity), { x: 0, y: 0 });
  const by = { x: shift.x, y: shift.y };
  turn(by, -frameAngleOf(world, entity));
  frames.catchUp(entity);
  const from = beneath();
  const undone = shift.kind === 'push' && !driver ? undoneOf(world, entity, by) : STILL;
  if (undone.x !== 0 || undone.y !== 0) {
    // The push becomes an offset, from which the entity eases back.
    blendOut(world, entity, undone);
    const offset = frames.offsetOf(entity, { x: 0, y: 0 });
    frames.settleAt(entity, to, { x: offset.x + undone.x, y: offset.y + undone.y });
    return by;
  }
  world.set(entity, Position, to);
  if (!world.has(entity, Position)) return by;
  frames.catchUp(entity, 1);
  shiftDrivers(world, entity, from, beneath(), driver, shift.kind === 'push');
  return by;
}

function shiftParty(world: World, entity: Entity, to: Point, shift: Shift): void {
  const frames = world.cache(Frames);
  const party = partyOf(world, entity, shift);
  const starts = new Map([...party.keys()].map((member) => [member, worldPositionOf(world, member)]));
  const moves = new Map<Entity, Point>();
  for (const [member, driver] of party) {
    if (party.has(parentOf(world, member)) || !world.has(member, Position)) continue;
    const { x, y } = starts.get(member)!;
    moves.set(
      member,
      move(world, member, member === entity ? to : { x: x + shift.x, y: y + shift.y }, shift, driver),
    );
  }
  // The map grows by the children as it is read, each after its parent.
  for (const member of moves.keys()) {
    for (const child of childrenOf(world, member)) {
      frames.catchUp(child, 1);
      moves.set(child, STILL);
    }
  }
  for (const [member, by] of moves) {
    if (!world.has(member, Position)) continue;
    if (shift.kind === 'teleport') noteJump(world, member);
    else noteTravel(world, member, hypot(shift.x, shift.y));
    for (const record of shift.kind === 'push' ? world.cache(Travel).drawn : [])
      if (!record.isOpen)
        record.notePush(member, starts.get(member) ?? STILL, worldPositionOf(world, member));
    for (const rules of world.contributions(Shifts))
      rules.moved?.(world, member, shift, by, party.get(member));
  }
}

// Working space, filled before each use.
const [before, after] = [scratchPoint(), scratchPoint()];

/**
 * For what holds entities back, outside the motions: puts one at a world point, as a push that takes nothing along and never
 * eases back. A patrol keeps its way.
 */
export function holdAt(world: World, entity: Entity, to: Readonly<Point>): void {
  const frames = world.cache(Frames);
  const { positions } = frames;
  const row = positions.rowOf(entity);
  if (row < 0) return;
  frames.catchUp(entity);
  frames.positionBeneath(row, before);
  positions.columns.x[row] = to.x;
  positions.columns.y[row] = to.y;
  positions.noteWrite(slotOf(entity));
  frames.catchUp(entity, 1);
  shiftDrivers(world, entity, before, frames.positionBeneath(row, after), undefined, true);
}

/** Runs a shift now or, while the motions are under way, when they are over. `goalFrom` gives the place to go to. */
function request(
  world: World,
  entity: Entity,
  kind: Shift['kind'],
  followers: boolean,
  goalFrom: (at: Point) => Point,
): void {
  if (typeof entity !== 'number')
    throw new KinemaError('INVALID_VALUE', `${kind} takes one entity (got ${describeValue(entity)}).`);
  if (!world.isAlive(entity))
    throw new KinemaError(
      'DEAD_ENTITY',
      `Cannot ${kind} entity ${describeValue(entity)}: it is not alive. Ask isAlive first.`,
    );
  if (!world.has(entity, Position))
    throw new KinemaError('MISSING_COMPONENT', `Entity ${entity} has no Position to ${kind}. Add one.`);
  const run = (): void => {
    if (!world.has(entity, Position)) return;
    const at = worldPositionOf(world, entity);
    const to = goalFrom(at);
    const shift = { kind, followers, x: to.x - at.x, y: to.y - at.y };
    if (shift.x !== 0 || shift.y !== 0) shiftParty(world, entity, to, shift);
  };
  if (world.cache(Frames).holds === 'world') run();
  else world.cache(Placement).waiting.push(run);
}

/** The options of `teleport`. */
export interface TeleportOptions {
  /** Whether all that follow the entity go along, and keep their places about it: the links of its trail, its riders, and so on. Default false. */
  followers?: boolean;
}

/**
 * Puts an entity at a world point, in pixels, with its children, orbiters and group members. Nothing is drawn, fired or
 * swept along the gap. An axis that is left out stays as it is. From `Stage.base` to `Stage.offset` it waits for the
 * motions to end.
 */
export function teleport(
  world: World,
  entity: Entity,
  to: Readonly<Partial<Point>>,
  options: TeleportOptions = {},
): void {
  checkOptions('teleport', options, ['followers'], '{ followers: false }');
  const { followers = false } = options;
  checkArgument('followers', bool(), followers);
  const { x, y } = to ?? {};
  if (x === undefined && y === undefined)
    throw new KinemaError(
      'INVALID_VALUE',
      `teleport takes a place, such as { x: 0, y: 0 } (got ${describeValue(to)}).`,
    );
  if (x !== undefined) checkArgument("A teleport's x", pixels, x);
  if (y !== undefined) checkArgument("A teleport's y", pixels, y);
  request(world, entity, 'teleport', followers, (at) => ({ x: x ?? at.x, y: y ?? at.y }));
}

/**
 * Moves an entity by some pixels in the world, as travel: its riders come along, and a patrol keeps its way. An entity whose
 * motion fixes its place eases back in half a second. From `Stage.base` to `Stage.offset` it waits for the motions to end.
 */
export function push(world: World, entity: Entity, dx: number, dy: number): void {
  checkArgument("A push's dx", pixels, dx);
  checkArgument("A push's dy", pixels, dy);
  request(world, entity, 'push', false, ({ x, y }) => ({ x: x + dx, y: y + dy }));
}
