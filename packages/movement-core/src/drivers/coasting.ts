import { cached, f64, hidden, i32, type Field, type Storage, type World } from '@kinema/ecs-core';
import { clocksOf } from '../clocks/clocks';
import { Position, Velocity } from '../position';
import { positionRows } from '../position-rows';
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
  const { x, y } = positions.columns;
  const { dx, dy } = world.storage(Velocity).columns;
  const c = storage.columns;
  // prettier-ignore
  const left = world.kernel(coastKernel).coast(
    count, dt, clocksOf(world).fillRates(storage, c.rate, count), c.rate, c.status, c.steady, c.owed,
    c.exactX, c.exactY, c.exactDx, c.exactDy, c.startX, c.startY, c.startDx, c.startDy,
    positionRows(world, storage, count), positions.grouped, x, y, dx, dy, c.todo,
  );
  return c.todo.subarray(0, left);
}
