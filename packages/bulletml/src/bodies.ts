import { defineCache, type Entity, type Storage, type World } from '@kinema/ecs-core';
import {
  type Body,
  clocksOf,
  coastRows,
  type Driver,
  DriverPriority,
  isWitnessed,
  Lifetime,
  listedRows,
  Parent,
  Position,
  type Reframing,
  rivalsOf,
  TIME_EPSILON,
  Velocity,
  worldPositionOf,
  worldVelocityOf,
} from '@kinema/movement-core';
import { BulletMLEmitter, MovingBody, StandingBody } from './components';
import { Playing, velocityOf } from './player';
import { copyRamps } from './ramps';
import { rampsKernel } from './ramps-kernel';

const ROWS = 0x400000;

const Order = defineCache('kinema/bulletml-order', () => ({
  keys: new Float64Array(0),
  plugins: undefined as unknown,
  /** The storages of the motions that have a `target`, and that of `Parent`. */
  aimers: [] as Storage[],
}));

function advance(world: World, body: Body): boolean {
  const bodies = world.storage(MovingBody);
  const { columns } = bodies;
  const { entity, row } = body;
  const { exactX, exactY, exactDx, exactDy, until, owed } = columns;
  if (body.turn === 'start') {
    // A newborn's place was handed down in 64 bits, which `Position` cannot hold.
    if (Math.fround(exactX[row]) === body.x && Math.fround(exactY[row]) === body.y)
      [body.x, body.y] = [exactX[row], exactY[row]];
    body.dx = body.dy = 0;
  } else if (body.dx !== exactDx[row] || body.dy !== exactDy[row]) {
    body.dx = body.dy = 0;
    if (columns.launched[row])
      velocityOf(
        body,
        columns.direction[row],
        columns.speed[row],
        columns.driftX[row],
        columns.driftY[row],
        columns.rotation[row],
        columns.scale[row],
      );
  }
  until[row] -= owed[row];
  owed[row] = 0;
  const outcome = world.cache(Playing).run(bodies, row, body, true);
  columns.steady[row] = until[row] + 2 * TIME_EPSILON;
  if (outcome === 'running' && !columns.isEmitter[row]) copyRamps(columns, row);
  if (outcome === 'running') return false;
  if (outcome === 'gone') body.dx = body.dy = 0;
  if (columns.isEmitter[row]) world.remove(entity, BulletMLEmitter);
  else if (outcome === 'gone' && isWitnessed(world, entity)) world.add(entity, Lifetime({ duration: 0 }));
  else if (outcome === 'gone') world.destroy(entity);
  return true;
}

const aimersIn = (world: World): Storage[] =>
  rivalsOf(world)
    .filter(({ name, fields }) => name === Parent.name || fields.target?.type === 'entity')
    .map((type) => world.storage(type));

/** Keeps from the kernel the bodies that a motion aims at or that have children, since it matters whether they move before those or after. */
function keepTargetsInOrder(world: World): void {
  const bodies = world.storage(MovingBody);
  const order = world.cache(Order);
  if (order.plugins !== world.plugins) [order.plugins, order.aimers] = [world.plugins, aimersIn(world)];
  for (const { size, columns } of order.aimers) {
    const targets = (columns.target ?? columns.entity) as Float64Array;
    for (let i = 0; i < size; i++) {
      if (i > 0 && targets[i] === targets[i - 1]) continue;
      const row = bodies.rowOf(targets[i]);
      if (row >= 0) bodies.columns.quietUntil[row] = 0;
    }
  }
}

function followRamps(world: World, dt: number, due: number): number {
  const [bodies, positions] = [world.storage(MovingBody), world.storage(Position)];
  const scaled = clocksOf(world).fillRates(bodies, bodies.columns.rate);
  keepTargetsInOrder(world);
  return world
    .kernel(rampsKernel)
    .followRamps(
      due,
      dt,
      scaled,
      positions.grouped,
      bodies.columns,
      positions.columns,
      world.storage(Velocity).columns,
    );
}

/** The bodies that are due, in order of creation: the order in which the reference draws `$rand` and fires. */
function advanceAll(world: World, dt: number): Int32Array {
  const bodies = world.storage(MovingBody);
  const due = coastRows(world, bodies, dt).length;
  const rows = listedRows(world, bodies, due && followRamps(world, dt, due));
  const { serial } = bodies.columns;
  const order = world.cache(Order);
  if (order.keys.length < rows.length) order.keys = new Float64Array(2 * rows.length);
  const { keys } = order;
  let sorted = true;
  for (let i = 0; i < rows.length; i++) {
    keys[i] = (serial[rows[i]] % 0x7fffffff) * ROWS + rows[i];
    sorted &&= i === 0 || keys[i - 1] < keys[i];
  }
  if (sorted) return rows;
  keys.subarray(0, rows.length).sort();
  for (let i = 0; i < rows.length; i++) rows[i] = keys[i] % ROWS;
  return rows;
}

export const bodyDriver: Driver = {
  component: MovingBody,
  priority: DriverPriority.bulletML,
  advance,
  advanceAll,
};

/** A body goes along with any shift, and has only to be turned. */
export const bodyReframing: Reframing = {
  component: MovingBody,
  convert(world, row, { angle }) {
    const { rotation, steady, quietUntil } = world.storage(MovingBody).columns;
    if (angle === 0) return false;
    rotation[row] += angle;
    steady[row] = quietUntil[row] = 0;
    return true;
  },
};

export function recordGun(world: World, entity: Entity): void {
  const guns = world.storage(StandingBody);
  if (guns.rowOf(entity) < 0) return;
  const { x, y } = worldPositionOf(world, entity);
  guns.columns.beganX[guns.rowOf(entity)] = x;
  guns.columns.beganY[guns.rowOf(entity)] = y;
}

/** Runs an emitter that other motions move. Within the tick, it is taken to go on at its velocity. */
export function runGun(world: World, entity: Entity, given?: number): void {
  const guns = world.storage(StandingBody);
  const row = guns.rowOf(entity);
  if (row < 0 || guns.columns.beganX[row] === Infinity) return;
  const clocks = clocksOf(world);
  const [velocity, scale] = [worldVelocityOf(world, entity), clocks.scaleOf(entity) || 1];
  const course = {
    x: guns.columns.beganX[row],
    y: guns.columns.beganY[row],
    dx: velocity.x / scale,
    dy: velocity.y / scale,
    dt: given ?? clocks.deltaAt(guns, row),
  };
  if (world.cache(Playing).run(guns, row, course, false) !== 'running') world.remove(entity, BulletMLEmitter);
}
