import { fail } from '../errors';
import { byName } from '../json';
import type { Plugin, System } from './plugin';

function wrapped(system: System, owner: Plugin, plugins: readonly Plugin[]): System {
  return plugins.reduce((inner, plugin) => {
    const run = plugin.aroundSystem?.(inner, owner);
    return run ? { ...inner, run } : inner;
  }, system);
}

/** Puts the plugins' systems in order: by stage, then `before` and `after`, then name. */
export function schedule(plugins: readonly Plugin[]): System[] {
  // The plugins come sorted by name, and the sort is stable, so that also settles two systems of one name.
  const waiting = plugins
    .flatMap((plugin) =>
      (plugin.systems ?? []).map((system) => ({
        system,
        name: system.name,
        plugin,
        stage: system.stage ?? 0,
      })),
    )
    .sort((a, b) => a.stage - b.stage || byName(a, b));
  type Entry = (typeof waiting)[number];
  const blockerOf = (entry: Entry): Entry | undefined =>
    waiting.find(
      (other) =>
        other.stage < entry.stage ||
        [entry.system.after].flat().includes(other.name) ||
        [other.system.before].flat().includes(entry.name),
    );
  const order: System[] = [];
  while (waiting.length > 0) {
    const next = waiting.findIndex((entry) => !blockerOf(entry));
    if (next < 0) {
      const chain = [waiting[0]];
      while (chain.indexOf(chain.at(-1)!) === chain.length - 1) chain.push(blockerOf(chain.at(-1)!)!);
      const cycle = chain.slice(chain.indexOf(chain.at(-1)!));
      const names = cycle.map(({ name, plugin }) => `"${name}" of plugin "${plugin.name}"`);
      fail('ORDER_CYCLE', `No order is possible: ${names.join(' runs after ')}. Drop a before or after.`);
    }
    const [{ system, plugin }] = waiting.splice(next, 1);
    order.push(wrapped(system, plugin, plugins));
  }
  return order;
}
