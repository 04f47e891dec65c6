import type { Entity, Storage, World } from '@kinema/ecs-core';
import { atan2, findDirection, hypot, scratchPoint, Velocity, wrapAngle } from '@kinema/movement-core';
import { fly, type Flight } from './ballistic';
import { Polar } from './components';

type PolarColumns = Storage<typeof Polar.fields>['columns'];

// Working space, filled before each use.
const way = scratchPoint();
const arc = { speed: 0.5, gain: 0.5, angle: 0.5, turnRate: 0.5, dt: 0.5 };

/** Adds to a flight's place the integral of (speed + gain·t)·(cos, sin)(angle + turnRate·t) over `arc`, taken about its middle. */
function sweep(flight: Flight): void {
  const { speed, gain, angle, turnRate, dt } = arc;
  const half = (way.angle = (turnRate * dt) / 2);
  const square = half * half;
  const small = square < 1e-3;
  if (!small) findDirection(way);
  // sin(h)/h and (sin(h) − h·cos(h))/h², by their series where the formulas would cancel.
  const chord = small ? 1 - (square / 6) * (1 - (square / 20) * (1 - square / 42)) : way.y / half;
  const bulge = small ? (half / 3) * (1 - (square / 10) * (1 - square / 28)) : (chord - way.x) / half;
  const along = (speed + (gain * dt) / 2) * dt * chord;
  const across = (gain * dt * dt * bulge) / 2;
  way.angle = angle + half;
  findDirection(way);
  flight.x += along * way.x - across * way.y;
  flight.y += along * way.y + across * way.x;
}

/** Moves one row's speed and angle on by a flight's `dt`, and adds the distance flown to its place. */
function advancePolar(polar: PolarColumns, row: number, flight: Flight): void {
  const { limit, dt } = flight;
  const gain = (arc.gain = polar.acceleration[row]);
  const turnRate = (arc.turnRate = polar.turnRate[row]);
  const angle = (arc.angle = polar.angle[row]);
  const speed = (arc.speed = Math.min(Math.max(polar.speed[row], -limit), limit));
  const goal = gain > 0 ? Math.min(polar.maxSpeed[row], limit) : Math.max(polar.minSpeed[row], -limit);
  const changing = (arc.dt = gain === 0 ? 0 : Math.min(Math.max((goal - speed) / gain, 0), dt));
  if (changing > 0) sweep(flight);
  polar.speed[row] = arc.speed = changing > 0 && changing < dt ? goal : speed + gain * changing;
  polar.angle[row] = wrapAngle(angle + turnRate * dt);
  arc.gain = 0;
  arc.angle = angle + turnRate * changing;
  arc.dt = dt - changing;
  if (changing < dt) sweep(flight);
}

/** Polar motion, plus a drift for the forces to act on. */
export function flyPolar(polar: PolarColumns, row: number, flight: Flight): void {
  if (flight.dx !== polar.lastDx[row] || flight.dy !== polar.lastDy[row])
    aimPolar(polar, row, flight.dx, flight.dy);
  advancePolar(polar, row, flight);
  flight.dx = polar.driftX[row];
  flight.dy = polar.driftY[row];
  fly(flight);
  polar.driftX[row] = flight.dx;
  polar.driftY[row] = flight.dy;
  way.angle = polar.angle[row];
  findDirection(way);
  polar.lastDx[row] = flight.dx += polar.speed[row] * way.x;
  polar.lastDy[row] = flight.dy += polar.speed[row] * way.y;
}

/** Takes speed and angle from a velocity. At rest, the angle stays. */
function aimPolar(polar: PolarColumns, row: number, dx: number, dy: number): void {
  polar.speed[row] = hypot(dx, dy);
  if (dx !== 0 || dy !== 0) polar.angle[row] = atan2(dy, dx);
  polar.driftX[row] = polar.driftY[row] = 0;
}

/** After `add` or `set`: fills in what was left out from `Velocity`, and then writes `Velocity`. */
export function syncPolar(world: World, entity: Entity, given: { speed?: number; angle?: number }): void {
  const storage = world.storage(Polar);
  const { dx, dy } = world.get(entity, Velocity) ?? { dx: 0, dy: 0 };
  const polar = storage.columns;
  const row = storage.rowOf(entity);
  const unset = polar.speed[row] === Infinity || polar.angle[row] === Infinity;
  if (polar.angle[row] === Infinity) polar.angle[row] = 0;
  if (unset || dx !== polar.lastDx[row] || dy !== polar.lastDy[row]) aimPolar(polar, row, dx, dy);
  const speed = (polar.speed[row] = given.speed ?? polar.speed[row]);
  way.angle = polar.angle[row] = given.angle ?? polar.angle[row];
  findDirection(way);
  polar.lastDx[row] = speed * way.x + polar.driftX[row];
  polar.lastDy[row] = speed * way.y + polar.driftY[row];
  const velocity = { dx: polar.lastDx[row], dy: polar.lastDy[row] };
  if (world.has(entity, Velocity)) world.set(entity, Velocity, velocity);
  else world.add(entity, Velocity(velocity));
}
