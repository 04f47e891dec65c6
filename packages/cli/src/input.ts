import { KinemaError, type ComponentType, type Plugin } from '@kinema/ecs-core';
import type { AsSceneOptions } from '@kinema/formats';
import { isUtf8 } from 'node:buffer';
import { createReadStream, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

/** A mistake in how the command was called, as against one in a file. */
export class UsageError extends Error {}

const MAX_BYTES = 64 * 1024 * 1024;

export const displayName = (file: string): string => (file === '-' ? '<stdin>' : file);

function refuse(file: string, code: 'INVALID_DATA' | 'LIMIT_EXCEEDED', message: string, line = 1): never {
  const fault = { file: displayName(file), line, column: 1, path: '', message };
  throw new KinemaError(code, `${fault.file}:${line}:1 ${message}`, [fault]);
}

/** The text of a file, or for `-`, of standard input. */
export async function readText(file: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of file === '-'
      ? process.stdin
      : createReadStream(file, { highWaterMark: 1 << 20 })) {
      chunks.push(chunk as Buffer);
      if ((size += (chunk as Buffer).length) > MAX_BYTES) break;
    }
  } catch (error) {
    refuse(file, 'INVALID_DATA', `cannot be read: ${(error as Error).message}`);
  }
  if (size > MAX_BYTES) refuse(file, 'LIMIT_EXCEEDED', 'is larger than the limit of 64 MB for a text file');
  const bytes = Buffer.concat(chunks);
  if (isUtf8(bytes)) return new TextDecoder().decode(bytes);
  const lines = bytes.toString('latin1').split(/\r\n?|\n/);
  const line = lines.findIndex((each) => !isUtf8(Buffer.from(each, 'latin1'))) + 1;
  return refuse(
    file,
    'INVALID_DATA',
    'is not UTF-8 text. Save it as UTF-8 (in a spreadsheet, "CSV UTF-8")',
    line,
  );
}

/** Templates are found beside the map. Only an ordinary file within the limit is opened. */
export const templateLoader =
  (file: string) =>
  (path: string): string | undefined => {
    const full = resolve(file === '-' ? '.' : dirname(file), path);
    const stats = statSync(full, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= MAX_BYTES ? readFileSync(full, 'utf8') : undefined;
  };

const isComponent = (value: unknown): value is ComponentType =>
  ['component', 'tag'].includes((value as ComponentType | undefined)?.kind as string);
const isPlugin = (value: unknown): value is Plugin =>
  typeof value === 'object' &&
  typeof (value as Plugin | null)?.name === 'string' &&
  ['components', 'systems', 'provides', 'requires'].some((key) => key in value!);

/** The plugins and components that some modules export. A default export may be a function that returns a plugin. */
export async function loadModules(
  modules: readonly string[],
): Promise<Pick<AsSceneOptions, 'plugins' | 'components'>> {
  const [plugins, components]: [Plugin[], ComponentType[]] = [[], []];
  for (const name of modules) {
    try {
      const path = statSync(name, { throwIfNoEntry: false })?.isFile()
        ? resolve(name)
        : createRequire(resolve('index.js')).resolve(name);
      const exports = (await import(pathToFileURL(path).href)) as Record<string, unknown>;
      const functions = Object.values(exports).filter(
        (value) => typeof value === 'function' && !isComponent(value),
      );
      const factory = functions.includes(exports.default)
        ? exports.default
        : functions.length === 1 && !Object.values(exports).some(isPlugin)
          ? functions[0]
          : undefined;
      const values = [...Object.values(exports), (factory as (() => unknown) | undefined)?.()].flat();
      if (!values.some(isPlugin) && !values.some(isComponent))
        throw new Error('it exports no plugin or component');
      plugins.push(...values.filter(isPlugin));
      components.push(...values.filter(isComponent));
    } catch (error) {
      throw new UsageError(`--plugin ${name} cannot be loaded: ${(error as Error).message.split('\n')[0]}`);
    }
  }
  return { plugins, components };
}
