export { Crushed, Impact, type TerrainPoint } from './events';
export { gridOf, setTile, tileAt, type PlacedTile } from './maps/editing';
export type { TileGrid } from './maps/grids';
export {
  defineTileMap,
  MOST_TILES,
  tileMapGrammar,
  tileMapKind,
  type TileMapAsset,
  type TileMapData,
} from './maps/map-asset';
export { TileMap } from './maps/tile-map';
export type { Tile, TileData } from './maps/tiles';
export { Platform } from './platform';
export { terrain } from './plugin';
export {
  groundAhead,
  hasRoom,
  lineOfSight,
  rayToTerrain,
  type TerrainHit,
  type TerrainRayOptions,
} from './queries';
export { dropThrough } from './solids/alone';
export { Solid } from './solids/solid';
