import {
  asset,
  defineComponent,
  definePlugin,
  f64,
  prefabKind,
  type Entity,
  type Plugin,
  type Prefab,
  type World,
} from '@kinema/ecs-core';
import { advanceEntity, clocksOf, movementCore, Phase, TIME_EPSILON } from '@kinema/movement-core';

const plugin = 'kinema/scenes';

/** An entity of a scene whose time has not come. It exists from the start, so that others can refer to it. */
export const Pending = defineComponent(
  'kinema/ScenePending',
  { prefab: asset(prefabKind), delay: f64(), order: f64() },
  { plugin },
);

function arrive(world: World): void {
  const pending = world.storage(Pending);
  const clocks = clocksOf(world);
  const { delay, order } = pending.columns;
  const due: { entity: Entity; late: number; order: number }[] = [];
  for (let row = 0; row < pending.size; row++) {
    if ((delay[row] -= clocks.deltaAt(pending, row)) <= TIME_EPSILON)
      due.push({ entity: pending.entityAt(row), late: -delay[row], order: order[row] });
  }
  for (const { entity, late } of due.sort((a, b) => b.late - a.late || a.order - b.order)) {
    const prefab = world.get(entity, Pending)?.prefab;
    if (!prefab) continue;
    world.remove(entity, Pending);
    // What it was to ride on, follow or join may have died meanwhile, and then it has no part to play.
    if (supportsOf(prefab).some((other) => !world.isAlive(other))) world.destroy(entity);
    else world.add(entity, ...prefab.values);
    if (late > TIME_EPSILON && world.isAlive(entity)) advanceEntity(world, entity, late);
  }
}

/** The entities that a prefab's components stand on. A `target` is only looked at, so it is not among them. */
export const supportsOf = ({ values, source }: Prefab): Entity[] =>
  values.flatMap(({ component }) =>
    Object.keys(component.fields).flatMap((name) => {
      const value = (source as Record<string, Record<string, Entity>>)[component.name][name];
      return component.fields[name].type === 'entity' && name !== 'target' && value ? value : [];
    }),
  );

/** Makes a scene's spawn times work. `spawnScene` installs it; a world that restores such a scene needs it too. */
export const scenes = (): Plugin =>
  definePlugin({
    name: plugin,
    requires: [movementCore()],
    components: [Pending],
    systems: [{ name: plugin, stage: Phase.arrive, run: arrive, onlyWith: [Pending] }],
  });
