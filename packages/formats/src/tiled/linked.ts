// The files that a level names: templates, tilesets, and LDtk's levels.
import type { ReadOptions } from '../options';
import { parseTiled, type TiledNode } from './nodes';

/** The options of `readLevels` and `readTiled`. */
export interface TiledOptions extends ReadOptions {
  /** Gives the text of a tileset, a template or an LDtk level, by its path from the folder of the file that is being read. */
  loadFile?(path: string): string | undefined;
  /** Another name for `loadFile`. */
  loadTemplate?(path: string): string | undefined;
}

/** A path that one file has for another, from where the first one's own path begins. */
export function pathFrom(file: string, path: string): string {
  const parts: string[] = [];
  if (/^(?:[/\\]|\w+:)/.test(path)) return path;
  for (const part of [...file.split(/[/\\]/).slice(0, -1), ...path.split(/[/\\]/)]) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/** What `read` makes of a file's text, or why there is none. */
export function loadLinked<T extends object>(
  path: string,
  options: TiledOptions,
  read: (text: string) => T | string,
): T | string {
  try {
    const text = options.loadFile ? options.loadFile(path) : options.loadTemplate?.(path);
    if (text !== undefined) return read(text);
    return options.loadFile || options.loadTemplate ? 'it was not found' : 'no loadFile was given';
  } catch (error) {
    return String((error as Error)?.message ?? error);
  }
}

/** The same for a template or a tileset. */
export const loadTiled = <T extends object>(
  path: string,
  kind: 'template' | 'tileset',
  options: TiledOptions,
  read: (root: TiledNode) => T | undefined,
): T | string =>
  loadLinked(path, options, (text) => {
    const { source, root } = parseTiled(text, { file: path }, kind === 'tileset' ? kind : 'map');
    const result = root.kind === kind ? read(root) : undefined;
    source.finish();
    return result ?? `it is not a ${kind}`;
  });
