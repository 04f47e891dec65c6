import { describeValue, KinemaError } from '@kinema/ecs-core';
import { isData, JsonFile } from '../json/json-file';
import { checkReadOptions } from '../options';
import type { TiledOptions } from '../tiled/linked';
import { isXml, parseTiled, tiledFromJson } from '../tiled/nodes';
import { isLdtk, levelsOfLdtk } from './ldtk';
import type { Level } from './level';
import { levelOfTiled } from './tiled-level';

/** Reads the one level of a Tiled map, in TMX or JSON, or all the levels of an LDtk project. */
export function readLevels(text: string, options: TiledOptions = {}): Level[] {
  checkReadOptions(options);
  if (/^[^\n{<]{1,999}\.(tmx|tmj|json|ldtk)$/i.test(text))
    throw new KinemaError(
      'INVALID_VALUE',
      `readLevels takes a file's text, not its name (got ${describeValue(text)}).`,
    );
  if (isXml(text)) return [levelOfTiled(parseTiled(text, options), options)];
  const file = new JsonFile(text, options);
  const { data, source } = file;
  if (isLdtk(data)) return levelsOfLdtk(file, options);
  if (isData(data) && (Array.isArray(data.layers) || isData(data.object)))
    return [levelOfTiled(tiledFromJson(file), options)];
  const isWorld = isData(data) && data.type === 'world';
  return source.stop(
    file.offsetOf(''),
    isWorld
      ? 'is a Tiled world, which is not supported. Read each of its maps'
      : 'is neither a Tiled map, which has "layers", nor an LDtk project, which has "levels"',
  );
}
