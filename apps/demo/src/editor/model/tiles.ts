// A scene's tile maps, and painting them.
import { KinemaError } from '@kinema/ecs-core';
import type { Point } from '@kinema/movement-core';
import { defineTileMap, type TileMapAsset, type TileMapData } from '@kinema/terrain';
import { SceneDocument } from './document';
import { endOf, insertAfter, type Change } from './layout';
import { Revision, type Revisable } from './revision';
import type { Tool } from './tool';

/** The most columns or rows by which one stroke makes a map larger. */
const MOST_GROWTH = 256;

/** A map of the text, with its top left corner where an entity has it. */
export interface PlacedMap extends Point {
  name: string;
  map: TileMapAsset;
}

/** The maps that are sound, by name. One whose text is as it was in `before` is not read again. */
export function mapsOf(document: SceneDocument, before: Maps = new Map()): Maps {
  const maps: Maps = new Map();
  for (const name of Object.keys(document.dataAt(['maps']))) {
    const node = document.nodeAt(['maps', name])!;
    const text = document.text.slice(node.offset, endOf(node));
    try {
      const earlier = before.get(name);
      const data = document.get(['maps', name]) as TileMapData;
      maps.set(name, earlier?.text === text ? earlier : { text, map: defineTileMap(data) });
    } catch (error) {
      if (!(error instanceof KinemaError)) throw error;
    }
  }
  return maps;
}

export type Maps = Map<string, { text: string; map: TileMapAsset }>;

export const cellOf = ({ x, y, map }: PlacedMap, at: Point): Point => ({
  x: Math.floor((at.x - x) / map.tileWidth),
  y: Math.floor((at.y - y) / map.tileHeight),
});

export function covers(placed: PlacedMap, at: Point): boolean {
  const { x, y } = cellOf(placed, at);
  return x >= 0 && y >= 0 && x < placed.map.columns && y < placed.map.rows;
}

/** Sets some cells of a map. It grows to the right and downward to hold any that is not empty. */
function paint(
  document: SceneDocument,
  { name, map }: PlacedMap,
  cells: readonly Point[],
  symbol: string,
): Change[] {
  const nodes = document.nodeAt(['maps', name, 'rows'])!.children!;
  const room = symbol === '.' ? 0 : MOST_GROWTH;
  const inside = cells.filter(
    ({ x, y }) => x >= 0 && y >= 0 && x < map.columns + room && y < map.rows + room,
  );
  const columns = inside.reduce((most, { x }) => Math.max(most, x + 1), map.columns);
  const count = inside.reduce((most, { y }) => Math.max(most, y + 1), map.rows);
  const rows = Array.from({ length: count }, (_, y) => {
    const own = inside.filter((cell) => cell.y === y);
    const old = nodes[y]?.value as string | undefined;
    if (old !== undefined && own.length === 0 && columns === map.columns) return old;
    const row = [...(old ?? '')];
    while (row.length < columns) row.push('.');
    for (const { x } of own) row[x] = symbol;
    return row.join('');
  });
  const added = rows.slice(nodes.length).map((row) => JSON.stringify(row));
  return [
    ...nodes.flatMap((node, y) =>
      rows[y] === node.value ? [] : { from: node.offset, to: endOf(node), insert: JSON.stringify(rows[y]) },
    ),
    ...(added.length > 0 ? insertAfter(document.text, nodes.at(-1)!, added) : []),
  ];
}

/** Paints a tile on every cell that a drag passes. */
export class Brush implements Tool {
  private stroke:
    | { document: SceneDocument; placed: PlacedMap; symbol: string; revision: Revision; cells: Point[] }
    | undefined;

  /** `aim` gives the map and the tile for a stroke that begins at a point. */
  constructor(
    private readonly pane: Revisable,
    private readonly aim: (at: Point) => { placed: PlacedMap; symbol: string } | undefined,
  ) {}

  down(at: Point): void {
    const aimed = this.aim(at);
    const [document, revision] = [SceneDocument.of(this.pane.text)!, new Revision(this.pane)];
    this.stroke = aimed && { ...aimed, document, revision, cells: [] };
    this.drag(at);
  }

  drag(at: Point): void {
    if (!this.stroke) return;
    const { document, placed, symbol, revision, cells } = this.stroke;
    const to = cellOf(placed, at);
    const from = cells.at(-1) ?? { x: to.x - 1, y: to.y };
    const steps = Math.min(Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)), 10_000);
    for (let step = 1; step <= steps; step++) {
      const along = (axis: 'x' | 'y'): number =>
        Math.round(from[axis] + ((to[axis] - from[axis]) * step) / steps);
      cells.push({ x: along('x'), y: along('y') });
    }
    if (steps > 0) revision.to(paint(document, placed, cells, symbol));
  }

  cancel(): void {
    this.stroke?.revision.cancel();
  }
}
