import { resume, suspend, type Entity, type World } from '@kinema/ecs-core';
import type { Hold, State } from './chart';
import { plugin } from './plugin-name';
import type { Configuration } from './tables';

type Holds = ReadonlyMap<string, Hold>;

const NONE: Holds = new Map();

const inOrder = (holds: Iterable<Hold>): Hold[] =>
  [...holds].sort((a, b) => (a.type.name < b.type.name ? -1 : 1));

/** Whether `changeHolds` would give the entity, or give back, a component that the guards of `to` are about. */
export const renewsSubject = (
  from: Configuration | undefined,
  to: Configuration,
  entered: readonly State[],
): boolean =>
  to.subjects.some((name) => {
    const hold = to.covers.get(name) ?? to.holds.get(name);
    return (hold?.value && entered.includes(hold.state)) || (from?.covers.has(name) && !to.covers.has(name));
  });

/** Gives an entity the components of one set of states in place of another's. `entered` are those entered on the way. */
export function changeHolds(
  world: World,
  entity: Entity,
  from: Configuration | undefined,
  to: Configuration | undefined,
  entered: readonly State[],
): void {
  const [had, has, covered, covers] = [
    from?.holds ?? NONE,
    to?.holds ?? NONE,
    from?.covers ?? NONE,
    to?.covers ?? NONE,
  ];
  const isNew = (before: Holds, hold: Hold): boolean =>
    before.get(hold.type.name) !== hold || entered.includes(hold.state);
  const gone = [...had.values()].filter(({ type, value }) => value && !has.has(type.name));
  const changed = inOrder(has.values()).filter((hold) => isNew(had, hold));
  // A cover is lifted for a change beneath it too, and then laid again.
  const lifted = inOrder(covered.values()).filter(
    ({ type: { name } }) => !covers.has(name) || [...gone, ...changed].some(({ type }) => type.name === name),
  );
  for (const { type, value } of lifted)
    if (world.isAlive(entity) && !resume(world, entity, type, plugin) && value) world.remove(entity, type);
  for (const { type } of inOrder([...gone, ...changed.filter(({ value }) => !value)]))
    if (world.isAlive(entity)) world.remove(entity, type);
  if (world.isAlive(entity)) world.add(entity, ...changed.flatMap(({ value }) => value ?? []));
  for (const cover of inOrder(covers.values())) {
    const { type, value } = cover;
    if (!world.isAlive(entity)) return;
    if (!covered.has(type.name) || lifted.includes(covered.get(type.name)!))
      suspend(world, entity, type, value, plugin);
    else if (!isNew(covered, cover)) continue;
    else if (value) world.add(entity, value);
    else world.remove(entity, type);
  }
}
