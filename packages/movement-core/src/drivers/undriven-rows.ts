import type { ComponentType, World } from '@kinema/ecs-core';
import { createRowMap, type RowMap, type RowMapOptions, type WithRows } from '../rows/position-rows';
import { Drivers, drivingOf } from './driving';

/** A `createRowMap` that also leaves out the entities for which `isDriven` is true. Update it only where that can be asked. */
export function createUndrivenRowMap<Name extends string>(
  world: World,
  component: WithRows<NoInfer<Name>>,
  column: Name,
  other: ComponentType,
  { without = [] }: RowMapOptions = {},
): RowMap {
  const storage = world.storage(component);
  let map: RowMap;
  let plugins: unknown;
  const remake = (): RowMap =>
    createRowMap(world, component, column, other, {
      without: [...without, ...world.contributions(Drivers).map(({ driver }) => driver.component)],
    });
  return {
    update() {
      if (plugins !== world.plugins) map = remake();
      plugins = world.plugins;
      const rows = map.update();
      const driving = drivingOf(world);
      if (!driving?.late.length) return rows;
      // A driver that came too late for this tick does not count until the next, when every row is looked up again.
      for (const { entity } of driving.late) {
        const row = storage.rowOf(entity);
        if (
          row >= 0 &&
          !driving.drives(storage.slots[row]) &&
          !without.some((type) => world.has(entity, type))
        )
          rows[row] = world.storage(other).rowOf(entity);
      }
      plugins = undefined;
      return rows;
    },
  };
}
