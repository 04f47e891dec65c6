import {
  checkField,
  defineCache,
  defineResource,
  describeValue,
  f64,
  KinemaError,
  type World,
} from '@kinema/ecs-core';
import { TIME_EPSILON } from '@kinema/movement-core';
import { Patrol } from './patrol';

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
  version: -1,
  rows: new Map<string | undefined, number[]>(),
}));

/** A zone's seconds between updates: 0 for every tick, which is the default, and -1 for off. */
export function zoneInterval(world: World, zone: string | undefined): number {
  const { timers } = world.resource(ZoneTimers);
  if (timers.length === 0) return 0;
  const index = world.cache(Index);
  if (index.timers !== timers)
    Object.assign(index, { timers, intervals: new Map(timers.map((each) => [each.zone, each.interval])) });
  return index.intervals.get(zone) ?? 0;
}

/** The rows of `Patrol` whose route is in a zone. */
export function rowsIn(world: World, zone: string): readonly number[] {
  const index = world.cache(Index);
  const { version, size, columns } = world.storage(Patrol);
  if (index.version !== version) {
    Object.assign(index, { version, rows: new Map() });
    for (let row = 0; row < size; row++) {
      if (!index.rows.get(columns.route[row].zone)?.push(row)) index.rows.set(columns.route[row].zone, [row]);
    }
  }
  return index.rows.get(zone) ?? [];
}

function wake(world: World, zone: string): void {
  const { steady } = world.storage(Patrol).columns;
  for (const row of rowsIn(world, zone)) steady[row] = 0;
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
  if (interval === zoneInterval(world, zone)) return;
  const state = world.resource(ZoneTimers);
  const others = state.timers.filter((timer) => timer.zone !== zone);
  state.timers =
    interval === 0
      ? others
      : [...others, { zone, interval, since: 0 }].sort((a, b) => (a.zone < b.zone ? -1 : 1));
  wake(world, zone);
}

export function runZoneTimers(world: World, dt: number): void {
  for (const timer of world.resource(ZoneTimers).timers) {
    if (timer.interval < 0 || (timer.since += dt) < timer.interval - TIME_EPSILON) continue;
    timer.since = ((timer.since + TIME_EPSILON) % timer.interval) - TIME_EPSILON;
    wake(world, timer.zone);
  }
}
