// What happens to one solid outside the main pass: a push, a teleport, a drop, and the first travel of a new shot.
import { type Entity, type World } from '@kinema/ecs-core';
import {
  askTravel,
  Contacts,
  findDeparture,
  hypot,
  scratchPoint,
  type ShiftRules,
  Velocity,
  worldPositionOf,
} from '@kinema/movement-core';
import { GROUND } from '../geometry/touch';
import { refuseWithout } from '../refusal';
import { Passes } from './passes';
import { Resolving, type WorldResolving } from './resolving';
import { FRESH, Solid, SPENT } from './solid';

// Working space, filled before each use.
const point = scratchPoint();

function startHere(world: World, entity: Entity, row: number): void {
  const { fromX, fromY } = world.storage(Solid).columns;
  worldPositionOf(world, entity, point);
  fromX[row] = point.x;
  fromY[row] = point.y;
}

/** While the main pass is still to come, a push only joins the travel that it will look at. */
export const solidShifts: ShiftRules = {
  moved(world, entity, shift) {
    const solids = world.storage(Solid);
    const row = solids.size > 0 ? solids.rowOf(entity) : -1;
    if (row < 0) return;
    const resolving = world.cache(Resolving);
    const { probe, touch } = resolving.mover;
    const { pushed, state } = solids.columns;
    if (shift.kind === 'teleport') {
      startHere(world, entity, row);
      state[row] |= FRESH;
    } else if (world.cache(Passes).isPending) pushed[row] += hypot(shift.x, shift.y);
    else if (resolving.take(row)) {
      // A platform that it still stands on has moved with it, or is not in its way.
      resolving.equip();
      touch.find();
      const ground =
        touch.ground?.entity === world.get(entity, Contacts)?.platform ? touch.ground : undefined;
      probe.x -= probe.wayX = shift.x;
      probe.y -= probe.wayY = shift.y;
      resolving.begin(row);
      probe.except = ground?.grid && shift.y === 0 ? undefined : ground;
      resolving.shove();
    }
  },
};

export function departAlone(world: World, entity: Entity): void {
  const solids = world.storage(Solid);
  const row = solids.rowOf(entity);
  const { fromX, startDx, startDy, watched } = solids.columns;
  askTravel(world, entity);
  if (world.cache(Passes).isPending && fromX[row] < Infinity) return void (watched[row] = 1);
  startHere(world, entity, row);
  const { dx = 0, dy = 0 } = world.get(entity, Velocity) ?? {};
  [startDx[row], startDy[row], watched[row]] = [dx, dy, 1];
}

export function resolveAlone(world: World, entity: Entity, seconds: number): void {
  const resolving = world.cache(Resolving);
  const { probe } = resolving.mover;
  const row = resolving.solids.rowOf(entity);
  if (world.cache(Passes).isPending || !resolving.take(row) || !Number.isFinite(probe.x + probe.y)) return;
  const hasCome = findDeparture(world, entity, point, true);
  probe.x -= probe.wayX = hasCome ? probe.x - point.x : 0;
  probe.y -= probe.wayY = hasCome ? probe.y - point.y : 0;
  resolving.seconds = seconds;
  resolving.begin(row);
  resolving.move(undefined);
}

export function destroyIfSpent(world: World, entity: Entity): void {
  const solids = world.storage(Solid);
  if (solids.columns.state[solids.rowOf(entity)] & SPENT) world.destroy(entity);
}

/** Readies the mover for a solid where it is, and finds what it touches. */
export function examine(world: World, entity: Entity): WorldResolving {
  const resolving = world.cache(Resolving);
  if (!resolving.take(resolving.solids.rowOf(entity))) refuseWithout(world, entity, 'Solid');
  resolving.equip();
  resolving.mover.touch.find();
  return resolving;
}

/** Lets a solid fall through the one-way floor that it stands on. It returns false, and does nothing, if it stands on none, or on other ground too. */
export function dropThrough(world: World, entity: Entity): boolean {
  const resolving = examine(world, entity);
  const { probe, touch } = resolving.mover;
  const { ground } = touch;
  if (!(touch.sides & GROUND)) return false;
  probe.pieces.meetsOneWay = false;
  probe.pieces.forget();
  if (probe.go(0, 4 * probe.skin * (1 + touch.gradient))) return false;
  touch.find();
  resolving.finish();
  resolving.solids.columns.dropped[resolving.solids.rowOf(entity)] = ground!.grid ? 0 : ground!.entity;
  return true;
}
