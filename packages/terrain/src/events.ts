import { defineEvent, type Entity } from '@kinema/ecs-core';

/** A place on terrain. */
export interface TerrainPoint {
  /** The map or the platform. */
  readonly other: Entity;
  /** Pixels, on its outline. */
  readonly x: number;
  readonly y: number;
  /** A direction of length 1, out of the terrain. A floor's is (0, −1). */
  readonly normalX: number;
  readonly normalY: number;
  /** The tile, for `setTile`. Both are −1 on a platform. */
  readonly column: number;
  readonly row: number;
  /** That tile's `kind`. A platform's is `''`. */
  readonly kind: string;
}

/** A solid has hit terrain at `speed` pixels a second along the normal. Pressing on a side that it already touches is no impact. */
export const Impact = defineEvent<TerrainPoint & { readonly entity: Entity; readonly speed: number }>(
  'kinema/Impact',
);

/** A platform has pressed a solid against other terrain. The solid stays out of that, and so is inside the platform until they part. */
export const Crushed = defineEvent<{ readonly entity: Entity; readonly platform: Entity }>('kinema/Crushed');
