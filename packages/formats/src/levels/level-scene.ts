import { KinemaError } from '@kinema/ecs-core';
import type { Data } from '../json/json-file';
import type { TiledOptions } from '../tiled/linked';
import type { Level } from './level';
import { tileMapsOf, type LevelMap } from './level-maps';

/** What `spawnLevel` would refuse is only a warning here, since a game may give it a rule. */
function mapsOf(level: Level, { file, onWarning }: TiledOptions): LevelMap[] {
  try {
    return tileMapsOf(level, { tiles: {} });
  } catch (error) {
    if (!(error instanceof KinemaError) || error.code !== 'INVALID_DATA') throw error;
    onWarning?.({
      file: file ?? '<text>',
      line: 1,
      column: 1,
      path: '',
      message: `${error.message} Here such tiles are solid`,
    });
    return tileMapsOf(level, { tiles: {}, otherShapes: 'solid' });
  }
}

/** The terrain of some levels, as a scene's `maps` and entities. Of several worlds it takes the first. */
export function sceneOfLevels(
  levels: readonly Level[],
  options: TiledOptions,
): { maps: Data; entities: Data[] } {
  const placed = levels
    .filter(({ world }) => world === levels[0].world)
    .flatMap((level) =>
      mapsOf(level, options).map(({ x, y, map }) => ({ x: level.x + x, y: level.y + y, map })),
    );
  const names = placed.map(({ map }, i) =>
    placed.findIndex((each) => each.map.name === map.name) < i ? `${map.name} (${i + 1})` : map.name!,
  );
  return {
    maps: Object.fromEntries(placed.map(({ map }, i) => [names[i], map.source])),
    entities: placed.map(({ x, y }, i) => ({
      components: { Position: { x, y }, 'kinema/TileMap': { map: names[i] } },
    })),
  };
}
