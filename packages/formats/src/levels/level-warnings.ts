import type { Fault } from '@kinema/ecs-core';
import { isNearly, pathTo } from '@kinema/movement-core';
import type { Level } from './level';
import type { LevelMap } from './level-maps';

function nearMisses(option: string, given: object = {}, known: readonly string[]): Fault[] {
  const keys = Object.keys(given).map((key) => key.toLowerCase());
  const types = [...new Set(known.map((type) => type.toLowerCase()))];
  return Object.keys(given).flatMap((key, i) => {
    const meant =
      !types.includes(keys[i]) && types.find((type) => !keys.includes(type) && isNearly(keys[i], type));
    return meant
      ? { path: pathTo(option, key), message: `is no type in this level. Did you mean "${meant}"?` }
      : [];
  });
}

/** The likely mistakes in spawning a level with some maps, and with some options. */
export function levelWarnings(
  level: Level,
  maps: readonly LevelMap[],
  options: { prefabs?: object; tiles?: object },
): Fault[] {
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
  const objects = level.objects.map(({ type, name }) => type || name);
  const tiles = level.layers.flatMap(({ legend }) => [...legend.values()].flatMap(({ type }) => type || []));
  return [
    ...warnings,
    ...nearMisses('prefabs', options.prefabs, objects),
    ...nearMisses('tiles', options.tiles, tiles),
  ];
}
