import type { AssetKind } from '../assets/asset';
import { checkName, checkVersion, type ComponentType } from '../components/component';
import { fail } from '../errors';
import type { Entity } from '../entity';
import { checkOptions } from '../suggest';
import type { World } from '../world';

/** A function that runs once in every step. Systems sort by stage, then `before` and `after`, then name. */
export interface System {
  /** What `before` and `after` call it. */
  readonly name: string;
  /** Lower stages run first. Default 0. */
  readonly stage?: number;
  /** Names of systems that must run later. One that is not installed is ignored. */
  readonly before?: string | readonly string[];
  /** Names of systems that must run earlier. One that is not installed is ignored. */
  readonly after?: string | readonly string[];
  /** The system is skipped while no entity has any of these components, and then costs next to nothing. */
  readonly onlyWith?: readonly ComponentType[];
  /** `dt` is the step's length in seconds. */
  run(world: World, dt: number): void;
}

/** Why a component is going: by `remove`, by an `add` over it, or with its entity. */
export type RemovalCause = 'removed' | 'replaced' | 'destroyed';

/** Callbacks that run at once when a component changes. Writes to raw columns and `restore` run none. */
export interface ComponentHooks<Data = Record<string, unknown>> {
  readonly component: ComponentType<Data> | ComponentType;
  /** Limits the hooks to entities that have this component too. Changes to the others stay as fast as with no hooks. */
  readonly only?: ComponentType;
  /** Runs before `spawn`, `add` or `set` changes anything, and throws to refuse it. In `spawn`, `entity` is 0. */
  check?(world: World, entity: Entity, values: Data): void;
  /** After `spawn` or `add`, when every component of that call is in place. */
  onAdd?(world: World, entity: Entity): void;
  /** After `set`, or a write to a row. `given` holds the fields that were written. */
  onSet?(world: World, entity: Entity, before: Data, given: Partial<Data>): void;
  /** Runs while the component can still be read. */
  onRemove?(world: World, entity: Entity, cause: RemovalCause): void;
  /** Runs before `suspend` copies the component's fields, to write back progress that is kept elsewhere. */
  onSuspend?(world: World, entity: Entity): void;
  /** Runs when `resume` has added the component, run `onAdd`, and then put its hidden fields back. */
  onResume?(world: World, entity: Entity): void;
  /** True if `resume` must leave the hidden fields as `onAdd` has set them, since older values would be false. */
  readonly restarts?: boolean;
}

/** A list that one plugin reads and any plugin can add to. */
export interface Extension<T> {
  readonly name: string;
  /** Wraps a value for a plugin's `provides`, with any hooks that must come with it. */
  provide(value: T, hooks?: readonly ComponentHooks[]): Contribution;
}

/** One entry of a plugin's `provides`. */
export interface Contribution {
  readonly extension: string;
  readonly value: unknown;
  readonly hooks?: readonly ComponentHooks[];
}

/** A feature, as a description with no state of its own. One object can serve many worlds. */
export interface Plugin {
  /** Unique, such as `acme/recharging`. */
  readonly name: string;
  /** The options that the user gave, if any. Snapshots record them, and two different sets conflict. */
  readonly options?: object;
  /** What each option means when it is left out. A snapshot that leaves one out then opens where it is stated, and the other way round. */
  readonly defaults?: object;
  /**
   * Raise it when the options change, so that older snapshots open. An option that one lacks, and that has no default,
   * may then have any value. Default 1.
   */
  readonly version?: number;
  /** Takes the stored options of an older version, and returns those that need other values, with `undefined` for one that is gone. */
  migrate?(stored: Record<string, unknown>, version: number): Record<string, unknown>;
  /** Plugins that are installed with it. */
  readonly requires?: readonly Plugin[];
  /** Its components, so that snapshots and data files can name them. */
  readonly components?: readonly ComponentType[];
  /** Owning groups. A component can be in only one. */
  readonly groups?: readonly (readonly ComponentType[])[];
  /** What runs in every step. */
  readonly systems?: readonly System[];
  /** What runs at once when a component changes. */
  readonly hooks?: readonly ComponentHooks[];
  /** Its kinds of asset, so that snapshots which carry them can be restored. */
  readonly assetKinds?: readonly AssetKind[];
  /** What it adds to other plugins' extensions. */
  readonly provides?: readonly Contribution[];
  /**
   * Is asked about each installed system. It may return a function to run in place of the system's own, which calls that
   * one and does something before or after it.
   */
  aroundSystem?(system: System, owner: Plugin): System['run'] | undefined;
  /** Runs before a snapshot or a checksum, to write back progress that a kernel keeps in cached fields. */
  onSave?(world: World): void;
  /** Rebuilds caches after a restore. It must not change the state. */
  onRestore?(world: World): void;
}

export const hooksOf = (plugin: Plugin): ComponentHooks[] => [
  ...(plugin.hooks ?? []),
  ...(plugin.provides ?? []).flatMap((contribution) => contribution.hooks ?? []),
];

export const HOOK_KEYS = [
  'component',
  'only',
  'check',
  'onAdd',
  'onSet',
  'onRemove',
  'onSuspend',
  'onResume',
  'restarts',
];

const PLUGIN_KEYS = [
  'name',
  'options',
  'defaults',
  'version',
  'migrate',
  'requires',
  'components',
  'groups',
  'systems',
  'hooks',
  'assetKinds',
  'provides',
  'aroundSystem',
  'onSave',
  'onRestore',
];

/** Checks a plugin's shape, and returns it. */
export function definePlugin(plugin: Plugin): Plugin {
  if (typeof plugin === 'function')
    fail('INVALID_DEFINITION', 'Expected a plugin, not a function. Call it first.');
  checkName('A plugin', plugin?.name);
  checkOptions('A plugin', plugin, PLUGIN_KEYS);
  checkVersion(`"${plugin.name}"`, plugin.version);
  for (const system of plugin.systems ?? []) {
    checkName(`A system of "${plugin.name}"`, system?.name);
    const what = `System "${system.name}"`;
    checkOptions(what, system, ['name', 'stage', 'before', 'after', 'onlyWith', 'run']);
    // `stage: Stage.misspelt` is undefined, and must not pass for the default.
    if (typeof system.run !== 'function' || ('stage' in system && !Number.isFinite(system.stage)))
      fail('INVALID_DEFINITION', `${what} needs a run function, and a stage that is a number.`);
    if (system.onlyWith !== undefined && !Array.isArray(system.onlyWith))
      fail('INVALID_DEFINITION', `${what} needs a list of components for onlyWith.`);
    for (const other of [system.before ?? [], system.after ?? []].flat())
      checkName(`Each before and after of "${system.name}"`, other);
  }
  for (const hooks of hooksOf(plugin)) checkOptions(`A hook of "${plugin.name}"`, hooks, HOOK_KEYS);
  return plugin;
}

/** Defines a list that plugins add to with `provides`, and that `world.contributions` reads. */
export function defineExtension<T>(name: string): Extension<T> {
  return { name, provide: (value, hooks) => ({ extension: name, value, hooks }) };
}
