import { parseBulletML } from '@kinema/bulletml';
import type { Asset } from '@kinema/ecs-core';
import type { Path } from '@kinema/movement-bezier';
import { isNearly, readXml, SourceText, type Point } from '@kinema/movement-core';
import { scriptGrammar } from '@kinema/movement-script';
import { RouteTable, type Route } from '@kinema/movement-waypoint';
import { parseXml } from '@rgrove/parse-xml';
import { readMachine, readScript } from './json/definitions';
import { FORMAT_VERSION, isData, JsonFile, type Data } from './json/json-file';
import { isLdtk } from './levels/ldtk';
import { sceneOfLevels } from './levels/level-scene';
import { readLevels } from './levels/read-levels';
import { checkReadOptions, knownPlugins, type ReadOptions } from './options';
import { readScene } from './scene/scene';
import { readSvg } from './svg/read-svg';
import { pointsKeyOf } from './tables/json-rows';
import { looksLikeJson, readWaypoints } from './tables/read-waypoints';
import type { TiledOptions } from './tiled/linked';
import { parseTiled } from './tiled/nodes';
import { layersOf } from './tiled/objects';
import { routesIn } from './tiled/read-tiled';

/** The kinds of file that can be read. */
export type FileKind = 'scene' | 'script' | 'machine' | 'svg' | 'tiled' | 'ldtk' | 'waypoints' | 'bulletml';

/** The options of `asSceneData`. */
export interface AsSceneOptions extends TiledOptions {
  /** Where entities start. By default, on their path or route, or else at (0, 0). */
  from?: Point;
  /** Pixels a second along paths and routes. Default 100. */
  speed?: number;
}

/** The top-level keys that mark each kind of JSON file. */
const marks: [FileKind, string[]][] = [
  ['tiled', ['layers', 'tiledversion']],
  ['script', ['commands', 'routines']],
  ['machine', ['states', 'initial']],
  ['scene', ['entities', 'prefabs', 'scripts', 'paths', 'routes', 'machines', 'assets']],
];

/** The kind of file that a list belongs in. */
function kindOfList(list: readonly unknown[], options: ReadOptions): FileKind | undefined {
  const [first] = list;
  if (!isData(first)) return undefined;
  const { keys } = new RouteTable(Object.keys(first), { columns: options.columns });
  const cells = new Map(
    Object.entries(first).map(([name, value], i) => [keys[i] ?? RouteTable.keyOf(name), value]),
  );
  const hasPlace = cells.has('x') && cells.has('y');
  // Rows may have a column "type" of their own, and so do the parts of phpMyAdmin's export.
  if (['header', 'database', 'table'].includes(cells.get('type') as string)) return 'waypoints';
  if (cells.has('type') && !hasPlace && !pointsKeyOf(first)) return 'script';
  const commands = cells.has('type') ? scriptGrammar(knownPlugins({ plugins: options.plugins })) : [];
  const commandOf = (item: unknown): (typeof commands)[number] | undefined =>
    commands.find(({ type }) => isData(item) && type === item.type);
  if (commandOf(first)?.fields.x && list.every(commandOf)) return 'script';
  if (cells.has('components') || cells.has('prefab')) return hasPlace ? 'waypoints' : 'scene';
  return hasPlace || pointsKeyOf(first) ? 'waypoints' : undefined;
}

/** A file with its main key misspelt or missing goes to the reader that it fits, which can best say what is wrong. */
function kindOfJson(data: unknown, options: ReadOptions): FileKind {
  if (!isData(data)) return (Array.isArray(data) && kindOfList(data, options)) || 'waypoints';
  if (isLdtk(data)) return 'ldtk';
  const markedBy = (matches: (key: string, mark: string) => boolean): FileKind | undefined =>
    marks.find(([, names]) => Object.keys(data).some((key) => names.some((name) => matches(key, name))))?.[0];
  // A scene holds its routes and paths by name, so a list under either key is no sign of one.
  const isTable = (key: string): boolean =>
    ['routes', 'paths'].includes(key) &&
    Array.isArray(data[key]) &&
    kindOfList(data[key], options) === 'waypoints';
  const lists = Object.values(data).filter(Array.isArray);
  const listed = Array.isArray(data.rows)
    ? 'waypoints'
    : kindOfList(lists.find(([first]) => isData(first)) ?? [], options);
  return (
    markedBy((key, mark) => key === mark && !isTable(key)) ??
    (isData(data.maps) ? 'scene' : undefined) ??
    (listed === 'waypoints' ? listed : markedBy((key, mark) => isNearly(key.trim().toLowerCase(), mark))) ??
    listed ??
    (lists.some(([first]) => isData(first)) ? 'waypoints' : 'scene')
  );
}

/** What kind of file a text is, by its content, and by its name where that does not tell. */
export function fileKindOf(text: string, options: ReadOptions = {}): FileKind {
  const source = new SourceText(text, options);
  if (/^\s*</.test(source.text)) {
    const { name, offset } = readXml(source, parseXml);
    const kind = new Map([
      ['svg', 'svg'],
      ['map', 'tiled'],
      ['template', 'tiled'],
      ['bulletml', 'bulletml'],
    ] as const).get(name as 'svg');
    return (
      kind ?? source.stop(offset, `has the root <${name}>, so it is none of SVG, a Tiled map or BulletML`)
    );
  }
  if (!looksLikeJson(source.text) && !/\.(jsonc?|tmj|ldtkl?)$/i.test(options.file ?? '')) return 'waypoints';
  return kindOfJson(new JsonFile(text, options).data, options);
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

/** Only an orthogonal map with a tile layer is a level. Any other may still have routes. */
function terrainIn(text: string, options: TiledOptions): ReturnType<typeof sceneOfLevels> {
  const { source, root } = parseTiled(text, options);
  const isLevel =
    root.fields.orientation === 'orthogonal' &&
    layersOf(source, root).some(({ node }) => node.kind === 'tilelayer');
  return sceneOfLevels(isLevel ? readLevels(text, options) : [], options);
}

/** Checks any supported file, and returns the data of a scene that plays it. */
export function asSceneData(text: string, options: AsSceneOptions = {}): Record<string, unknown> {
  const { from, speed = 100, ...reading } = options;
  checkReadOptions(reading);
  const kind = fileKindOf(text, reading);
  const Position = from ?? { x: 0, y: 0 };
  const version = FORMAT_VERSION;
  if (kind === 'scene') return { version, ...readScene(text, reading).data };
  if (kind === 'script' || kind === 'machine') {
    const id = (kind === 'script' ? readScript : readMachine)(text, reading).name ?? kind;
    const parts = { Position, [kind === 'script' ? 'MovementScript' : 'StateMachine']: { [kind]: id } };
    return {
      version,
      [`${kind}s`]: { [id]: new JsonFile(text, reading).body() },
      entities: [{ id, components: parts }],
    };
  }
  if (kind === 'bulletml') {
    const { text: plain } = parseBulletML(text, { file: options.file, onWarning: options.onWarning })
      .source as Data;
    const target = { id: 'target', components: { Position: { x: Position.x, y: Position.y + 300 } } };
    const emitter = {
      id: 'emitter',
      components: { Position, BulletMLEmitter: { pattern: 'pattern', target: 'target' } },
    };
    return { version, assets: { bulletml: { pattern: { text: plain } } }, entities: [emitter, target] };
  }
  if (kind === 'ldtk') return { version, ...sceneOfLevels(readLevels(text, reading), reading) };
  if (kind === 'svg') {
    const componentsOf = ({ cubics }: Path, path: string): Data => ({
      Position: from ?? cubics[0][0],
      BezierPath: { path, speed, ...(from && { relative: true }) },
    });
    return {
      version,
      ...followers('paths', readSvg(text, { ...reading, formerNames: false }), componentsOf),
    };
  }
  const componentsOf = ({ points: [{ x, y, z }] }: Route, route: string): Data => ({
    Position: from ?? { x, y },
    Elevation: { z },
    Patrol: { route, speed },
  });
  if (kind === 'waypoints')
    return { version, ...followers('routes', readWaypoints(text, reading), componentsOf) };
  const { maps, entities } = terrainIn(text, reading);
  const walked = followers('routes', routesIn(text, reading, entities.length === 0), componentsOf);
  return entities.length > 0
    ? { version, maps, ...walked, entities: [...(walked.entities as Data[]), ...entities] }
    : { version, ...walked };
}
