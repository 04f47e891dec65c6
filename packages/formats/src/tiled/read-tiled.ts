import { checkOptions, describeValue, KinemaError, suggest } from '@kinema/ecs-core';
import { linePath, splinePath, type Path } from '@kinema/movement-bezier';
import type { SourceText } from '@kinema/movement-core';
import { defineRoute, routeGrammar, type Route } from '@kinema/movement-waypoint';
import { checkReadOptions } from '../options';
import { apply, compose, rotation, translation } from '../svg/matrix';
import { loadTiled, type TiledOptions } from './linked';
import { parseTiled } from './nodes';
import { layersOf, objectOf, type TiledObject } from './objects';

const inPixels = ['orthogonal', 'staggered', 'hexagonal'];

function checkOrientation(source: SourceText, given: unknown): void {
  const orientation = typeof given === 'string' ? given.trim().toLowerCase() : '';
  if (given === undefined || given === null || inPixels.includes(orientation)) return;
  const cause =
    orientation === 'isometric'
      ? 'whose objects are not in pixels. Isometric maps are not supported'
      : `which is not supported. ${suggest(orientation, inPixels)}`;
  source.stop(
    Math.max(source.text.indexOf('orientation'), 0),
    `is a map of orientation ${describeValue(given)}, ${cause}`,
  );
}

/** The mode that an object's properties ask for, or else its template's, spelt as freely as in a table. */
function modeOf(source: SourceText, own: TiledObject, base?: TiledObject): Route['mode'] | undefined {
  const [, given] =
    [own, base]
      .flatMap((object) => Object.entries(object?.properties ?? {}))
      .find(([name]) => name.trim().toLowerCase() === 'mode') ?? [];
  const modes = routeGrammar.route.mode.choices as readonly Route['mode'][];
  const text = typeof given === 'string' ? given : (JSON.stringify(given ?? undefined) ?? '');
  const plain = text.toLowerCase().replace(/[\s_-]/g, '');
  const mode = modes.find((each) => each.toLowerCase() === plain);
  // A game may use the property for its own ends, so this is no error.
  if (!mode && plain)
    source.warn(
      own.node.offset(),
      `the property "mode" is ${describeValue(given)}, which is no mode of a route, so the shape decides. ${suggest(text, modes)}`,
    );
  return mode;
}

/**
 * Reads the polylines and polygons of a map's object layers as routes, in world coordinates. A polygon is a `loop` and
 * a polyline is walked `once`, unless it has a custom property `mode`.
 */
export function readTiled(text: string, options: TiledOptions = {}): Route[] {
  return routesIn(text, options, true);
}

/** `areAll` is false for a map that is read as a level too, where it need have no routes, and missing templates have been reported. */
export function routesIn(text: string, options: TiledOptions, areAll: boolean): Route[] {
  checkReadOptions(options);
  const { source, root } = parseTiled(text, options);
  if (root.kind !== 'map') source.stop(0, 'is a Tiled template, not a map');
  const objects = layersOf(source, root).flatMap(({ node, origin }) =>
    node.parts('objects').map((each) => ({ ...objectOf(each), origin })),
  );
  checkOrientation(source, root.fields.orientation);
  const templates = new Map<string, TiledObject | string>();
  const routes = objects.flatMap((own, index) => {
    if (own.template !== undefined && !templates.has(own.template)) {
      const loaded = loadTiled(
        own.template,
        'template',
        options,
        (file) => file.part('object') && objectOf(file.part('object')!),
      );
      templates.set(own.template, loaded);
      if (typeof loaded === 'string' && areAll)
        source.warn(
          own.node.offset(),
          `the template ${describeValue(own.template)} cannot be loaded, so any route in it is left out: ${loaded}`,
        );
    }
    const template = templates.get(own.template!);
    const base = typeof template === 'object' ? template : undefined;
    const { id = index + 1, name, x = 0, y = 0, rotation: degrees = 0, shape, origin } = { ...base, ...own };
    if (!shape?.points.length) return [];
    const properties = { ...base?.properties, ...own.properties };
    const matrix = compose(translation(origin.x + x, origin.y + y), rotation(degrees));
    const mode = modeOf(source, own, base) ?? (shape.closed ? 'loop' : 'once');
    try {
      return defineRoute({
        name: name || `object${id}`,
        mode,
        properties,
        points: shape.points.map((point) => apply(matrix, point)),
      });
    } catch (error) {
      if (!(error instanceof KinemaError)) throw error;
      return source.fault(own.node.offset(), error.message) ?? [];
    }
  });
  source.finish();
  // A template that could not be loaded has had its own warning, and may hold a route.
  if (
    areAll &&
    routes.length === 0 &&
    [...templates.values()].every((template) => typeof template === 'object')
  )
    source.warn(0, 'has no polyline or polygon in an object layer, so it gives no routes');
  return routes;
}

/** A route's x and y as a path: straight from point to point, or smoothly through them. A `loop` is closed. */
export function routeToPath({ name, points, mode }: Route, options: { smooth?: boolean } = {}): Path {
  checkOptions('routeToPath', options, ['smooth']);
  return (options.smooth ? splinePath : linePath)(points, { name, closed: mode === 'loop' });
}
