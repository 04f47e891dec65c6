import { asset, defineComponent, list } from '@kinema/ecs-core';
import { plugin } from '../plugin-name';
import { tileMapKind } from './map-asset';

/** Puts a tile map in the world, with its top left corner at the entity's `Position`. It may move, but does not turn. */
export const TileMap = defineComponent(
  'kinema/TileMap',
  {
    /** The map. Setting another forgets what `setTile` has changed. */
    map: asset(tileMapKind),
    /** For each tile that differs from the map's, in order: 256 times its cell, plus its index in the map's `tiles`. */
    changes: list(),
  },
  { plugin },
);
