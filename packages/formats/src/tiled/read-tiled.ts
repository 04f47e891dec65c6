import { describeValue, KinemaError } from '@kinema/ecs-core';
import { linePath, splinePath, type Path } from '@kinema/movement-bezier';
import type { TextOptions } from '@kinema/movement-core';
import { defineRoute, routeGrammar, type Route } from '@kinema/movement-waypoint';
import { apply, compose, rotation, translation } from '../svg/matrix';
import { parseTiled, type TiledObject } from './tiled-map';

/** The options of `readTiled`. */
export interface TiledOptions extends TextOptions {
  /** Gives the text of a template, by the path that the map has for it. */
  loadTemplate?(path: string): string | undefined;
}

/** A template's object, or why there is none. */
function loadTemplate(path: string, options: TiledOptions): TiledObject | string {
  try {
    const text = options.loadTemplate?.(path);
    if (text === undefined) return options.loadTemplate ? 'it was not found' : 'no loadTemplate was given';
    const { source, kind, objects } = parseTiled(text, { file: path });
    source.finish();
    return (kind === 'template' && objects[0]) || 'it is not a template';
  } catch (error) {
    return String((error as Error)?.message ?? error);
  }
}

/**
 * Reads the polylines and polygons of a map's object layers as routes, in world coordinates. A polygon is a `loop` and
 * a polyline is walked `once`, unless it has a custom property `mode`.
 */
export function readTiled(text: string, options: TiledOptions = {}): Route[] {
  const { source, kind, orientation = 'orthogonal', objects } = parseTiled(text, options);
  if (kind !== 'map') source.stop(0, 'is a Tiled template, not a map');
  if (!['orthogonal', 'staggered', 'hexagonal'].includes(orientation as string)) {
    source.stop(
      Math.max(source.text.indexOf('orientation'), 0),
      `is a map of orientation ${describeValue(orientation)}, whose objects are not in pixels. Isometric maps are not supported`,
    );
  }
  const templates = new Map<string, TiledObject | string>();
  const routes = objects.flatMap((own, index) => {
    if (own.template !== undefined && !templates.has(own.template)) {
      const loaded = loadTemplate(own.template, options);
      templates.set(own.template, loaded);
      if (typeof loaded === 'string')
        source.warn(
          own.offset(),
          `the template ${describeValue(own.template)} cannot be loaded, so any route in it is left out: ${loaded}`,
        );
    }
    const template = templates.get(own.template!);
    const base = typeof template === 'object' ? template : undefined;
    const { id = index + 1, name, x = 0, y = 0, rotation: degrees = 0, shape, origin } = { ...base, ...own };
    if (!shape?.points.length) return [];
    const properties = { ...base?.properties, ...own.properties };
    const matrix = compose(translation(origin.x + x, origin.y + y), rotation(degrees));
    const mode = routeGrammar.route.mode.choices!.includes(properties.mode as string)
      ? (properties.mode as Route['mode'])
      : shape.closed
        ? 'loop'
        : 'once';
    try {
      return defineRoute({
        name: name || `object${id}`,
        mode,
        properties,
        points: shape.points.map((point) => apply(matrix, point)),
      });
    } catch (error) {
      if (!(error instanceof KinemaError)) throw error;
      return source.fault(own.offset(), error.message) ?? [];
    }
  });
  source.finish();
  return routes;
}

/** A route's x and y as a path: straight from point to point, or smoothly through them. A `loop` is closed. */
export const routeToPath = (
  { name, points, mode }: Route,
  { smooth = false }: { smooth?: boolean } = {},
): Path => (smooth ? splinePath : linePath)(points, { name, closed: mode === 'loop' });
