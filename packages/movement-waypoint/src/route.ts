import {
  createAsset,
  defineAssetKind,
  enumOf,
  f32,
  f64,
  optional,
  required,
  text,
  type Asset,
  type AssetKind,
} from '@kinema/ecs-core';
import { DataReader, pathTo } from '@kinema/movement-core';
import { plugin } from './plugin-name';

export const routeModes = ['loop', 'pingPong', 'once', 'random'] as const;
/** What follows a point: the next in a `loop`, the next there and back, the next only `once`, or any other at `random`. */
export type RouteMode = (typeof routeModes)[number];

/** A place on a route, in pixels. */
export interface Point3 {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** One point of a route. */
export interface RoutePoint extends Point3 {
  /** Seconds to stand here. */
  readonly pause?: number;
  /** Radians to face on arriving, for an entity with `Facing`. */
  readonly heading?: number;
  /** Pixels a second on the way here, instead of the patrol's own. */
  readonly speed?: number;
  /** The time of departure for this point: seconds after the lap began. */
  readonly time?: number;
  /** Its number in the table that it came from. */
  readonly step?: number;
}

/** A route as plain data, for `defineRoute`. */
export interface RouteData {
  readonly name?: string;
  /** `z` is 0 where it is left out. */
  readonly points: readonly (Omit<RoutePoint, 'z' | 'heading'> & { z?: number; heading?: number | string })[];
  /** Default `loop`. */
  readonly mode?: RouteMode;
  /** The zone whose timer updates its patrols. */
  readonly zone?: string;
  /** The spawn that it belongs to. It is text, since a database's ids can be too large for a number. */
  readonly spawnId?: string;
  /** The game's own plain data about it. */
  readonly properties?: Readonly<Record<string, unknown>>;
}

/** Points to walk, which any number of entities and worlds can share. */
export interface Route extends Asset {
  readonly kind: 'route';
  readonly points: readonly RoutePoint[];
  readonly mode: RouteMode;
  readonly zone: string | undefined;
  readonly spawnId: string | undefined;
  readonly properties: Readonly<Record<string, unknown>>;
  /** @internal Whether a lap takes no time at all. */
  readonly still: boolean;
}

/** The keys of a route's data, apart from its points and properties; and those of a point. */
export const routeFields = {
  name: optional(text()),
  mode: enumOf(routeModes),
  zone: optional(text()),
  spawnId: optional(text()),
};
export const routePointFields = {
  x: required(f32()),
  y: required(f32()),
  z: f32(),
  pause: optional(f64(0, { min: 0 })),
  heading: optional(f64(0, { angle: true })),
  speed: optional(f64(0, { above: 0 })),
  time: optional(f64(0, { min: 0 })),
  step: optional(f64()),
};

/** Checks a route. A bad one gets a single error that lists every fault with its path. */
export function defineRoute(data: RouteData): Route {
  const reader = new DataReader(typeof data?.name === 'string' ? `The route "${data.name}"` : 'The route');
  const { name, mode, zone, spawnId } = reader.fields(routeFields, data, '', ['points', 'properties']);
  const given = reader
    .list(data?.points, 'points')
    .map((point, i) => reader.fields(routePointFields, point, pathTo('points', i)));
  if (Array.isArray(data?.points) && given.length === 0)
    reader.fault('points', 'must hold at least one point');
  const properties = data?.properties === undefined ? {} : reader.object(data.properties, 'properties');
  reader.finish();
  const [first] = given;
  const still = given.every(
    ({ x, y, z, pause, time }) => x === first.x && y === first.y && z === first.z && !pause && !time,
  );
  // The asset's frozen copy of the source is also what it shows, so that a large route is held once.
  const source = (): Route => route.source as Route;
  const route: Route = createAsset(
    routeKind,
    {
      name: name || undefined,
      source: { points: given, mode, zone, spawnId, properties },
      plugins: [plugin],
    },
    {
      mode,
      zone,
      spawnId,
      still,
      get points() {
        return source().points;
      },
      get properties() {
        return source().properties;
      },
    },
  );
  return route;
}

/** For fields that hold a route: `asset(routeKind)`. */
export const routeKind: AssetKind<Route> = defineAssetKind({
  name: 'route',
  revive: (source, { name }) => defineRoute({ ...(source as RouteData), name }),
});

/** The fields that a route's data is checked against, for schemas and editors. */
export const routeGrammar = { route: routeFields, point: routePointFields };
