import {
  asset,
  bool,
  cached,
  defineCache,
  defineComponent,
  defineEvent,
  defineExtension,
  f32,
  f64,
  hidden,
  i32,
  later,
  list,
  required,
  scratch,
  u32,
  type Entity,
  type World,
} from '@kinema/ecs-core';
import { coastingFields, FrameChange, PatrolWays } from '@kinema/movement-core';
import { routeKind, type Route, type RoutePoint } from './route';
import { plugin } from './plugin-name';
import { Walker, type FindWay } from './walker';

/** An entity's height: the z of its route. */
export const Elevation = defineComponent(
  'Elevation',
  {
    /** In pixels, as x and y are. */
    z: f32(),
  },
  { plugin },
);

/** Walks a route, from where the entity stands to its first point and on. */
export const Patrol = defineComponent(
  'Patrol',
  {
    /** The route to walk. */
    route: asset(routeKind),
    /** Pixels a second along the leg, in three dimensions. */
    speed: required(f64(0, { min: 0 })),
    /** The index of the last point reached, or -1. Setting it makes the entity walk to the point after. */
    lastStep: i32(-1, { min: -1 }),
    /** Holds it where it is, with its pauses and its timetable. */
    paused: bool(false),
    ...coastingFields(),
    // The walker's fields.
    phase: hidden(u32()),
    nextStep: hidden(i32()),
    returning: hidden(u32()),
    seed: hidden(u32()),
    elapsed: hidden(f64()),
    duration: hidden(f64()),
    lapTime: hidden(f64()),
    fromX: hidden(f64()),
    fromY: hidden(f64()),
    fromZ: hidden(f64()),
    way: list(),
    /** Once the entity has left its parent: where the frame is that the patrol began in. */
    originX: later(hidden(f64())),
    originY: later(hidden(f64())),
    frameAngle: later(hidden(f64())),
    /** The stamp of the walls that its way was last checked against. */
    walls: later(hidden(i32())),
    /** The height that it last gave the entity. */
    shownZ: hidden(f32()),
    /** Whether it was at a standstill when it last ran, so that the seconds since then do not count. */
    held: hidden(bool()),
    /** Pixels a second by which it rises, while a kernel may walk it on along a slope. Otherwise 0. */
    climb: cached(f64()),
    heightRow: scratch(i32()),
  },
  {
    plugin,
    validate: ({ route, lastStep }) =>
      lastStep < route.points.length
        ? undefined
        : `lastStep must be below the route's ${route.points.length} points (got ${lastStep}). Give -1 with a new route`,
  },
);

/** What `WaypointReached` and `WaypointLeft` carry. */
export interface WaypointEvent {
  entity: Entity;
  route: Route;
  /** The index of the point in the route, as `lastStep` counts. */
  index: number;
  point: RoutePoint;
}

/** A patrol arrived at a point. */
export const WaypointReached = defineEvent<WaypointEvent>('kinema/WaypointReached');
/** A patrol set off from a point, after its pause. */
export const WaypointLeft = defineEvent<WaypointEvent>('kinema/WaypointLeft');
/** A patrol came to the end of a `once` route, and was removed. */
export const PatrolFinished = defineEvent<{ entity: Entity; route: Route }>('kinema/PatrolFinished');

export const WayFinder = defineExtension<FindWay | undefined>('kinema/way-finder');

const Walkers = defineCache('kinema/walker', () => ({
  plugins: undefined as unknown,
  walker: new Walker(undefined),
}));

/** A game's own pathfinder comes before the map's. */
function walkerFor(world: World): Walker {
  const [[findWay], [ways]] = [world.contributions(WayFinder), world.contributions(PatrolWays)];
  if (findWay || !ways) return new Walker(findWay);
  const walker: Walker = new Walker((from, to) => ways.find(world, walker.entity, from, to), true);
  return walker;
}

/** The world's one walker, loaded with a row. Its `way` is the row's own list. */
export function loadWalker(world: World, row: number): Walker {
  const cache = world.cache(Walkers);
  if (cache.plugins !== world.plugins)
    Object.assign(cache, { plugins: world.plugins, walker: walkerFor(world) });
  const { walker } = cache;
  const { columns } = world.storage(Patrol);
  walker.entity = world.storage(Patrol).entityAt(row);
  walker.route = columns.route[row];
  walker.speed = columns.speed[row];
  walker.phase = columns.phase[row];
  walker.lastStep = columns.lastStep[row];
  walker.nextStep = columns.nextStep[row];
  walker.returning = columns.returning[row];
  walker.dice.seed = columns.seed[row];
  walker.elapsed = columns.elapsed[row];
  walker.duration = columns.duration[row];
  walker.lapTime = columns.lapTime[row];
  walker.x = columns.fromX[row];
  walker.y = columns.fromY[row];
  walker.z = columns.fromZ[row];
  walker.way = columns.way[row];
  const { originX, originY, frameAngle } = columns;
  const left = originX[row] !== 0 || originY[row] !== 0 || frameAngle[row] !== 0;
  walker.places = left
    ? new FrameChange(originX[row], originY[row], frameAngle[row], { x: 0, y: 0 })
    : undefined;
  return walker;
}

export function saveWalker(world: World, row: number, walker: Walker): void {
  const { columns } = world.storage(Patrol);
  columns.phase[row] = walker.phase;
  columns.lastStep[row] = walker.lastStep;
  columns.nextStep[row] = walker.nextStep;
  columns.returning[row] = walker.returning;
  columns.seed[row] = walker.dice.seed;
  columns.elapsed[row] = walker.elapsed;
  columns.duration[row] = walker.duration;
  columns.lapTime[row] = walker.lapTime;
  columns.fromX[row] = walker.x;
  columns.fromY[row] = walker.y;
  columns.fromZ[row] = walker.z;
}
