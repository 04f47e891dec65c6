import { checkName, checkVersion } from './components/component';
import { describeValue, fail } from './errors';
import { byName, exactJson, isPlainObject } from './json';
import { checkOptions } from './suggest';

/** The options of `defineResource`. */
export interface ResourceOptions {
  /** Raise it when stored values need `migrate`. A new key needs neither: it takes its first value. Default 1. */
  readonly version?: number;
  /**
   * Takes the stored value of an older version, and returns the keys that need other values, with `undefined` for one
   * that is to go. The rest carry over. It runs when the resource is next asked for.
   */
  migrate?(stored: Record<string, unknown>, version: number): Record<string, unknown>;
}

/** State that belongs to a world as a whole, such as a score. It is plain JSON data, and is in snapshots. */
export interface Resource<T extends object> extends ResourceOptions {
  readonly name: string;
  /** The first value, as JSON. */
  readonly initial: string;
  /** Carries the value's type for the compiler; never set. */
  readonly value?: T;
}

export interface SavedResource {
  name: string;
  version: number;
  initial: string;
  value: object;
}

const jsonOf = (name: string, value: unknown, sorted = false): string =>
  exactJson(value, `Resource "${name}"`, { sorted });

/** Defines state of the world as a whole, for `world.resource`. `initial` must be an object of plain JSON data. */
export function defineResource<T extends object>(
  name: string,
  initial: T,
  options: ResourceOptions = {},
): Resource<T> {
  checkName('A resource', name);
  checkOptions(name, options, ['version', 'migrate']);
  checkVersion(name, options.version);
  if (!isPlainObject(initial))
    fail('INVALID_DEFINITION', `Resource "${name}" must be an object (got ${describeValue(initial)}).`);
  return { ...options, name, initial: jsonOf(name, initial) };
}

/** A stored value under today's definition. It is a copy, so that a `migrate` which throws spoils nothing. */
function upgraded(saved: SavedResource, { name, initial, version = 1, migrate }: Resource<object>): object {
  if (saved.version > version)
    fail('RESOURCE_CONFLICT', `Resource "${name}" was saved as version ${saved.version}, not ${version}.`);
  const parse = (json: string): Record<string, unknown> => JSON.parse(json) as Record<string, unknown>;
  const [stored, was, is] = [jsonOf(name, saved.value), saved.initial, initial].map(parse);
  const changed = saved.version < version ? migrate?.(stored, saved.version) : undefined;
  const value = parse(jsonOf(name, { ...stored, ...changed }));
  for (const key in is) if (!Object.hasOwn(was, key) && !Object.hasOwn(value, key)) value[key] = is[key];
  return value;
}

export class Resources {
  private entries = new Map<string, SavedResource>();
  /** The definitions that this program has shown. An entry may instead be from an older one's snapshot. */
  private readonly defined = new Map<string, Resource<object>>();
  /** The one that was asked for last, since systems mostly ask for the same one again. */
  private latest: Resource<object> | undefined;
  private latestValue: object | undefined;

  get<T extends object>(resource: Resource<T>): T {
    if (resource === this.latest && this.latestValue) return this.latestValue as T;
    const { name, initial, version = 1 } = this.checked(resource);
    let entry = this.entries.get(name);
    if (entry?.initial !== initial || entry.version !== version) {
      const value = entry ? upgraded(entry, resource) : (JSON.parse(initial) as object);
      this.entries.set(name, (entry = { name, version, initial, value }));
    }
    this.latest = resource;
    return (this.latestValue = entry.value as T);
  }

  /** All that were ever asked for, with their keys in order, since a game may loop over them. */
  save(): SavedResource[] {
    return [...this.entries.values()].sort(byName);
  }

  /** What a checksum covers: the values that differ from their first, so that merely reading one changes nothing. */
  changed(): string[] {
    return this.save().flatMap(({ name, initial, value }) => {
      // A key that holds `undefined` loses its place in a snapshot, so the order of keys must not count.
      const json = jsonOf(name, value, true);
      return json === jsonOf(name, JSON.parse(initial), true) ? [] : [name, json];
    });
  }

  load(saved: readonly SavedResource[]): void {
    this.latestValue = undefined;
    this.entries = new Map(saved.map((entry) => [entry.name, entry]));
  }

  private checked(resource: Resource<object>): Resource<object> {
    const known = this.defined.get(resource?.name);
    if (known && known === resource) return known;
    if (typeof resource?.initial !== 'string')
      fail('INVALID_VALUE', `Expected a resource (got ${describeValue(resource)}).`);
    const { name, initial, version = 1 } = resource;
    if (!known) this.defined.set(name, resource);
    else if (known.initial !== initial || (known.version ?? 1) !== version)
      fail(
        'RESOURCE_CONFLICT',
        `"${name}" names two resources: ${known.initial} and ${initial}. Rename one.`,
      );
    return resource;
  }
}
