import { defineCache, type Entity, type World } from '@kinema/ecs-core';
import {
  clocksOf,
  coastRows,
  DriverPriority,
  TIME_EPSILON,
  worldPositionOf,
  worldVelocityOf,
  type Body,
  type Driver,
} from '@kinema/movement-core';
import { BulletMLEmitter, MovingBody, StandingBody } from './components';
import { Framing, velocityOf } from './frames';

const ROWS = 0x400000;

const Order = defineCache('kinema/bulletml-order', () => ({ keys: new Float64Array(0) }));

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
  const outcome = world.cache(Framing).run(bodies, row, body, true);
  columns.steady[row] = until[row] + 2 * TIME_EPSILON;
  if (outcome === 'running') return false;
  if (outcome === 'gone') body.dx = body.dy = 0;
  if (columns.isEmitter[row]) world.remove(entity, BulletMLEmitter);
  else if (outcome === 'gone') world.destroy(entity);
  return true;
}

/** The bodies that are due, in order of creation: the order in which the reference draws `$rand` and fires. */
function advanceAll(world: World, dt: number): Int32Array {
  const bodies = world.storage(MovingBody);
  const rows = coastRows(world, bodies, dt);
  const { serial } = bodies.columns;
  const order = world.cache(Order);
  if (order.keys.length < rows.length) order.keys = new Float64Array(2 * rows.length);
  const keys = order.keys.subarray(0, rows.length);
  let sorted = true;
  for (let i = 0; i < rows.length; i++) {
    keys[i] = (serial[rows[i]] % 0x7fffffff) * ROWS + rows[i];
    sorted &&= i === 0 || keys[i - 1] < keys[i];
  }
  if (sorted) return rows;
  keys.sort();
  for (let i = 0; i < rows.length; i++) rows[i] = keys[i] % ROWS;
  return rows;
}

export const bodyDriver: Driver = {
  component: MovingBody,
  priority: DriverPriority.bulletML,
  advance,
  advanceAll,
};

export function recordGun(world: World, entity: Entity): void {
  const guns = world.storage(StandingBody);
  if (guns.rowOf(entity) < 0) return;
  const { x, y } = worldPositionOf(world, entity);
  guns.columns.startX[guns.rowOf(entity)] = x;
  guns.columns.startY[guns.rowOf(entity)] = y;
}

/** Runs an emitter that other motions move. Within the tick, it is taken to go on at its velocity. */
export function runGun(world: World, entity: Entity, given?: number): void {
  const guns = world.storage(StandingBody);
  const row = guns.rowOf(entity);
  if (row < 0 || guns.columns.startX[row] === Infinity) return;
  const clocks = clocksOf(world);
  const [velocity, scale] = [worldVelocityOf(world, entity), clocks.scaleOf(entity) || 1];
  const course = {
    x: guns.columns.startX[row],
    y: guns.columns.startY[row],
    dx: velocity.x / scale,
    dy: velocity.y / scale,
    dt: given ?? clocks.deltaAt(guns, row),
  };
  if (world.cache(Framing).run(guns, row, course, false) !== 'running') world.remove(entity, BulletMLEmitter);
}
