// How orbits and trails go along with a push or a teleport, and from one frame to another.
import { DriverStatus, rowsNaming, type Reframing, type ShiftRules } from '@kinema/movement-core';
import { Footprints } from './footprints';
import { Orbit } from './orbit';
import { Trail } from './trail';
import { Trailing } from './trailing';

export const shiftRules: ShiftRules = {
  companions(world, entity, _shift, take) {
    const orbits = world.storage(Orbit);
    for (const row of rowsNaming(orbits.columns.center, orbits.size, entity))
      if (orbits.columns.status[row] === DriverStatus.running) take(orbits.entityAt(row), Orbit);
  },
  moved(world, entity, shift, by, driver) {
    if (world.has(entity, Footprints)) world.cache(Trailing).followShift(entity, shift, by);
    if (driver?.name !== Orbit.name) return;
    const orbits = world.storage(Orbit);
    orbits.columns.middleX[orbits.rowOf(entity)] += by.x;
    orbits.columns.middleY[orbits.rowOf(entity)] += by.y;
  },
};

const orbit: Reframing = {
  component: Orbit,
  convert(world, row, change) {
    const { center, centerX, centerY, angle, middleX, middleY, missX, missY } = world.storage(Orbit).columns;
    if (center[row] === 0) change.movePlace(centerX, centerY, row);
    else change.turnWay(centerX, centerY, row);
    change.movePlace(middleX, middleY, row);
    change.turnWay(missX, missY, row);
    angle[row] += change.angle;
  },
};

const trail: Reframing = {
  component: Trail,
  convert: (world, row, change) =>
    change.turnWay(world.storage(Trail).columns.missX, world.storage(Trail).columns.missY, row),
};

const footprints: Reframing = {
  component: Footprints,
  isPast: true,
  convert(world, row, change) {
    const points = world.storage(Footprints).columns.points[row];
    for (let at = 0; at < points.length; at += 3) change.movePlace(points, points, at, at + 1);
  },
};

export const reframings = [orbit, trail, footprints];
