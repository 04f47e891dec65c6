import {
  defineExtension,
  KinemaError,
  type ComponentHooks,
  type ComponentType,
  type Contribution,
  type Entity,
  type Fields,
  type World,
} from '@kinema/ecs-core';
import { Children, Parent, parentOf } from '../hierarchy/parent';

interface Support {
  component: ComponentType;
  field: string;
}

export const Supports = defineExtension<Support>('kinema/supports');

const Targets = defineExtension<Support>('kinema/targets');

/** Throws if an entity would come to stand on itself. Such a loop feeds its own motion back, and flies apart. */
export function refuseCycle(world: World, entity: Entity, support: Entity, what: string): void {
  const kinds = world.contributions(Supports).filter(({ component }) => world.storage(component).size > 0);
  // Nothing stands on most entities, so building a long chain does not walk it each time.
  if (entity === 0 || (entity !== support && kinds.length === 0 && !world.has(entity, Children))) return;
  const beneath = new Set([support]);
  for (const at of beneath) {
    if (at === entity) {
      throw new KinemaError(
        'PARENT_CYCLE',
        `${what} would make entity ${entity} ride on or follow itself. Detach ${support} from it first.`,
      );
    }
    beneath.add(parentOf(world, at));
    for (const { component, field } of kinds)
      beneath.add((world.get(at, component) as Record<string, Entity> | undefined)?.[field] ?? 0);
  }
}

/** For a plugin's `provides`: says that a component places its entity by the one in a field. Loops are then refused. */
export function provideSupport<F extends Fields>(
  component: ComponentType<unknown, F>,
  field: keyof F & string,
): Contribution {
  const check: ComponentHooks['check'] = (world, entity, values) =>
    refuseCycle(world, entity, values[field] as Entity, `${component.name}.${field}`);
  return Supports.provide({ component, field }, [{ component, check }]);
}

/** For a plugin's `provides`: says that a component gives up on the entity in a field if that has no `Position`. A scene then holds it back until that entity arrives. */
export const provideTarget = <F extends Fields>(
  component: ComponentType<unknown, F>,
  field: keyof F & string,
): Contribution => Targets.provide({ component, field });

/** What a component with these values depends on: the entities that it is placed by, and those that it only makes for. */
export function dependenciesOf(
  world: World,
  { name }: ComponentType,
  values: Readonly<Record<string, unknown>>,
): { supports: Entity[]; targets: Entity[] } {
  const named = (kinds: readonly Support[]): Entity[] =>
    kinds.flatMap(({ component, field }) => (component.name === name && (values[field] as Entity)) || []);
  return {
    supports: named([{ component: Parent, field: 'entity' }, ...world.contributions(Supports)]),
    targets: named(world.contributions(Targets)),
  };
}
