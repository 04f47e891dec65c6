import {
  bool,
  createAsset,
  defineAssetKind,
  describeValue,
  enumOf,
  f32,
  f64,
  KinemaError,
  optional,
  required,
  text,
  type Asset,
  type AssetKind,
} from '@kinema/ecs-core';
import { DataReader, hypot, pathTo, type Point } from '@kinema/movement-core';
import type { Cubic } from './cubic';
import { curveKinds, strideOf, toCubics, type CurveKind } from './curves';
import { measure, type Geometry } from './geometry';
import type { Sample } from './table';

/** A place on a path that raises an event when it is passed. */
export interface PathMarker {
  readonly name: string;
  /** The share of the path's length, from 0 to 1. */
  readonly at: number;
}

/** What every constructor of a path takes. */
export interface PathOptions {
  /** A label for `world.asset` and for data that names the path. */
  readonly name?: string;
  /** Joins the last point to the first. */
  readonly closed?: boolean;
  /** Places that raise `PathMarkerPassed`. */
  readonly markers?: readonly PathMarker[];
}

/** A path as plain data, for `definePath`. */
export interface PathData extends PathOptions {
  /** Default `cubic`. */
  readonly curve?: CurveKind;
  /** In pixels. */
  readonly points: readonly Point[];
}

/** A curve in the plane, which any number of entities and worlds can share. */
export interface Path extends Asset {
  readonly kind: 'path';
  /** In pixels. */
  readonly length: number;
  /** The path as cubic Bézier curves, for drawing it. */
  readonly cubics: readonly Cubic[];
  /** In the order in which they are passed. */
  readonly markers: readonly PathMarker[];
  /** The point at a distance along the path, in pixels. A distance beyond an end gives that end. */
  pointAt(distance: number): Point;
  /** The direction there, as a vector of length 1; (0, 0) on a path of no length. */
  tangentAt(distance: number): Point;
  /** @internal Worked out at first need, since a file can hold many paths that are never followed. */
  readonly geometry: Geometry;
}

/** The keys of a path's data, apart from its lists of points and markers. */
const pathFields = { name: optional(text()), curve: enumOf(curveKinds), closed: bool(false) };
const pointFields = { x: required(f32()), y: required(f32()) };
const markerFields = { name: required(text()), at: required(f64(0, { min: 0, max: 1 })) };

/** Makes a path from plain data. The other constructors are short forms of this one. */
export function definePath(data: PathData): Path {
  const reader = new DataReader(typeof data?.name === 'string' ? `The path "${data.name}"` : 'The path');
  const { name, curve, closed } = reader.fields(pathFields, data, '', ['points', 'markers']);
  // A point may be any object with an x and a y, such as a route's point or an engine's vector.
  const points = reader.list(data?.points, 'points').map((item, i) => {
    const { x, y } = reader.object(item, pathTo('points', i)) ?? { x: 0, y: 0 };
    return Object.freeze(reader.fields(pointFields, { x, y }, pathTo('points', i)));
  });
  const markers = reader
    .list(data?.markers ?? [], 'markers')
    .map((item, i) => Object.freeze(reader.fields(markerFields, item, pathTo('markers', i))));
  if (Array.isArray(data?.points) && (points.length === 0 || (points.length - 1) % strideOf(curve) !== 0)) {
    const rule =
      strideOf(curve) > 1
        ? `a start and then ${strideOf(curve)} points for each ${curve} curve`
        : 'at least one point';
    reader.fault('points', `must hold ${rule} (got ${points.length})`);
  }
  reader.finish();
  markers.sort((a, b) => a.at - b.at);

  const cubics = Object.freeze(toCubics(curve, points, closed));
  let geometry: Geometry | undefined;
  const sampleAt = (distance: number): Sample => {
    if (typeof distance !== 'number' || Number.isNaN(distance)) {
      throw new KinemaError(
        'INVALID_VALUE',
        `A distance along a path must be a number (got ${describeValue(distance)}).`,
      );
    }
    const out = { x: 0, y: 0, dx: 0, dy: 0 };
    path.geometry.even.sample(distance >= path.length ? 1 : Math.max(distance / path.length, 0), out);
    return out;
  };
  const path: Path = createAsset(
    pathKind,
    { name: name || undefined, source: { curve, closed, points, markers } },
    {
      cubics,
      markers: Object.freeze(markers),
      get geometry() {
        return (geometry ??= measure(
          cubics,
          markers.map(({ at }) => at),
        ));
      },
      get length() {
        return this.geometry.length;
      },
      pointAt(distance: number) {
        const { x, y } = sampleAt(distance);
        return { x, y };
      },
      tangentAt(distance: number) {
        const { dx, dy } = sampleAt(distance);
        const size = hypot(dx, dy) || 1;
        return { x: dx / size, y: dy / size };
      },
    },
  );
  return path;
}

/** For fields that hold a path: `asset(pathKind)`. */
export const pathKind: AssetKind<Path> = defineAssetKind({
  name: 'path',
  revive: (source, { name }) => definePath({ ...(source as PathData), name }),
});

/** The fields that a path's data is checked against, for schemas and editors. */
export const pathGrammar = { path: pathFields, point: pointFields, marker: markerFields };
