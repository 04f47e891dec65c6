import {
  cached,
  defineCache,
  f64,
  hidden,
  i32,
  type Field,
  type Storage,
  type World,
} from '@kinema/ecs-core';
import { clocksOf } from '../clocks/clocks';
import { Position, Velocity } from '../rows/position';
import { positionRows } from '../rows/position-rows';
import { coastKernel } from './coast-kernel';
import { driverFields, type DriverFields } from './driver';

/** What `coastingFields()` gives. */
export type CoastingFields = DriverFields &
  Record<'steady' | 'owed', Field<number, Float64Array, 'hidden'>> & {
    rate: Field<number, Float64Array, 'cached'>;
    todo: Field<number, Int32Array, 'cached'>;
  };

/**
 * `driverFields()` for a driver that spends most ticks at one velocity. Its `advance` sets `steady` to the seconds for
 * which that will hold, and is then left alone for that long. `owed` counts the seconds that it was spared.
 */
export const coastingFields = (): CoastingFields => ({
  ...driverFields(),
  steady: hidden(f64()),
  owed: hidden(f64()),
  rate: cached(f64(1)),
  todo: cached(i32()),
});

/** Such a driver's `advanceAll`, for the first `count` rows. */
export function coastRows(
  world: World,
  storage: Storage<CoastingFields>,
  dt: number,
  count = storage.size,
): Int32Array {
  const positions = world.storage(Position);
  const { columns } = storage;
  const scaled = clocksOf(world).fillRates(storage, columns.rate, count);
  positionRows(world, storage, count);
  const left = world
    .kernel(coastKernel)
    .coast(count, dt, scaled, columns, positions.grouped, positions.columns, world.storage(Velocity).columns);
  return listedRows(world, storage, left);
}

/** For each storage, the last two arrays that it was given, the later first. A driver may shorten its list once in a step. */
const Lists = defineCache(
  'kinema/listed-rows',
  () => new Map<object, { todo: Int32Array; later: Int32Array; earlier: Int32Array }>(),
);

/** The first `count` rows in a driver's `todo` column, for its `advanceAll` to return. A steady step allocates no new array for them. */
export function listedRows(
  world: World,
  storage: { columns: { todo: Int32Array } },
  count: number,
): Int32Array {
  const { todo } = storage.columns;
  const lists = world.cache(Lists);
  let last = lists.get(storage);
  if (last?.todo !== todo) lists.set(storage, (last = { todo, later: todo, earlier: todo }));
  if (last.later.length === count) return last.later;
  const rows = last.earlier.length === count ? last.earlier : todo.subarray(0, count);
  last.earlier = last.later;
  return (last.later = rows);
}
