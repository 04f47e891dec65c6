import { fail } from '../errors';
import { byName, exactJson } from '../json';
import { definePlugin, type Extension, type Plugin } from './plugin';

/** A plugin's options as text: `{}` where it has none. Snapshots can only note that a callback was given. */
export const optionsText = ({ name, options }: Plugin): string =>
  exactJson(options ?? {}, `The options of "${name}"`, {
    sorted: true,
    replace: (value) => (typeof value === 'function' ? '<function>' : value),
  });

function sameCallbacks(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || !a) return typeof a !== 'function' || a === b;
  return Object.entries(a).every(([key, value]) => sameCallbacks(value, (b as Record<string, unknown>)[key]));
}

/** Whether two plugins share no system or component. Two versions of one package do share some, and must both pass. */
function unrelated(a: Plugin, b: Plugin): boolean {
  const [ours, theirs] = [a, b].map(({ systems = [], components = [] }) =>
    [...systems, ...components].map((each) => each?.name),
  );
  return ours.length + theirs.length > 0 && !ours.some((name) => theirs.includes(name));
}

/** The plugins given and all that they require: one for each name, with its explicit options if any, sorted by name. */
export function resolvePlugins(plugins: readonly Plugin[]): Plugin[] {
  const chosen = new Map<string, { plugin: Plugin; source: string }>();
  const visit = (plugin: Plugin, chain: readonly string[]): void => {
    const { name } = definePlugin(plugin);
    if (chain.includes(name))
      fail('ORDER_CYCLE', `Plugins require each other: ${[...chain, name].join(' → ')}.`);
    const earlier = chosen.get(name);
    const [was, is] = [earlier && optionsText(earlier.plugin), optionsText(plugin)];
    const source = `${is} from ${chain.length ? `"${chain.at(-1)}"` : 'use()'}`;
    if (earlier && is === was && unrelated(earlier.plugin, plugin))
      fail('PLUGIN_CONFLICT', `"${name}" names two different plugins. Rename one.`);
    if (earlier && (is === '{}' || (is === was && sameCallbacks(plugin.options, earlier.plugin.options))))
      return;
    if (earlier && was !== '{}') {
      fail(
        'PLUGIN_CONFLICT',
        `"${name}" has two sets of options: ${earlier.source}, and ${source}. Give one.`,
      );
    }
    chosen.set(name, { plugin, source });
    for (const needed of plugin.requires ?? []) visit(needed, [...chain, name]);
  };
  for (const plugin of plugins) visit(plugin, []);
  return [...chosen.values()].map(({ plugin }) => plugin).sort(byName);
}

/** What some plugins, and those that they require, provide for an extension, in order of plugin name. */
export function contributionsTo<T>(extension: Extension<T>, plugins: readonly Plugin[]): T[] {
  return resolvePlugins(plugins)
    .flatMap((plugin) => plugin.provides ?? [])
    .filter((contribution) => contribution.extension === extension.name)
    .map((contribution) => contribution.value as T);
}
