// The start of an emitter's tick, from which its muzzle's place within the tick is worked out.
import { defineCache, slotOf, type Entity, type World } from '@kinema/ecs-core';
import {
  advanceEntity,
  askTravel,
  clocksOf,
  createRowMap,
  deltaOf,
  Facing,
  Parent,
  Position,
  Velocity,
  worldAngleOf,
} from '@kinema/movement-core';
import { emitterKinds, timedStorage, type Timed } from './plan';
import { Queued } from './queue';
import { timingKernel } from './timing-kernel';

const Maps = defineCache('kinema/emitter-rows', (world) =>
  emitterKinds.map(({ component }) => ({
    positions: createRowMap(world, component, 'positionRow', Position),
    facings: createRowMap(world, component, 'facingRow', Facing),
  })),
);

/** A path or a wave may start far from `Position`, and the first shots must not leave from the line in between. */
function place(world: World, entity: Entity, seconds: number): void {
  const queue = world.cache(Queued);
  queue.ahead = seconds;
  try {
    if (world.isAlive(entity)) advanceEntity(world, entity, 0);
  } catch (error) {
    world.deferError(error);
  } finally {
    queue.ahead = 0;
  }
}

function record(
  world: World,
  { recordStarts }: typeof timingKernel.twin,
  storage: Timed,
  from: number,
  to: number,
): void {
  const [positions, facings] = [world.storage(Position), world.storage(Facing)];
  recordStarts(
    from,
    to,
    positions.grouped,
    facings.size > 0,
    storage.columns,
    positions.columns,
    world.storage(Velocity).columns,
    facings.columns,
  );
  // Without a `Facing` of its own, a child points as its frame does.
  if (facings.size === 0 || world.storage(Parent).size === 0) return;
  const { facingRow, startAngle } = storage.columns;
  for (let row = from; row < to; row++)
    if (facingRow[row] < 0) startAngle[row] = worldAngleOf(world, storage.entityAt(row));
}

/** Only a gun that fires in this tick needs to know whether it has jumped. */
function askDue(world: World, storage: Timed): void {
  const clocks = clocksOf(world);
  const { delay, rate } = storage.columns;
  const { dt } = clocks;
  const scaled = clocks.fillRates(storage, rate);
  for (let row = 0, { size } = storage; row < size; row++)
    if (delay[row] < (scaled ? dt * rate[row] : dt)) askTravel(world, storage.entityAt(row));
}

export function recordAll(world: World): void {
  const kernel = world.kernel(timingKernel);
  let newcomers: Entity[] | undefined;
  for (let k = 0; k < emitterKinds.length; k++) {
    const storage = timedStorage(world, emitterKinds[k]);
    const { size, columns } = storage;
    if (size === 0 || kernel.allPlaced(size, columns)) continue;
    for (let row = 0; row < size; row++) {
      if (columns.placed[row] || !(clocksOf(world).deltaAt(storage, row) > 0)) continue;
      columns.placed[row] = 1;
      (newcomers ??= []).push(storage.entityAt(row));
    }
  }
  if (newcomers) for (const entity of newcomers) place(world, entity, deltaOf(world, entity));
  for (let k = 0; k < emitterKinds.length; k++) {
    const storage = timedStorage(world, emitterKinds[k]);
    if (storage.size === 0) continue;
    world.cache(Maps)[k].positions.update();
    if (world.storage(Facing).size > 0) world.cache(Maps)[k].facings.update();
    record(world, kernel, storage, 0, storage.size);
    askDue(world, storage);
  }
}

/** The same for one entity, which is about to be advanced by `seconds`. */
export function recordOne(world: World, entity: Entity, seconds: number): void {
  const storages = emitterKinds.map((kind) => timedStorage(world, kind));
  const unplaced = storages.filter(
    (storage) => storage.rowOf(entity) >= 0 && !storage.columns.placed[storage.rowOf(entity)],
  );
  for (const storage of unplaced) storage.columns.placed[storage.rowOf(entity)] = 1;
  unplaced.forEach(() => place(world, entity, seconds));
  for (const storage of storages) {
    const row = storage.rowOf(entity);
    if (row < 0) continue;
    storage.columns.positionRow[row] = world.storage(Position).rowOfSlot(slotOf(entity));
    storage.columns.facingRow[row] = world.storage(Facing).rowOfSlot(slotOf(entity));
    record(world, timingKernel.twin, storage, row, row + 1);
    askTravel(world, entity);
  }
}
