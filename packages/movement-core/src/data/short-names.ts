// What is new in Kinema has a name that begins with `kinema/`, so that a game's own names go on working. Data may leave that out.
import { defineExtension, type ComponentType, type Contribution } from '@kinema/ecs-core';

const PREFIX = 'kinema/';

export const isReserved = (name: string): boolean => name.startsWith(PREFIX);

export const ForData = defineExtension<ComponentType>('kinema/for-data');

/** For a plugin's `provides`: lets data name a component whose name begins with `kinema/`. */
export const provideToData = (component: ComponentType): Contribution => ForData.provide(component);

/** Things by the names that data gives them: `Collider` for `kinema/Collider`, unless another has that name itself. */
export function byShortName<T extends { readonly name: string }>(things: readonly T[]): Map<string, T> {
  const names = new Set(things.map(({ name }) => name));
  const shortest = (name: string): string =>
    isReserved(name) && !names.has(name.slice(PREFIX.length)) ? name.slice(PREFIX.length) : name;
  return new Map(things.map((thing) => [shortest(thing.name), thing]));
}

/** Looks in a map from `byShortName`, by that name or by the whole one. */
export function findByName<T extends { readonly name: string }>(
  things: ReadonlyMap<string, T>,
  name: unknown,
): T | undefined {
  const short = things.get(String(name).slice(PREFIX.length));
  return things.get(name as string) ?? (short?.name === name ? short : undefined);
}
