import type { ComponentType, Plugin } from '@kinema/ecs-core';
import type { AsSceneOptions } from '@kinema/formats';
import { resolve as resolveImport } from 'import-meta-resolve';
import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { UsageError } from './input';

const isComponent = (value: unknown): value is ComponentType =>
  ['component', 'tag'].includes((value as ComponentType | undefined)?.kind as string);
const isPlugin = (value: unknown): value is Plugin =>
  typeof value === 'object' &&
  typeof (value as Plugin | null)?.name === 'string' &&
  ['components', 'systems', 'provides', 'requires'].some((key) => key in value!);

/** A file, or a package as the working directory would find it by `require` or else by `import`. */
function addressOf(name: string): string {
  if (statSync(name, { throwIfNoEntry: false })?.isFile()) return pathToFileURL(name).href;
  const here = pathToFileURL(resolve('index.js')).href;
  try {
    return pathToFileURL(createRequire(here).resolve(name)).href;
  } catch {
    return resolveImport(name, here);
  }
}

/** Node gives all of a CommonJS module's `exports` as its default export. */
async function exportsOf(name: string): Promise<Record<string, unknown>> {
  const exports = (await import(addressOf(name))) as Record<string, unknown>;
  const whole = exports.default;
  const isWhole =
    typeof whole === 'object' && !Array.isArray(whole) && !isPlugin(whole) && !isComponent(whole);
  return isWhole ? { ...exports, default: undefined, ...whole } : exports;
}

/** The plugins and components that some modules export. A default export may be a function that returns a plugin. */
export async function loadModules(
  modules: readonly string[],
): Promise<Pick<AsSceneOptions, 'plugins' | 'components'>> {
  const [plugins, components]: [Plugin[], ComponentType[]] = [[], []];
  for (const name of modules) {
    try {
      const exports = await exportsOf(name);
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
