// Whether a world's plugins can carry on from a snapshot's.
import { fail } from '../errors';
import type { Plugin } from '../plugins/plugin';
import { optionsText } from '../plugins/resolve';
import { refuse, type Header } from './format';

type Options = Record<string, unknown>;

/** Options that were saved under an older version, as today's plugin would have been given them. */
function migrated(stored: Options, version: number, { name, migrate, options, defaults }: Plugin): Options {
  const gained = Object.entries(options ?? {}).filter(([key]) => !Object.hasOwn(defaults ?? {}, key));
  try {
    return { ...Object.fromEntries(gained), ...stored, ...migrate?.({ ...stored }, version) };
  } catch (error) {
    return fail('INVALID_DEFINITION', `The migrate of "${name}" threw: ${error}`);
  }
}

export function checkPlugins(
  { plugins }: Header,
  installed: readonly Plugin[],
  without: readonly string[],
): void {
  for (const { name, options, version = 1 } of plugins) {
    const plugin = installed.find((each) => each.name === name);
    if (!plugin && without.includes(name)) continue;
    if (!plugin) {
      const advice = `Install it with world.use(…) first, or restore with { withoutPlugins: ["${name}"] }.`;
      fail('MISSING_PLUGIN', `The snapshot needs the plugin "${name}". ${advice}`);
    }
    const latest = plugin.version ?? 1;
    if (version > latest)
      refuse(`it has version ${version} of the plugin "${name}", and this world ${latest}`);
    if (version === latest && options === optionsText(plugin)) continue;
    const stored = JSON.parse(options) as Options;
    const [needed, here] = [
      version < latest ? migrated(stored, version, plugin) : stored,
      plugin.options,
    ].map((given = {}) => {
      const stated = Object.entries(given).filter(([, value]) => value !== undefined);
      return optionsText({ name, options: { ...plugin.defaults, ...Object.fromEntries(stated) } });
    });
    if (needed !== here)
      fail(
        'PLUGIN_CONFLICT',
        `The snapshot needs "${name}" with options ${needed}, not ${here}. Install it with those or, if its options have changed for good, give it a higher version and a migrate.`,
      );
  }
}
