import { describeValue } from '@kinema/ecs-core';
import type { TiledOptions } from '../tiled/linked';
import type { TiledFile, TiledNode } from '../tiled/nodes';
import { layersOf, numberIn, textIn, type PlacedLayer } from '../tiled/objects';
import { excessOf, type Level, type LevelLayer } from './level';
import { idsOf } from './tile-data';
import { objectsOf } from './tiled-objects';
import { ID, Tilesets } from './tilesets';

/** Some of a layer's cells. */
interface Patch {
  left: number;
  top: number;
  columns: number;
  rows: number;
}

function wholeIn(node: TiledNode, name: string, least: number, initial?: number): number {
  const value = node.fields[name] === undefined ? initial : (numberIn(node, name) ?? least);
  if (Number.isInteger(value) && value! >= least) return value!;
  const wanted = least > -Infinity ? `a whole number of at least ${least}` : 'a whole number';
  return (
    node.complain(value === undefined ? `has no ${name}` : `has ${name} ${value}, which must be ${wanted}`) ??
    Math.max(least, 0)
  );
}

/** An infinite map's layer is in chunks, and is as large as the box round them. Any other is one patch. */
function patchesOf(
  node: TiledNode,
  map: TiledNode,
): { box: Patch; patches: (Patch & { node: TiledNode })[] } {
  const isInfinite = [true, '1'].includes(map.fields.infinite as string) && !node.fields.data;
  const chunks = node.parts('chunks');
  const patches = (chunks.length > 0 || isInfinite ? chunks : [node]).map((each) => ({
    node: each,
    left: each === node ? 0 : wholeIn(each, 'x', -Infinity),
    top: each === node ? 0 : wholeIn(each, 'y', -Infinity),
    columns: wholeIn(each, 'width', 0, each === node ? numberIn(map, 'width') : undefined),
    rows: wholeIn(each, 'height', 0, each === node ? numberIn(map, 'height') : undefined),
  }));
  let [left, top, right, bottom] =
    patches.length > 0 ? [Infinity, Infinity, -Infinity, -Infinity] : [0, 0, 0, 0];
  for (const patch of patches) {
    [left, top] = [Math.min(left, patch.left), Math.min(top, patch.top)];
    [right, bottom] = [Math.max(right, patch.left + patch.columns), Math.max(bottom, patch.top + patch.rows)];
  }
  return { box: { left, top, columns: right - left, rows: bottom - top }, patches };
}

function cellsOf(
  node: TiledNode,
  { box, patches }: ReturnType<typeof patchesOf>,
): Pick<LevelLayer, 'tiles' | 'flips'> {
  const { encoding, compression } = node.content().encoded;
  const tiles = new Array<number>(box.columns * box.rows).fill(0);
  let flips: Uint8Array | undefined;
  for (const { node: each, left, top, columns, rows } of patches) {
    let ids;
    try {
      ids = idsOf(each.content().data, encoding, compression, columns * rows);
    } catch (error) {
      each.complain((error as Error).message);
      continue;
    }
    for (let row = 0, i = 0; row < rows && columns > 0; row++) {
      for (
        let at = (top + row - box.top) * box.columns + left - box.left, end = at + columns;
        at < end;
        at++, i++
      ) {
        tiles[at] = ids[i] & ID;
        if (ids[i] > ID) (flips ??= new Uint8Array(tiles.length))[at] = (ids[i] >>> 28) & 14;
      }
    }
  }
  return flips ? { tiles, flips } : { tiles };
}

export function levelOfTiled({ source, root }: TiledFile, options: TiledOptions): Level {
  if (root.kind !== 'map') source.stop(0, 'is a Tiled template, not a map');
  const orientation = textIn(root, 'orientation') ?? 'orthogonal';
  if (orientation.trim().toLowerCase() !== 'orthogonal')
    source.stop(
      Math.max(source.text.indexOf('orientation'), 0),
      `is a map of orientation ${describeValue(orientation)}, which is not supported. A level must be orthogonal`,
    );
  const [tileWidth, tileHeight] = [wholeIn(root, 'tilewidth', 1), wholeIn(root, 'tileheight', 1)];
  const placed = layersOf(source, root);
  let total = 0;
  const sized = placed
    .filter(({ node }) => node.kind === 'tilelayer')
    .map((layer): [PlacedLayer, ReturnType<typeof patchesOf>] => {
      const size = patchesOf(layer.node, root);
      const { columns, rows } = size.box;
      const unpacked = size.patches.reduce((sum, patch) => sum + patch.columns * patch.rows, 0);
      const excess = excessOf(columns, rows, total + Math.max(unpacked - columns * rows, 0));
      if (excess)
        source.stop(
          layer.node.offset(),
          `the layer ${describeValue(textIn(layer.node, 'name') ?? '')} ${excess}`,
          'LIMIT_EXCEEDED',
        );
      total += Math.max(columns * rows, unpacked);
      return [layer, size];
    });
  source.finish();
  const missing: string[] = [];
  const tilesets = new Tilesets(source, options, tileHeight, missing);
  const used = tilesets.usedBy(root, '');
  const legend = new Map(
    used.flatMap(({ first, tileset }) =>
      [...(tileset?.tiles ?? [])].map(([id, tile]) => [first + id, tile] as const),
    ),
  );
  const layers = sized.map(([{ node, origin, visible }, size]): LevelLayer => ({
    name: textIn(node, 'name') ?? '',
    x: origin.x + size.box.left * tileWidth,
    y: origin.y + size.box.top * tileHeight,
    columns: size.box.columns,
    rows: size.box.rows,
    tileWidth,
    tileHeight,
    ...cellsOf(node, size),
    visible,
    properties: node.properties(),
    legend,
  }));
  const level: Level = {
    name: /([^/\\]*?)(?:\.\w+)?$/.exec(options.file ?? '')![1] || 'level',
    format: 'tiled',
    x: 0,
    y: 0,
    width: (numberIn(root, 'width') ?? 0) * tileWidth,
    height: (numberIn(root, 'height') ?? 0) * tileHeight,
    properties: root.properties(),
    layers,
    objects: objectsOf(placed, { source, options, tilesets, used, missing }),
    missing,
  };
  source.finish();
  return level;
}
