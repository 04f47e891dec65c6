import type { ComponentHooks, Contribution, Entity, World } from '@kinema/ecs-core';
import { Position, Velocity } from '../rows/position';
import { heirsOf } from '../tick/motions';
import { DriverStatus, type Driver } from './driver';
import { Drivers, Undriven } from './driving';
import { Turns } from './turns';

function hooksFor({ component }: Driver): ComponentHooks {
  const statusOf = (world: World, entity: Entity): number =>
    world.storage(component).columns.status[world.storage(component).rowOf(entity)];
  return {
    component,
    onAdd(world, entity) {
      if (!world.has(entity, Position)) world.add(entity, Position());
      if (!world.has(entity, Velocity)) world.add(entity, Velocity());
      world.cache(Turns).admit(world.storage(component), entity, DriverStatus.fresh);
    },
    onRemove(world, entity, cause) {
      if (cause !== 'removed' || world.cache(Turns).finishing === entity) return;
      if (statusOf(world, entity) === DriverStatus.running && heirsOf(world, entity).length > 0)
        world.add(entity, Undriven);
    },
    // The velocity is the driver's, so it goes and comes back with it.
    onSuspend(world, entity) {
      if (statusOf(world, entity) === DriverStatus.running && world.has(entity, Velocity))
        world.set(entity, Velocity, { dx: 0, dy: 0 });
    },
    onResume(world, entity) {
      const storage = world.storage(component);
      const [row, status] = [storage.rowOf(entity), statusOf(world, entity)];
      const started = status === DriverStatus.running || status === DriverStatus.waiting;
      world.cache(Turns).admit(storage, entity, started ? DriverStatus.waiting : DriverStatus.fresh);
      if (status === DriverStatus.running)
        world.set(entity, Velocity, { dx: storage.columns.exactDx[row], dy: storage.columns.exactDy[row] });
    },
  };
}

/** For a plugin's `provides`: a new kind of driver. */
export const provideDriver = (driver: Driver): Contribution =>
  Drivers.provide({ driver, driving: Turns }, [hooksFor(driver)]);
