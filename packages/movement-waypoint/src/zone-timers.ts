import {
  checkField,
  defineCache,
  defineResource,
  describeValue,
  f64,
  KinemaError,
  type Entity,
  type World,
} from '@kinema/ecs-core';
import { coastRows, listedRows, TIME_EPSILON } from '@kinema/movement-core';
import { zoneIndex } from './indexes';
import { Patrol } from './patrol';
import { beginTurn, noteDrivenUntil, restIdle, rouse, rouseRivalled } from './resting';
import { climbSlopes } from './slopes';

interface ZoneTimer {
  zone: string;
  interval: number;
  /** Seconds since its patrols were last updated. */
  since: number;
}

/** The zones that are not updated at every tick, sorted by name. */
const ZoneTimers = defineResource('kinema/zone-timers', { timers: [] as ZoneTimer[] });

const Index = defineCache('kinema/zone-index', () => ({
  timers: undefined as ZoneTimer[] | undefined,
  intervals: new Map<string | undefined, number>(),
  due: [] as string[],
}));

/** A zone's seconds between updates: 0 for every tick, which is the default, and -1 for off. */
export function zoneIntervalOf(world: World, zone: string | undefined): number {
  const { timers } = world.resource(ZoneTimers);
  if (timers.length === 0) return 0;
  const index = world.cache(Index);
  if (index.timers !== timers)
    Object.assign(index, { timers, intervals: new Map(timers.map((each) => [each.zone, each.interval])) });
  return index.intervals.get(zone) ?? 0;
}

/** The rows of `Patrol` whose route is in a zone, in order. */
export function rowsIn(world: World, zone: string): Int32Array {
  const patrols = world.storage(Patrol);
  return Int32Array.from(zoneIndex(world).get(zone), (entity) => patrols.rowOf(entity)).sort();
}

export function patrolsIn(world: World, zone: string): Entity[] {
  const patrols = world.storage(Patrol);
  return Array.from(rowsIn(world, zone), (row) => patrols.entityAt(row));
}

export function indexZones(world: World): void {
  const patrols = world.storage(Patrol);
  zoneIndex(world).clear();
  for (let row = 0; row < patrols.size; row++)
    zoneIndex(world).add(patrols.columns.route[row].zone, patrols.entityAt(row));
}

/** Gives a patrol a turn in its next tick. */
export function wake(world: World, entity: Entity): void {
  const patrols = world.storage(Patrol);
  rouse(world, entity);
  const row = patrols.rowOf(entity);
  if (row >= 0) patrols.columns.steady[row] = patrols.columns.climb[row] = 0;
}

export function checkZone(zone: unknown): void {
  if (typeof zone !== 'string')
    throw new KinemaError('INVALID_VALUE', `A zone's name must be a string (got ${describeValue(zone)}).`);
}

/**
 * Sets how often a zone's patrols are updated, in seconds: 0 for every tick, or -1 to switch their movement off. A
 * longer interval costs less and never changes their speed. Between updates they stand, with no velocity.
 */
export function setZoneInterval(world: World, zone: string, interval: number): void {
  checkZone(zone);
  if (interval !== -1 && checkField(f64(0, { min: 0 }), interval ?? null)) {
    throw new KinemaError(
      'INVALID_VALUE',
      `A zone's interval must be 0 or more seconds, or -1 for off (got ${describeValue(interval)}).`,
    );
  }
  if (interval === zoneIntervalOf(world, zone)) return;
  const state = world.resource(ZoneTimers);
  const others = state.timers.filter((timer) => timer.zone !== zone);
  state.timers =
    interval === 0
      ? others
      : [...others, { zone, interval, since: 0 }].sort((a, b) => (a.zone < b.zone ? -1 : 1));
  for (const entity of patrolsIn(world, zone)) wake(world, entity);
}

/** Just before the motions: sorts the NPCs into those that rest and those that do not. */
export function sortResting(world: World): void {
  if (world.resource(ZoneTimers).timers.length === 0) return;
  const { columns } = world.storage(Patrol);
  rouseRivalled(world);
  restIdle(world, (row) => zoneIntervalOf(world, columns.route[row].zone) !== 0);
}

/** Runs the zones' timers, and notes the zones that are due in this tick. */
export function runZoneTimers(world: World, dt: number): void {
  const { due } = world.cache(Index);
  const { timers } = world.resource(ZoneTimers);
  if (due.length > 0) due.length = 0;
  for (let i = 0; i < timers.length; i++) {
    const timer = timers[i];
    if (timer.interval < 0 || (timer.since += dt) < timer.interval - TIME_EPSILON) continue;
    timer.since = ((timer.since + TIME_EPSILON) % timer.interval) - TIME_EPSILON;
    due.push(timer.zone);
  }
}

const NONE: readonly number[] = [];

/** Gives every patrol of the zones that are due a turn in this tick, and returns the rows of those that rest. */
function beginZoneTurns(world: World, dt: number, zones: readonly string[]): number[] {
  const patrols = world.storage(Patrol);
  const rested: number[] = [];
  for (const zone of zones) {
    for (const row of rowsIn(world, zone)) {
      if (row < patrols.grouped) patrols.columns.steady[row] = 0;
      else rested.push(row);
    }
  }
  for (const row of rested) beginTurn(world, row, dt);
  return rested;
}

/** Moves the patrols that only walk on, and returns the rows that need a turn: awake ones, and then resting ones. */
export function rowsDue(world: World, dt: number): Int32Array {
  const patrols = world.storage(Patrol);
  const { due } = world.cache(Index);
  const rested = due.length > 0 ? beginZoneTurns(world, dt, due) : NONE;
  noteDrivenUntil(world, world.time + dt);
  const awake = climbSlopes(world, dt, coastRows(world, patrols, dt, patrols.grouped).length);
  if (rested.length > 0) patrols.columns.todo.set(rested, awake);
  return listedRows(world, patrols, awake + rested.length);
}
