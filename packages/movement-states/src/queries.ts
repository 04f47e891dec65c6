import { describeValue, KinemaError, suggest, type Entity, type World } from '@kinema/ecs-core';
import { Running } from './runner';

/**
 * Sends an event to an entity's machine, which takes it at once. Returns whether a transition took it: as in XState, an
 * event that no active state wants is ignored. Throws if the entity is dead or has no `StateMachine`.
 */
export function send(world: World, entity: Entity, event: string | { readonly type: string }): boolean {
  const runner = world.cache(Running);
  const name = typeof event === 'string' ? event : event?.type;
  const row = runner.machines.rowOf(entity);
  if (typeof name !== 'string')
    throw new KinemaError('INVALID_VALUE', `An event's name must be a string (got ${describeValue(event)}).`);
  if (row >= 0) return runner.send(entity, row, name);
  if (world.isAlive(entity))
    throw new KinemaError('MISSING_COMPONENT', `Entity ${entity} has no StateMachine to send "${name}" to.`);
  throw new KinemaError(
    'DEAD_ENTITY',
    `Cannot send "${name}" to entity ${entity}: it is not alive. Ask isAlive first.`,
  );
}

/** Whether a state, given by its path from the root, is active. False without a machine; a path that it lacks throws. */
export function inState(world: World, entity: Entity, path: string): boolean {
  const runner = world.cache(Running);
  const row = runner.machines.rowOf(entity);
  if (row < 0) return false;
  const { chart, states } = runner.machines.columns.machine[row];
  const state = chart.byPath.get(path);
  if (state) return runner.configurationAt(row).active.has(state);
  const longer = states.find((each) => each.endsWith(`.${path}`));
  throw new KinemaError(
    'INVALID_VALUE',
    `The machine has no state ${describeValue(path)}. ${longer ? `Did you mean "${longer}"?` : suggest(String(path), states)}`,
  );
}

/** The paths of an entity's innermost active states, in the order of the machine's data. */
export function activeStatesOf(world: World, entity: Entity): string[] {
  const runner = world.cache(Running);
  const row = runner.machines.rowOf(entity);
  return row < 0
    ? []
    : [...runner.configurationAt(row).active]
        .filter(({ children, parent }) => parent && children.length === 0)
        .map(({ path }) => path);
}
