import {
  bool,
  checkArgument,
  checkOptions,
  describeValue,
  f64,
  KinemaError,
  required,
} from '@kinema/ecs-core';
import type { Point } from '@kinema/movement-core';
import type { TileGrid, TileMapAsset } from '@kinema/terrain';
import { groundOf } from './ground';
import { Trip } from './trip';

/** The options of `findPath`. */
export interface PathOptions {
  /** Whether the path goes at any angle. Otherwise it lists every tile's centre on the way. Default true. */
  smooth?: boolean;
  /** Pixels that the body reaches to each side. Default 0. */
  radius?: number;
  /** Whether a path to a place that cannot be reached ends as near to it as it can. Default false. */
  nearest?: boolean;
}

const [pixels, reach, flag] = [
  required(f64(0, { min: -1e30, max: 1e30 })),
  f64(0, { min: 0, max: 1e9 }),
  bool(),
];

/**
 * The shortest way between two points, in the map's pixels and with both ends, or `undefined` if there is none. Give it a map, or
 * `gridOf(world, mapEntity)` for the tiles as `setTile` has left them.
 */
export function findPath(
  map: TileMapAsset | TileGrid,
  from: Readonly<Point>,
  to: Readonly<Point>,
  options: PathOptions = {},
): Point[] | undefined {
  if (!map?.cells)
    throw new KinemaError(
      'INVALID_VALUE',
      `findPath takes a map from defineTileMap, or gridOf(world, mapEntity) (got ${describeValue(map)}).`,
    );
  checkArgument("A path's from.x", pixels, from?.x);
  checkArgument("A path's from.y", pixels, from.y);
  checkArgument("A path's to.x", pixels, to?.x);
  checkArgument("A path's to.y", pixels, to.y);
  checkOptions('findPath', options, ['smooth', 'radius', 'nearest'], '{ radius: 8 }');
  const { smooth = true, radius = 0, nearest = false } = options;
  checkArgument('smooth', flag, smooth);
  checkArgument('radius', reach, radius);
  checkArgument('nearest', flag, nearest);
  const trip = new Trip();
  trip.begin(groundOf(map), radius);
  [trip.from.x, trip.from.y, trip.to.x, trip.to.y] = [from.x, from.y, to.x, to.y];
  if (!trip.locate(nearest, false)) return undefined;
  return smooth ? trip.corners() : trip.steps();
}
