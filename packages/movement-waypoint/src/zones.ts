import { checkArgument, checkOptions, f64, KinemaError, type World } from '@kinema/ecs-core';
import { Velocity } from '@kinema/movement-core';
import { Patrol } from './patrol';
import { rouse } from './resting';
import { defineRoute, routeKind, type Route, type RouteData } from './route';
import { routesFromRows, type RowOptions, type RowSource } from './tables/rows';
import { checkZone, patrolsIn, rowsIn, setZoneInterval } from './zone-timers';

/** Runs a statement with bound parameters, on any driver. */
export type SqlQuery = (sql: string, parameters: string[]) => RowSource | Promise<RowSource>;

async function rowsOf(query: SqlQuery, sql: string, zone: string): Promise<RowSource> {
  try {
    return await query(sql, [zone]);
  } catch (cause) {
    // 42601 is PostgreSQL's code for a syntax error. Its message can be in any language.
    const { code, message = '' } = (cause ?? {}) as { code?: unknown; message?: string };
    if (!sql.includes('?') || (code !== '42601' && !/^syntax error at/.test(message))) throw cause;
    const advice = `PostgreSQL writes a placeholder as $1: give loadZone { sql: ${JSON.stringify(sql.replace('?', '$$1'))} }.`;
    throw Object.assign(new KinemaError('INVALID_VALUE', `The query failed (${message}). ${advice}`), {
      cause,
    });
  }
}

/**
 * Reads a zone's routes and registers them. The zone's name is only ever a bound parameter. Give `sql` for another
 * table, or for a driver that writes its placeholder another way, as PostgreSQL's `$1`.
 */
export async function loadZone(
  world: World,
  query: SqlQuery,
  zone: string,
  options: { sql?: string } & RowOptions = {},
): Promise<Route[]> {
  checkOptions('loadZone', options, ['sql', 'columns', 'onWarning']);
  const { sql = 'SELECT * FROM path_points WHERE zone = ?', ...reading } = options;
  checkZone(zone);
  // A database may match the name in another letter case. The routes belong to the zone as it was asked for.
  const routes = routesFromRows(await rowsOf(query, sql, zone), reading).map((route) =>
    route.zone === zone
      ? route
      : defineRoute({
          ...(route.source as RouteData),
          zone,
          name: [zone, route.spawnId ?? []].flat().join('/'),
        }),
  );
  world.register(...routes);
  return routes;
}

/** Stops a zone's patrols where they stand, and frees its routes and its timer. The entities are the game's to destroy. */
export function unloadZone(world: World, zone: string): void {
  checkZone(zone);
  for (const entity of patrolsIn(world, zone)) {
    if (world.has(entity, Velocity)) world.set(entity, Velocity, { dx: 0, dy: 0 });
    if (world.isAlive(entity)) world.remove(entity, Patrol);
  }
  setZoneInterval(world, zone, 0);
  world.unregister(
    ...world.assets().filter((asset) => asset.kind === routeKind.name && (asset as Route).zone === zone),
  );
}

/** Makes up time for a zone that slept: at its next step, its patrols walk these seconds more, with their events. */
export function advanceZone(world: World, zone: string, seconds: number): void {
  checkZone(zone);
  checkArgument('The seconds to advance', f64(0, { min: 0 }), seconds);
  for (const entity of patrolsIn(world, zone)) rouse(world, entity);
  const { owed, held, steady, paused } = world.storage(Patrol).columns;
  for (const row of rowsIn(world, zone)) {
    if (paused[row]) continue;
    owed[row] = (held[row] ? 0 : owed[row]) + seconds;
    held[row] = steady[row] = 0;
  }
}
