import {
  defineCache,
  slotOf,
  type ComponentHooks,
  type Entity,
  type Storage,
  type World,
} from '@kinema/ecs-core';
import {
  DriverPriority,
  Facing,
  Halt,
  hypot,
  LONGEST_PUSH,
  MotionStopped,
  noteTravel,
  seedFrom,
  type Body,
  type Driver,
  type Point,
  type Reframing,
} from '@kinema/movement-core';
import { dropCrumb, noteGroupMoved } from './group';
import { zoneIndex } from './indexes';
import {
  Elevation,
  loadWalker,
  Patrol,
  PatrolFinished,
  saveWalker,
  WaypointLeft,
  WaypointReached,
} from './patrol';
import { PatrolAwake, rouse } from './resting';
import type { Route } from './route';
import { plugin } from './plugin-name';
import { ARRIVED, OVER, WALKING, type Walker, type Witness } from './walker';
import { rowsDue, wake, zoneIntervalOf } from './zone-timers';

/** Tells the world of what one entity's walker meets. */
class Reporter implements Witness {
  entity: Entity = 0;
  walker!: Walker;

  constructor(private readonly world: World) {}

  left(index: number): void {
    const { route } = this.walker;
    this.world.emit(WaypointLeft, { entity: this.entity, route, index, point: route.points[index] });
  }

  turned(): void {
    dropCrumb(this.world, this.entity, this.walker);
  }

  reached(index: number): void {
    const { world, entity } = this;
    const { route } = this.walker;
    const point = route.points[index];
    const facings = world.storage(Facing);
    if (point.heading !== undefined && facings.rowOf(entity) >= 0)
      facings.columns.angle[facings.rowOf(entity)] = point.heading;
    world.emit(WaypointReached, { entity, route, index, point });
  }
}

const Reporters = defineCache('kinema/patrol-reporter', (world) => new Reporter(world));

function advance(world: World, body: Body): boolean {
  const { entity, row, x: fromX, y: fromY } = body;
  const { columns } = world.storage(Patrol);
  const elevations = world.storage(Elevation);
  const height = elevations.rowOfSlot(slotOf(entity));
  const z = height < 0 ? columns.shownZ[row] : elevations.columns.z[height];
  const walker = loadWalker(world, row);
  const { route } = walker;
  const interval = zoneIntervalOf(world, route.zone);
  const holds = interval < 0 || columns.paused[row] === 1;
  const owed = columns.held[row] ? 0 : columns.owed[row];
  const moved = body.shiftX !== 0 || body.shiftY !== 0 || z !== columns.shownZ[row];
  // Only a raw write can move a resting NPC. That is most likely an answer to its last update, and counts from then.
  const starts = body.turn === 'start' || (moved && row >= world.storage(Patrol).grouped);
  const displaced = moved && !starts;
  try {
    const witness = world.cache(Reporters);
    witness.entity = entity;
    witness.walker = walker;
    if (starts) {
      walker.moveTo(body.x, body.y, z);
      dropCrumb(world, entity, walker);
    }
    // The seconds that it was spared came before whatever has moved it since.
    walker.dt = owed + (displaced || holds ? 0 : body.dt);
    if (walker.dt > 0 || !(displaced || holds)) walker.walk(witness);
    if (displaced) {
      walker.moveTo(body.x, body.y, z);
      dropCrumb(world, entity, walker);
      walker.dt = body.dt;
      if (!holds) walker.walk(witness);
    }
  } catch (error) {
    if (error instanceof Halt) {
      const message = `The patrol of entity ${entity} was stopped: it ${error.message}.`;
      world.emit(MotionStopped, { entity, code: error.code, message });
      body.dx = body.dy = 0;
      return true;
    }
    if (displaced) [walker.x, walker.y, walker.z] = [body.x, body.y, z];
    world.deferError(error);
  }
  const moving = !holds && interval === 0;
  body.x = walker.at(0);
  body.y = walker.at(1);
  body.dx = moving ? walker.velocity(0) : 0;
  body.dy = moving ? walker.velocity(1) : 0;
  body.dt = Math.min(body.dt, walker.dt);
  columns.shownZ[row] = walker.at(2);
  if (height >= 0) elevations.columns.z[height] = columns.shownZ[row];
  // Coasting knows nothing of height, so a slope has a kernel of its own.
  columns.climb[row] = moving ? walker.velocity(2) : 0;
  columns.steady[row] = !moving ? Infinity : columns.climb[row] !== 0 ? 0 : walker.duration - walker.elapsed;
  columns.owed[row] = 0;
  columns.held[row] = holds ? 1 : 0;
  saveWalker(world, row, walker);
  if (walker.phase === OVER) noteTravel(world, entity, hypot(body.x - fromX, body.y - fromY));
  noteGroupMoved(world, entity, moved && hypot(body.shiftX, body.shiftY) > LONGEST_PUSH);
  if (walker.phase === OVER) world.emit(PatrolFinished, { entity, route });
  return walker.phase === OVER;
}

/** Tells a walker of the seconds that it has coasted along its stretch, and so brings it to where its entity is. */
export function settleCoast({ columns }: Storage<typeof Patrol.fields>, row: number, walker: Walker): void {
  const coasted = columns.held[row] ? 0 : Math.min(columns.owed[row], walker.duration - walker.elapsed);
  walker.elapsed += coasted;
  walker.lapTime += coasted;
  columns.owed[row] -= coasted;
}

function push(world: World, row: number, by: Point): void {
  const patrols = world.storage(Patrol);
  const { exactDx, exactDy, steady, climb } = patrols.columns;
  const walker = loadWalker(world, row);
  // Between a zone's updates an entity stands, and has yet to walk the seconds that it is owed.
  if (exactDx[row] !== 0 || exactDy[row] !== 0) settleCoast(patrols, row, walker);
  walker.nudge(by.x, by.y);
  saveWalker(world, row, walker);
  steady[row] = climb[row] = 0;
}

export const patrolReframing: Reframing = {
  component: Patrol,
  convert(world, row, change) {
    const { originX, originY, frameAngle, fromX, fromY, way } = world.storage(Patrol).columns;
    change.movePlace(originX, originY, row);
    change.movePlace(fromX, fromY, row);
    for (let at = 0; at < way[row].length; at += 3) change.movePlace(way[row], way[row], at, at + 1);
    frameAngle[row] += change.angle;
  },
};

export const patrolDriver: Driver = {
  component: Patrol,
  priority: DriverPriority.patrol,
  advance,
  advanceAll: rowsDue,
  awake: (world) => world.storage(Patrol).grouped,
  push,
};

const ownHooks: ComponentHooks = {
  component: Patrol,
  onAdd(world, entity) {
    zoneIndex(world).add(world.get(entity, Patrol)!.route.zone, entity);
    world.add(entity, PatrolAwake);
    rouse(world, entity);
    if (!world.has(entity, Elevation)) world.add(entity, Elevation());
    const patrols = world.storage(Patrol);
    const row = patrols.rowOf(entity);
    if (patrols.columns.route[row].mode === 'random')
      patrols.columns.seed[row] = seedFrom(world.random(plugin));
  },
  onSet(world, entity, before, given) {
    const values = world.get(entity, Patrol)!;
    if (given.route) {
      zoneIndex(world).delete((before.route as Route).zone, entity);
      return world.add(entity, Patrol({ ...values, lastStep: (given.lastStep as number | undefined) ?? -1 }));
    }
    wake(world, entity);
    if (given.lastStep === undefined && values.speed === before.speed) return;
    const row = world.storage(Patrol).rowOf(entity);
    const walker = loadWalker(world, row);
    // What it has coasted along this stretch was at the old speed, and toward the old point.
    settleCoast(world.storage(Patrol), row, walker);
    [walker.x, walker.y, walker.z] = [walker.at(0), walker.at(1), walker.at(2)];
    if (given.lastStep !== undefined) [walker.phase, walker.duration] = [ARRIVED, 0];
    else if (walker.phase === WALKING) walker.stride();
    saveWalker(world, row, walker);
  },
  onSuspend: rouse,
  onRemove(world, entity, cause) {
    zoneIndex(world).delete(world.get(entity, Patrol)!.route.zone, entity);
    if (cause === 'destroyed') return;
    rouse(world, entity);
    world.remove(entity, PatrolAwake);
  },
};

export const patrolHooks: ComponentHooks[] = [ownHooks, { component: Elevation, onAdd: wake, onSet: wake }];
