import type { ComponentType } from '../components/component';
import { fail } from '../errors';
import { Group } from '../storage/group';
import type { Stores } from '../storage/stores';
import { Agenda } from './agenda';
import { hooksOf, type ComponentHooks, type Extension, type Plugin, type System } from './plugin';
import { contributionsTo, resolvePlugins } from './resolve';
import { schedule } from './schedule';

const labelOf = (group: readonly { name: string }[]): string =>
  group
    .map(({ name }) => name)
    .sort()
    .join(' + ');

/** A world's plugins. All that follows from them is worked out afresh at each `use`, so their order cannot matter. */
export class InstalledPlugins {
  list: readonly Plugin[] = [];
  systems: readonly System[] = [];
  agenda = new Agenda([]);
  private names = new Set<string>();
  private readonly given: Plugin[] = [];
  private pluginHooks: ComponentHooks[] = [];
  private readonly gameHooks = new Set<ComponentHooks>();
  private readonly extensions = new Map<string, unknown[]>();

  has(name: string): boolean {
    return this.names.has(name);
  }

  /** Whether a `use` would install anything, or give it other options. */
  wouldChange(plugin: Plugin): boolean {
    return resolvePlugins([...this.given, plugin]).some((each) => !this.list.includes(each));
  }

  use(plugin: Plugin, stores: Stores): void {
    const list = resolvePlugins([...this.given, plugin]);
    if (list.every((each) => this.list.includes(each))) return;
    const systems = schedule(list);
    const hooks = list.flatMap(hooksOf);
    const groups = checkGroups(list);
    const types = [
      ...list.flatMap((each) => each.components ?? []),
      ...groups.flat(),
      ...systems.flatMap(({ onlyWith = [] }) => onlyWith),
      ...hooks.flatMap(({ component, only }) => (only ? [component, only] : component)),
    ];
    const seen = new Map<string, ComponentType>();
    for (const type of types) {
      stores.check(type, seen.get(type?.name));
      seen.set(type.name, type);
    }
    // Taking over from a snapshot's stand-in can throw, so it comes before any change.
    for (const type of types) if (stores.named.has(type.name)) stores.of(type);

    this.given.push(plugin);
    this.list = list;
    this.names = new Set(list.map(({ name }) => name));
    this.systems = systems;
    this.pluginHooks = hooks;
    this.extensions.clear();
    for (const type of types) stores.of(type);
    this.agenda = new Agenda(systems, stores);
    for (const members of groups) {
      if (stores.of(members[0]).group) continue;
      const group = new Group(members.map((type) => stores.of(type)));
      for (const store of group.stores) store.group = group;
      group.rebuild();
    }
    this.attachHooks(stores);
  }

  watch(hooks: ComponentHooks, stores: Stores): () => void {
    stores.of(hooks.component);
    this.gameHooks.add(hooks);
    this.attachHooks(stores);
    return () => {
      if (this.gameHooks.delete(hooks)) this.attachHooks(stores);
    };
  }

  contributions<T>(extension: Extension<T>): readonly T[] {
    let values = this.extensions.get(extension.name);
    if (!values) this.extensions.set(extension.name, (values = contributionsTo(extension, this.list)));
    return values as T[];
  }

  private attachHooks(stores: Stores): void {
    const all = [...this.pluginHooks, ...this.gameHooks];
    for (const store of stores.sorted) {
      const own = all.filter(({ component }) => component.name === store.name);
      store.hooks = own.filter(({ only }) => !only);
      store.gated = own.flatMap((hooks) => (hooks.only ? { gate: stores.of(hooks.only), hooks } : []));
    }
    stores.review();
  }
}

function checkGroups(plugins: readonly Plugin[]): (readonly ComponentType[])[] {
  const owners = new Map<string, { label: string; plugin: string }>();
  for (const { name: plugin, groups = [] } of plugins) {
    for (const group of groups) {
      const label = labelOf(group);
      if (new Set(group).size < 2)
        fail('INVALID_DEFINITION', `A group of "${plugin}" needs two components or more.`);
      for (const { name } of group) {
        const owner = owners.get(name);
        if (owner && owner.label !== label) {
          fail(
            'PLUGIN_CONFLICT',
            `${name} can be in one group: "${owner.plugin}" has ${owner.label}, "${plugin}" ${label}.`,
          );
        }
        owners.set(name, { label, plugin });
      }
    }
  }
  return plugins.flatMap((plugin) => plugin.groups ?? []);
}
