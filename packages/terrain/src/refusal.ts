import { describeValue, KinemaError, type Entity, type World } from '@kinema/ecs-core';

/** Throws for an entity that lacks a component which a call needs. */
export function refuseWithout(world: World, entity: Entity, component: string): never {
  const wanted = `Expected an entity that has a ${component} (got ${describeValue(entity)}`;
  throw typeof entity === 'number' && !world.isAlive(entity)
    ? new KinemaError('DEAD_ENTITY', `${wanted}, which is not alive). Ask isAlive first.`)
    : new KinemaError('MISSING_COMPONENT', `${wanted}).`);
}
