import { defineCache, type World } from '@kinema/ecs-core';
import { clocksOf, createRowMap, Position, Velocity } from '@kinema/movement-core';
import { PatrolGroup } from './group-components';
import { Elevation, Patrol } from './patrol';
import { slopesKernel } from './slopes-kernel';

// A group's turn also tells its members that it has moved, so it is left out.
const HeightRows = defineCache('kinema/patrol-heights', (world) =>
  createRowMap(world, Patrol, 'heightRow', Elevation, { without: [PatrolGroup] }),
);

/** Moves those of the `due` rows in `todo` that only walk on along a slope, and returns how many others stay listed. */
export function climbSlopes(world: World, dt: number, due: number): number {
  const patrols = world.storage(Patrol);
  const { columns, grouped } = patrols;
  let first = 0;
  while (first < due && columns.climb[columns.todo[first]] === 0) first++;
  if (first === due) return due;
  const positions = world.storage(Position);
  const scaled = clocksOf(world).fillRates(patrols, columns.rate, grouped);
  world.cache(HeightRows).update();
  return world
    .kernel(slopesKernel)
    .climb(
      due,
      dt,
      scaled,
      positions.grouped,
      columns,
      positions.columns,
      world.storage(Velocity).columns,
      world.storage(Elevation).columns,
    );
}
