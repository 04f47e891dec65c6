import { checkName } from './components/component';
import { fail } from './errors';
import { exactJson } from './json';

/** State that belongs to a world as a whole, such as a score. It is plain JSON data, and is in snapshots. */
export interface Resource<T extends object> {
  readonly name: string;
  /** The first value, as JSON. */
  readonly initial: string;
  /** Carries the value's type for the compiler; never set. */
  readonly value?: T;
}

/** Defines state of the world as a whole, for `world.resource`. `initial` must be plain JSON data. */
export function defineResource<T extends object>(name: string, initial: T): Resource<T> {
  checkName('A resource', name);
  return { name, initial: exactJson(initial, `Resource "${name}"`) };
}

export class Resources {
  private readonly entries = new Map<string, { value: object; initial?: string }>();
  /** The first values that this program defined. A snapshot's may be an older version's, so they are not compared. */
  private readonly defined = new Map<string, string>();

  get<T extends object>({ name, initial }: Resource<T>): T {
    const known = this.defined.get(name);
    if (known === undefined) this.defined.set(name, initial);
    else if (known !== initial)
      fail('RESOURCE_CONFLICT', `Resource "${name}" starts as both ${known} and ${initial}. Rename one.`);
    let entry = this.entries.get(name);
    if (!entry) this.entries.set(name, (entry = { value: JSON.parse(initial) as T, initial }));
    return entry.value as T;
  }

  /** Those that differ from their first value, so that merely reading one changes no checksum. */
  save(): SavedResource[] {
    return [...this.entries.keys()].sort().flatMap((name) => {
      const { value, initial } = this.entries.get(name)!;
      const json = exactJson(value, `Resource "${name}"`);
      return json === initial ? [] : { name, initial, value };
    });
  }

  load(saved: readonly SavedResource[]): void {
    this.entries.clear();
    for (const { name, initial, value } of saved) this.entries.set(name, { value, initial });
  }
}

export interface SavedResource {
  name: string;
  initial?: string;
  value: object;
}
