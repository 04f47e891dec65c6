import { checkArgument, checkOptions, describeValue, enumOf, KinemaError, suggest } from '@kinema/ecs-core';
import { DataReader, pathTo } from '@kinema/movement-core';
import { defineTileMap, tileMapGrammar, type TileData, type TileMapAsset } from '@kinema/terrain';
import type { Level, LevelLayer } from './level';
import { isSolidLayer, ruleFor, SYMBOLS, turned } from './tile-rule';

/** Which of a level's tiles are what, where the level does not say, or says otherwise. */
export interface TerrainRule {
  /** The names of the layers to make terrain from. By default, all. */
  layers?: readonly string[];
  /** The names of the layers whose tiles are solid unless they say otherwise. By default, those that are marked or named so. */
  solid?: readonly string[];
  /** What tiles are, by their ids or types: one of `.`, `#`, `-`, `/` and `\`, or a tile's data. */
  tiles?: Readonly<Record<number | string, string | TileData>>;
  /** What a tile becomes if its collision shape is neither a block nor a slope. By default, it is refused. */
  otherShapes?: 'refuse' | 'solid' | 'empty';
}

/** A layer of a level as a tile map. */
export interface LevelMap {
  /** The layer's name. */
  readonly name: string;
  /** Its top left corner, in the level's pixels. */
  readonly x: number;
  readonly y: number;
  readonly map: TileMapAsset;
}

export const ruleKeys = ['layers', 'solid', 'tiles', 'otherShapes'];

const filled = (tile: TileData, reader = new DataReader('A tile'), path = ''): Required<TileData> =>
  reader.fields(tileMapGrammar.tile, tile, path);

/** Data that gives only a kind or a cost leaves a tile the shape that it has. */
const onlyLabels = (tile: unknown): boolean => {
  const keys = Object.keys(tile ?? {});
  return keys.length > 0 && keys.every((key) => key === 'kind' || key === 'cost');
};

function refuse(level: Level, problem: string): never {
  throw new KinemaError('INVALID_DATA', `The level ${describeValue(level.name)} ${problem}`);
}

function readRule(level: Level, rule: TerrainRule): Map<string, TileData> {
  const reader = new DataReader('The rule for tiles');
  const names = level.layers.map(({ name }) => name);
  for (const key of ['layers', 'solid'] as const)
    reader
      .list(rule[key] ?? [], key)
      .forEach(
        (name, i) =>
          names.includes(name as string) || reader.unknownName(pathTo(key, i), 'layer', name, names),
      );
  const given = Object.entries(reader.object(rule.tiles ?? {}, 'tiles') ?? {}).map(
    ([key, tile]): [string, TileData] => {
      const path = pathTo('tiles', key);
      if (typeof tile !== 'string') {
        const all = filled(tile as TileData, reader, path);
        return [key, onlyLabels(tile) ? { ...(tile as TileData) } : all];
      }
      return [
        key,
        SYMBOLS.get(tile) ??
          reader.fault(
            path,
            `is ${describeValue(tile)}. ${suggest(tile, [...SYMBOLS.keys()] as string[])}`,
          ) ??
          {},
      ];
    },
  );
  checkArgument('otherShapes', enumOf(['refuse', 'solid', 'empty']), rule.otherShapes ?? 'refuse');
  reader.finish();
  return new Map(given);
}

/** Letters, and then the characters from "À" on. */
const symbolFor = (index: number): string =>
  String.fromCharCode(index < 26 ? 97 + index : index < 52 ? 39 + index : 140 + index);

function mapOf(
  layer: LevelLayer,
  name: string,
  tileOf: (id: number, flips: number) => TileData,
): TileMapAsset | undefined {
  const { columns, tiles: ids, flips } = layer;
  const byData = new Map(
    [...SYMBOLS].map(([symbol, tile]) => [JSON.stringify(filled(tile)), symbol as string]),
  );
  const byId = new Map([[0, '.']]);
  const tiles: Record<string, TileData> = {};
  function symbolOf(key: number): string {
    const tile = filled(tileOf(Math.floor(key / 16), key % 16));
    const data = JSON.stringify(tile);
    if (!byData.has(data)) tiles[byData.set(data, symbolFor(byData.size - SYMBOLS.size)).get(data)!] = tile;
    return byId.set(key, byData.get(data)!).get(key)!;
  }
  const rows = Array.from({ length: columns && layer.rows }, (_, row) => {
    const symbols = ids.slice(row * columns, (row + 1) * columns).map((id, column) => {
      const key = id && 16 * id + (flips?.[row * columns + column] ?? 0);
      return byId.get(key) ?? symbolOf(key);
    });
    return symbols.join('');
  });
  if ([...byId.values()].every((symbol) => symbol === '.')) return undefined;
  return defineTileMap({ name, tileSize: layer.tileWidth, tileHeight: layer.tileHeight, rows, tiles });
}

/** Makes a tile map of each layer of a level that has any terrain, or any tile with a type, which becomes its `kind`. */
export function tileMapsOf(level: Level, rule: TerrainRule = {}): LevelMap[] {
  if (!level?.layers)
    throw new KinemaError(
      'INVALID_VALUE',
      `Expected a level (got ${describeValue(level)}). Take one from the list that readLevels gives.`,
    );
  checkOptions('The rule for tiles', rule, ruleKeys, "{ solid: ['Ground'] }");
  const given = readRule(level, rule);
  const { otherShapes = 'refuse' } = rule;
  if (level.missing.length > 0 && !rule.solid && !rule.tiles)
    refuse(
      level,
      `needs ${describeValue(level.missing[0])}. Give readLevels a loadFile, or say what the tiles are with solid or tiles.`,
    );
  return level.layers.flatMap((layer) => {
    if (rule.layers && !rule.layers.includes(layer.name)) return [];
    const isSolid = rule.solid?.includes(layer.name) ?? isSolidLayer(level, layer);
    const map = mapOf(layer, `${level.name}/${layer.name}`, (id, flips) => {
      const tile = layer.legend.get(id);
      const own = given.get(String(id)) ?? (tile?.type ? given.get(tile.type) : undefined);
      const labels = onlyLabels(own) ? own : undefined;
      const data = own && !labels ? turned(own, flips) : ruleFor(tile, layer, isSolid, flips);
      if (data !== 'odd') return { ...data, kind: data.kind || tile?.type, ...labels };
      if (otherShapes !== 'refuse') return { shape: otherShapes, kind: tile!.type, ...labels };
      const shapes = tile!.shapes.map(({ shape }) => shape).join(', ');
      const advice = 'Give it a shape in tiles, or give otherShapes.';
      return refuse(
        level,
        `has tile ${id} in the layer ${describeValue(layer.name)}, whose collision shape (${shapes}) is neither a block nor a slope of the whole width. ${advice}`,
      );
    });
    return map ? { name: layer.name, x: layer.x, y: layer.y, map } : [];
  });
}
