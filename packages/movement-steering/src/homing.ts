import {
  defineCache,
  defineComponent,
  entity,
  f64,
  i32,
  scratch,
  type Entity,
  type World,
} from '@kinema/ecs-core';
import {
  clocksOf,
  createReferences,
  createRowMap,
  Parent,
  Position,
  referenceFields,
  scratchPoint,
  TIME_EPSILON,
  toFrameOf,
  Velocity,
} from '@kinema/movement-core';
import { TargetLost } from './events';
import { plugin } from './plugin-name';
import { homingKernel, toward, veer } from './homing-kernel';

/** Turns `Velocity` toward a target, the short way round, and keeps its speed. */
export const Homing = defineComponent(
  'Homing',
  {
    /** It becomes 0 when the target is gone, and can be set again. */
    target: entity(),
    /** Radians a second. */
    turnRate: f64(Math.PI, { min: 0, angle: true }),
    /** Seconds of straight flight before it is armed. It counts down. */
    delay: f64(0, { min: 0 }),
    /** Seconds that it then homes for. It counts down, and the component is removed at 0. */
    duration: f64(Infinity, { min: 0 }),
    rate: scratch(f64(1)),
    positionRow: scratch(i32()),
    ...referenceFields(),
  },
  { plugin },
);

// Working space, filled before each use.
const here = scratchPoint();

const Maps = defineCache('kinema/homing-rows', (world) => ({
  positions: createRowMap(world, Homing, 'positionRow', Position, { without: [Parent] }),
  targets: createReferences(world, Homing, 'target'),
}));

/** Steers one row, whatever happens to it. Returns true if it has run out. */
function steer(world: World, i: number, dt: number): boolean {
  const [homers, positions] = [world.storage(Homing), world.storage(Position)];
  const { target, turnRate, delay, duration } = homers.columns;
  const { x, y } = positions.columns;
  const subject = homers.entityAt(i);
  const armed = Math.min(dt - delay[i] > TIME_EPSILON ? dt - delay[i] : 0, duration[i]);
  const row = positions.rowOfSlot(homers.slots[i]);
  const other = positions.rowOf(target[i]);
  delay[i] = Math.max(delay[i] - dt, 0);
  if (other < 0 && target[i] !== 0) {
    world.emit(TargetLost, { entity: subject, target: target[i] });
    target[i] = 0;
  }
  if (armed !== 0 && other >= 0 && row >= 0 && row < positions.grouped) {
    here.x = x[row];
    here.y = y[row];
    toward.x = x[other];
    toward.y = y[other];
    toFrameOf(world, subject, toward, toward);
    toFrameOf(world, subject, here, here);
    toward.x -= here.x;
    toward.y -= here.y;
    toward.angle = turnRate[i] * armed;
    veer(world.storage(Velocity).columns, row);
  }
  return (duration[i] -= armed) <= TIME_EPSILON;
}

export function steerAll(world: World, dt: number): void {
  const [homers, positions, clocks] = [world.storage(Homing), world.storage(Position), clocksOf(world)];
  const { size, columns } = homers;
  const maps = world.cache(Maps);
  maps.positions.update();
  for (let k = maps.targets.update() - 1; k >= 0; k--) {
    const row = positions.rowOf(columns.referent[k]);
    columns.referentX[k] = row < 0 ? Infinity : positions.columns.x[row];
    columns.referentY[k] = row < 0 ? 0 : positions.columns.y[row];
  }
  const scaled = clocks.fillRates(homers, columns.rate);
  const left = world
    .kernel(homingKernel)
    .steerRows(
      size,
      dt,
      scaled,
      positions.grouped,
      columns,
      positions.columns,
      world.storage(Velocity).columns,
    );
  if (left === 0) return;
  const expired: Entity[] = [];
  for (let k = 0; k < left; k++) {
    const i = columns.todo[k];
    if (steer(world, i, clocks.deltaAt(homers, i))) expired.push(homers.entityAt(i));
  }
  for (const subject of expired) if (world.isAlive(subject)) world.remove(subject, Homing);
}

export function steerOne(world: World, subject: Entity, dt: number): void {
  const row = world.storage(Homing).rowOf(subject);
  if (row >= 0 && dt !== 0 && steer(world, row, dt)) world.remove(subject, Homing);
}
