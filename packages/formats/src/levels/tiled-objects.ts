import { describeValue } from '@kinema/ecs-core';
import type { SourceText } from '@kinema/movement-core';
import type { Data } from '../json/json-file';
import { apply, compose, rotation, translation } from '../svg/matrix';
import { loadTiled, type TiledOptions } from '../tiled/linked';
import type { TiledNode } from '../tiled/nodes';
import { numberIn, objectOf, textIn, typeOf, type PlacedLayer, type TiledObject } from '../tiled/objects';
import type { LevelObject } from './level';
import { holderOf, ID, shapeOf, type Tilesets, type UsedTileset } from './tilesets';

/** All that one file states of an object. */
interface Stated extends TiledObject {
  type?: string;
  width?: number;
  height?: number;
  form?: LevelObject['shape'];
  /** Its tile's tileset, and its id there. */
  tile?: { holder: UsedTileset; id: number };
}

function statedOf(node: TiledNode, used: readonly UsedTileset[]): Stated {
  const gid = (numberIn(node, 'gid') ?? 0) & ID;
  const holder =
    gid > 0 ? (holderOf(used, gid) ?? { first: 1, path: undefined, tileset: undefined }) : undefined;
  const more = {
    type: typeOf(node),
    width: numberIn(node, 'width'),
    height: numberIn(node, 'height'),
    form: holder ? 'tile' : shapeOf(node),
    tile: holder && { holder, id: gid - holder.first },
  };
  return {
    ...objectOf(node),
    ...Object.fromEntries(Object.entries(more).filter(([, value]) => value !== undefined)),
  };
}

interface Surroundings {
  source: SourceText;
  options: TiledOptions;
  tilesets: Tilesets;
  used: readonly UsedTileset[];
  missing: string[];
}

export function objectsOf(
  layers: readonly PlacedLayer[],
  { source, options, tilesets, used, missing }: Surroundings,
): LevelObject[] {
  const templates = new Map<string, Stated | undefined>();
  function templateOf({ template: path, node }: Stated): Stated | undefined {
    if (path === undefined || templates.has(path)) return templates.get(path!);
    const found = loadTiled(path, 'template', options, (root) => {
      const object = root.part('object');
      return (
        object &&
        statedOf(
          object,
          tilesets.usedBy(root, path, () => node.offset()),
        )
      );
    });
    if (typeof found === 'string') {
      missing.push(path);
      source.warn(
        node.offset(),
        `the template ${describeValue(path)} cannot be loaded, so its objects lack what it says: ${found}`,
      );
    }
    return templates.set(path, typeof found === 'string' ? undefined : found).get(path);
  }

  const all = layers.flatMap((layer) =>
    layer.node.parts('objects').map((node) => ({ layer, own: statedOf(node, used) })),
  );
  return all.map(({ layer, own }, index) => {
    const base = templateOf(own);
    const { tile, form = 'rectangle', shape, rotation: degrees = 0, ...stated } = { ...base, ...own };
    const tileset = tile?.holder.tileset;
    const about = tileset?.tiles.get(tile!.id);
    const [width, height] = [stated.width || (tileset?.width ?? 0), stated.height || (tileset?.height ?? 0)];
    const anchor = tile ? (tileset?.anchor ?? { x: 0, y: 1 }) : { x: 0, y: 0 };
    const matrix = compose(
      translation(layer.origin.x + (stated.x ?? 0), layer.origin.y + (stated.y ?? 0)),
      rotation(degrees),
    );
    const properties = { ...about?.properties, ...base?.properties, ...own.properties };
    const references = [...(base?.node.references() ?? []), ...own.node.references()].map((path) => {
      const ids = [
        path.reduce<unknown>((value, key) => (value as Data | undefined)?.[key], properties),
      ].flat();
      return [path.join('.'), ids.filter(Boolean) as number[]] as const;
    });
    // A template numbers its tiles by its own list of tilesets.
    const first =
      tile && (own.tile ? tile.holder : used.find(({ path }) => path === tile.holder.path))?.first;
    return {
      id: own.id ?? index + 1,
      name: stated.name ?? '',
      type: stated.type ?? about?.type ?? '',
      layer: textIn(layer.node, 'name') ?? '',
      ...apply(matrix, { x: (0.5 - anchor.x) * width, y: (0.5 - anchor.y) * height }),
      width,
      height,
      angle: (degrees / 180) * Math.PI,
      shape: form,
      points: shape?.points.map((point) => apply(matrix, point)) ?? [],
      ...(first && { tile: first + tile.id }),
      properties,
      references: Object.fromEntries(references),
    };
  });
}
