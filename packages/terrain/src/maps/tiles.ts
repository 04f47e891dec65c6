import { bool, enumOf, f64, text } from '@kinema/ecs-core';

const height = f64(1, { min: 0, max: 1 });

export const tileFields = {
  shape: enumOf(['empty', 'solid', 'oneWay']),
  left: height,
  right: height,
  hangs: bool(),
  kind: text(),
  cost: f64(1, { min: 1, max: 1000 }),
};

/** What a character of a map's rows stands for. */
export interface TileData {
  /** What it does to a `Solid`. A one-way tile stops only what comes down on it. Default `'empty'`. */
  readonly shape?: 'empty' | 'solid' | 'oneWay';
  /** Its height at its left edge, as a share of a whole tile's. Default 1. */
  readonly left?: number;
  /** The same at its right edge. With two heights that differ, it is a slope. Default 1. */
  readonly right?: number;
  /** Whether those heights are measured down from the top, as for a sloping ceiling. Default false. */
  readonly hangs?: boolean;
  /** A name of the game's own, such as "ladder", for `tileAt` to report. Default `''`. */
  readonly kind?: string;
  /** How many times as far it counts for a path, from 1 to 1,000. Default 1. */
  readonly cost?: number;
}

/** A tile of a map, with every default filled in. */
export interface Tile extends Readonly<Required<TileData>> {
  /** Its character in the rows. */
  readonly symbol: string;
}

export const usualTiles: Record<string, TileData> = {
  '.': {},
  ' ': {},
  '#': { shape: 'solid' },
  '-': { shape: 'oneWay' },
  '/': { shape: 'solid', left: 0 },
  '\\': { shape: 'solid', right: 0 },
};

/** The numbers of a tile's outline, in pixels from its top left corner: its box, and a slope's outward normal and place along that. */
export const OUTLINE = 6;
/** The first of them, which is one of these. */
export const NOTHING = 0;
export const ONE_WAY = 2;

export function outlinesOf(tiles: readonly Tile[], width: number, height: number): Float64Array {
  return Float64Array.from(
    tiles.flatMap(({ shape, left, right, hangs }) => {
      const tallest = Math.max(left, right) * height;
      const rise = ((right - left) * height) / width;
      const length = 1 + Math.abs(rise);
      const normalY = rise === 0 ? 0 : (hangs ? 1 : -1) / length;
      const form = tallest === 0 ? NOTHING : tileFields.shape.choices!.indexOf(shape);
      const [top, bottom] = hangs ? [0, tallest] : [height - tallest, height];
      return [form, top, bottom, -rise / length + 0, normalY, normalY * (hangs ? left : 1 - left) * height];
    }),
  );
}
