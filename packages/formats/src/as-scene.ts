import { parseBulletML } from '@kinema/bulletml';
import type { Asset } from '@kinema/ecs-core';
import type { Path } from '@kinema/movement-bezier';
import { readXml, SourceText, type Point } from '@kinema/movement-core';
import type { Route } from '@kinema/movement-waypoint';
import { parseXml } from '@rgrove/parse-xml';
import { readMachine, readScript } from './json/definitions';
import { FORMAT_VERSION, isData, JsonFile, type Data } from './json/json-file';
import type { ReadOptions } from './options';
import { readScene } from './scene/scene';
import { readSvg } from './svg/read-svg';
import { looksLikeJson, readWaypoints } from './tables/read-waypoints';
import { readTiled, type TiledOptions } from './tiled/read-tiled';

/** The kinds of file that can be read. */
export type FileKind = 'scene' | 'script' | 'machine' | 'svg' | 'tiled' | 'waypoints' | 'bulletml';

/** The options of `asSceneData`. */
export interface AsSceneOptions extends ReadOptions, TiledOptions {
  /** Where entities start. By default, on their path or route, or else at (0, 0). */
  from?: Point;
  /** Pixels a second along paths and routes. Default 100. */
  speed?: number;
}

/** What kind of file a text is, by its content, and by its name where that does not tell. */
export function fileKindOf(text: string, options: ReadOptions = {}): FileKind {
  const source = new SourceText(text, options);
  if (/^\s*</.test(source.text)) {
    const { name, offset } = readXml(source, parseXml);
    const kind = new Map([
      ['svg', 'svg'],
      ['svg:svg', 'svg'],
      ['map', 'tiled'],
      ['template', 'tiled'],
      ['bulletml', 'bulletml'],
    ] as const).get(name as 'svg');
    return (
      kind ?? source.stop(offset, `has the root <${name}>, so it is none of SVG, a Tiled map or BulletML`)
    );
  }
  if (!looksLikeJson(source.text) && !/\.(jsonc?|tmj)$/i.test(options.file ?? '')) return 'waypoints';
  const { data } = new JsonFile(text, options);
  if (!isData(data)) return 'waypoints';
  const has = (...keys: string[]): boolean => keys.some((key) => key in data);
  if (has('layers', 'tiledversion')) return 'tiled';
  if (has('commands', 'routines')) return 'script';
  if (has('states', 'initial')) return 'machine';
  if (has('entities', 'prefabs', 'scripts', 'paths', 'routes', 'machines', 'assets')) return 'scene';
  // With its main key misspelt, a file is best told so by the reader that its content fits.
  const [first] = Object.values(data).find(Array.isArray) ?? [];
  return isData(first) && 'type' in first
    ? 'script'
    : isData(first) && !('components' in first || 'prefab' in first)
      ? 'waypoints'
      : 'scene';
}

/** One entity for each asset, under a name that no other has. */
function followers<A extends Asset>(
  section: string,
  assets: readonly A[],
  componentsOf: (asset: A, name: string) => Data,
): Data {
  const uses = new Map<string, number>();
  const named = assets.map((asset): [string, A] => {
    let name = asset.name!;
    while (uses.has(name))
      name = `${asset.name} (${uses.set(asset.name!, uses.get(asset.name!)! + 1).get(asset.name!)})`;
    uses.set(name, 1);
    return [name, asset];
  });
  return {
    [section]: Object.fromEntries(named.map(([name, asset]) => [name, asset.source])),
    entities: named.map(([id, asset]) => ({ id, components: componentsOf(asset, id) })),
  };
}

/** Checks any supported file, and returns the data of a scene that plays it. */
export function asSceneData(text: string, options: AsSceneOptions = {}): Record<string, unknown> {
  const { from, speed = 100 } = options;
  const kind = fileKindOf(text, options);
  const Position = from ?? { x: 0, y: 0 };
  const version = FORMAT_VERSION;
  if (kind === 'scene') return { version, ...readScene(text, options).data };
  if (kind === 'script' || kind === 'machine') {
    const id = (kind === 'script' ? readScript : readMachine)(text, options).name ?? kind;
    const components = { Position, [kind === 'script' ? 'MovementScript' : 'StateMachine']: { [kind]: id } };
    return {
      version,
      [`${kind}s`]: { [id]: new JsonFile(text, options).body() },
      entities: [{ id, components }],
    };
  }
  if (kind === 'bulletml') {
    const { text: plain } = parseBulletML(text, options).source as Data;
    const target = { id: 'target', components: { Position: { x: Position.x, y: Position.y + 300 } } };
    const emitter = {
      id: 'emitter',
      components: { Position, BulletMLEmitter: { pattern: 'pattern', target: 'target' } },
    };
    return { version, assets: { bulletml: { pattern: { text: plain } } }, entities: [emitter, target] };
  }
  if (kind === 'svg') {
    const componentsOf = ({ cubics }: Path, path: string): Data => ({
      Position: from ?? cubics[0][0],
      BezierPath: { path, speed, ...(from && { relative: true }) },
    });
    return { version, ...followers('paths', readSvg(text, options), componentsOf) };
  }
  const componentsOf = ({ points: [{ x, y, z }] }: Route, route: string): Data => ({
    Position: from ?? { x, y },
    Elevation: { z },
    Patrol: { route, speed },
  });
  return {
    version,
    ...followers('routes', (kind === 'tiled' ? readTiled : readWaypoints)(text, options), componentsOf),
  };
}
