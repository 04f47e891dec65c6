import type { Point } from '@kinema/movement-core';
import { MOST_TILES } from '@kinema/terrain';

/** The most tiles in all the layers of a file. */
const MOST_IN_FILE = 2 * MOST_TILES;

/** What is wrong with a layer's size, if anything, when the layers before it have `before` tiles. */
export function excessOf(columns: number, rows: number, before: number): string | undefined {
  if (columns * rows > MOST_TILES)
    return `has ${columns} × ${rows} tiles, and the limit for a layer is ${MOST_TILES}`;
  return before + columns * rows > MOST_IN_FILE
    ? `takes the file past the limit of ${MOST_IN_FILE} tiles`
    : undefined;
}

/** What a tileset says of a tile, or LDtk of an IntGrid's value. */
export interface LevelTile {
  /** Its class in Tiled, or its identifier in LDtk. It may be empty. */
  readonly type: string;
  readonly properties: Readonly<Record<string, unknown>>;
  /** Its collision shapes, each as corners in pixels from its cell's top left. An ellipse has those of its box. */
  readonly shapes: readonly { readonly shape: LevelObject['shape']; readonly points: readonly Point[] }[];
}

/** A tile layer of Tiled's, or an IntGrid layer of LDtk's. */
export interface LevelLayer {
  readonly name: string;
  /** Its top left corner, in the level's pixels. */
  readonly x: number;
  readonly y: number;
  readonly columns: number;
  readonly rows: number;
  /** Pixels. */
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** The ids row by row, without flip bits, and 0 for none. */
  readonly tiles: readonly number[];
  /** For each tile, the sum of 8 if it is flipped across, 4 if up and down, and 2 if about its diagonal. Left out if none is. */
  readonly flips?: Uint8Array;
  readonly visible: boolean;
  readonly properties: Readonly<Record<string, unknown>>;
  /** By id, the tiles of which the file says anything. */
  readonly legend: ReadonlyMap<number, LevelTile>;
}

/** An object of Tiled's, or an entity of LDtk's. */
export interface LevelObject {
  /** A number in Tiled, and the `iid` in LDtk. */
  readonly id: number | string;
  readonly name: string;
  /** Its class in Tiled, which may come from its template or its tile, or its identifier in LDtk. It may be empty. */
  readonly type: string;
  /** The name of its layer. */
  readonly layer: string;
  /** The centre of its box, in the level's pixels. A polyline or a polygon has no box, and these are its origin. */
  readonly x: number;
  readonly y: number;
  /** Pixels. */
  readonly width: number;
  readonly height: number;
  /** Radians by which its box is turned. */
  readonly angle: number;
  readonly shape: 'rectangle' | 'ellipse' | 'capsule' | 'point' | 'polyline' | 'polygon' | 'text' | 'tile';
  /** A polyline's or a polygon's corners, in the level's pixels. Other shapes have none. */
  readonly points: readonly Point[];
  /** A tile object's id, without flip bits. */
  readonly tile?: number;
  /** LDtk's points are the centres of their cells, in the level's pixels. */
  readonly properties: Readonly<Record<string, unknown>>;
  /** The properties that name other objects, each as a list of their ids. A member of a class is under `outer.inner`. */
  readonly references: Readonly<Record<string, readonly (number | string)[]>>;
}

/** A Tiled map, or one level of an LDtk project. */
export interface Level {
  /** LDtk's identifier, or the name of a Tiled file without its folder and ending. */
  readonly name: string;
  readonly format: 'tiled' | 'ldtk';
  /** Its world's identifier, in an LDtk project of several. */
  readonly world?: string;
  /** Its top left corner in its world, in pixels. */
  readonly x: number;
  readonly y: number;
  /** Pixels. */
  readonly width: number;
  readonly height: number;
  readonly properties: Readonly<Record<string, unknown>>;
  /** In the file's order. */
  readonly layers: readonly LevelLayer[];
  readonly objects: readonly LevelObject[];
  /** The paths of the tilesets and templates that could not be loaded. */
  readonly missing: readonly string[];
}
