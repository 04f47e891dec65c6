import {
  asset,
  bool,
  defineComponent,
  definePlugin,
  definePrefab,
  f64,
  hidden,
  later,
  prefabKind,
  type ComponentValue,
  type Entity,
  type Plugin,
  type Prefab,
  type World,
} from '@kinema/ecs-core';
import {
  advanceEntity,
  clocksOf,
  dependenciesOf,
  movementCore,
  Parent,
  Phase,
  Position,
  TIME_EPSILON,
} from '@kinema/movement-core';

export const plugin = 'kinema/scenes';

/** An entity of a scene whose time has not come. It exists from the start, so that others can refer to it. */
const Pending = defineComponent(
  'kinema/ScenePending',
  {
    prefab: asset(prefabKind),
    delay: f64(),
    order: f64(),
    /** True if the entity has arrived, and the prefab holds only motions that wait for another entity. */
    isRest: later(hidden(bool())),
  },
  { plugin },
);

/** For entities that are not pending yet, but are about to be: the seconds until they arrive. */
type Upcoming = ReadonlyMap<Entity, number>;

export function postpone(world: World, entity: Entity, prefab: Prefab, delay: number, order: number): void {
  // An entry's prefab is named after its id, and must not take that name from another asset.
  const named = [world.asset(prefab.name!, prefabKind), world.asset(prefab.name!)];
  world.add(entity, Pending({ prefab, delay, order }));
  for (const each of named) if (each) world.offer(each);
}

/** The seconds until an entity arrives, or -Infinity if it has. With `placed`, it must also have a place by then. */
function waitFor(world: World, other: Entity, upcoming: Upcoming, placed: boolean): number {
  const pending = world.storage(Pending);
  const row = pending.rowOf(other);
  if (row < 0) return upcoming.get(other) ?? -Infinity;
  const waits = !pending.columns.isRest[row] || (placed && !world.has(other, Position));
  return waits ? pending.columns.delay[row] : -Infinity;
}

/**
 * Gives an entity a prefab's components, and returns true if it has arrived by that. A motion that follows an entity which
 * is still to come waits for that one. A child does so as a whole, since all its places are in its parent's frame.
 */
export function introduce(
  world: World,
  entity: Entity,
  prefab: Prefab,
  order: number,
  upcoming: Upcoming,
  isRest = false,
): boolean {
  const [ready, rest]: ComponentValue[][] = [[], []];
  let [soonest, parentIn] = [Infinity, -Infinity];
  for (const value of prefab.values) {
    const { name } = value.component;
    const fields = (prefab.source as Record<string, Record<string, unknown>>)[name];
    const { supports, targets } = dependenciesOf(world, value.component, fields);
    if (supports.some((other) => !world.isAlive(other))) {
      if (isRest) continue;
      // What it was to ride on, follow or join has died, so it has no part to play.
      world.destroy(entity);
      return false;
    }
    const waits = supports.map((other) => waitFor(world, other, upcoming, name !== Parent.name));
    const wait = Math.max(...waits, ...targets.map((other) => waitFor(world, other, upcoming, false)));
    if (name === Parent.name) parentIn = wait;
    if (wait > -Infinity) soonest = Math.min(soonest, wait);
    (wait > -Infinity ? rest : ready).push(value);
  }
  if (parentIn > -Infinity) {
    postpone(world, entity, prefab, parentIn, order);
    return false;
  }
  world.add(entity, ...ready);
  if (rest.length > 0 && world.isAlive(entity)) {
    postpone(world, entity, definePrefab(`${plugin}/waiting`, ...rest), soonest, order);
    world.storage(Pending).columns.isRest[world.storage(Pending).rowOf(entity)] = 1;
  }
  return !isRest;
}

const NONE: Upcoming = new Map();

/** Brings in the entities whose time has come, the earliest first. Returns how many those were. */
function introduceDue(world: World): number {
  const pending = world.storage(Pending);
  const due: { entity: Entity; late: number; order: number }[] = [];
  for (let row = 0, { delay, order } = pending.columns; row < pending.size; row++)
    if (delay[row] <= TIME_EPSILON)
      due.push({ entity: pending.entityAt(row), late: -delay[row], order: order[row] });
  for (const { entity, late, order } of due.sort((a, b) => b.late - a.late || a.order - b.order)) {
    const prefab = world.get(entity, Pending)?.prefab;
    if (!prefab) continue;
    const isRest = pending.columns.isRest[pending.rowOf(entity)] === 1;
    world.remove(entity, Pending);
    try {
      const arrived = introduce(world, entity, prefab, order, NONE, isRest);
      if (arrived && late > TIME_EPSILON && world.isAlive(entity)) advanceEntity(world, entity, late);
    } catch (error) {
      world.deferError(error);
    }
  }
  return due.length;
}

function arrive(world: World): void {
  const pending = world.storage(Pending);
  const clocks = clocksOf(world);
  for (let row = 0; row < pending.size; row++) pending.columns.delay[row] -= clocks.deltaAt(pending, row);
  // One may have had to wait for another that came later in the same tick.
  while (introduceDue(world) > 0);
}

/** Makes a scene's spawn times work. `spawnScene` installs it; a world that restores such a scene needs it too. */
export const scenes = (): Plugin =>
  definePlugin({
    name: plugin,
    requires: [movementCore()],
    components: [Pending],
    systems: [{ name: plugin, stage: Phase.arrive, run: arrive, onlyWith: [Pending] }],
  });
