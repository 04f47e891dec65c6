import type { Fault } from '@kinema/ecs-core';
import { isNearly, pathTo } from '@kinema/movement-core';
import type { Level } from './level';
import type { LevelMap } from './level-maps';

/** The likely mistakes in spawning a level with some maps, and with some keys in `prefabs`. */
export function levelWarnings(level: Level, maps: readonly LevelMap[], keys: readonly string[]): Fault[] {
  const warnings: Fault[] = [];
  const drawn = level.layers
    .filter(({ tiles }) => tiles.some(Boolean))
    .map(({ name }) => JSON.stringify(name));
  const hasTerrain = maps.some(({ map }) => map.cells.some((cell) => map.tiles[cell].shape !== 'empty'));
  if (drawn.length > 0 && !hasTerrain)
    warnings.push({
      path: 'solid',
      message: `names no layer, so no tile is terrain. The layers are ${drawn.join(', ')}`,
    });
  const lowered = keys.map((key) => key.toLowerCase());
  const types = new Set(level.objects.map(({ type, name }) => (type || name).toLowerCase()));
  lowered.forEach((key, i) => {
    const meant =
      !types.has(key) && [...types].find((type) => !lowered.includes(type) && isNearly(key, type));
    if (meant)
      warnings.push({
        path: pathTo('prefabs', keys[i]),
        message: `is no object's type. Did you mean "${meant}"?`,
      });
  });
  return warnings;
}
