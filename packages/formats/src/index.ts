export { asSceneData, fileKindOf, type AsSceneOptions, type FileKind } from './as-scene';
export { readMachine, readScript } from './json/definitions';
export { jsonSchemas } from './json/schemas';
export type { ReadOptions } from './options';
export { scenes } from './scene/pending';
export { readScene, spawnScene, type Scene } from './scene/scene';
export { readSvg, type SvgOptions } from './svg/read-svg';
export { readWaypoints } from './tables/read-waypoints';
export { readTiled, routeToPath, type TiledOptions } from './tiled/read-tiled';
