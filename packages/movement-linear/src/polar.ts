import type { Entity, Storage, World } from '@kinema/ecs-core';
import { atan2, cos, hypot, sin, Velocity, wrapAngle, type Point } from '@kinema/movement-core';
import { Polar } from './components';

type PolarColumns = Storage<typeof Polar.fields>['columns'];

/** Adds to `point` the integral of (speed + gain·t)·(cos, sin)(angle + turnRate·t) over `dt`, taken about its middle. */
function sweep(point: Point, speed: number, gain: number, angle: number, turnRate: number, dt: number): void {
  const half = (turnRate * dt) / 2;
  const square = half * half;
  const small = square < 1e-3;
  // sin(h)/h and (sin(h) − h·cos(h))/h², by their series where the formulas would cancel.
  const chord = small ? 1 - (square / 6) * (1 - (square / 20) * (1 - square / 42)) : sin(half) / half;
  const bulge = small ? (half / 3) * (1 - (square / 10) * (1 - square / 28)) : (chord - cos(half)) / half;
  const along = (speed + (gain * dt) / 2) * dt * chord;
  const across = (gain * dt * dt * bulge) / 2;
  const c = cos(angle + half);
  const s = sin(angle + half);
  point.x += along * c - across * s;
  point.y += along * s + across * c;
}

/** Moves one row's speed and angle on by `dt`, and adds the distance flown to `point`. */
export function advancePolar(
  polar: PolarColumns,
  row: number,
  point: Point,
  limit: number,
  dt: number,
): void {
  const gain = polar.acceleration[row];
  const turnRate = polar.turnRate[row];
  const angle = polar.angle[row];
  const speed = Math.min(Math.max(polar.speed[row], -limit), limit);
  const goal = gain > 0 ? Math.min(polar.maxSpeed[row], limit) : Math.max(polar.minSpeed[row], -limit);
  const changing = gain === 0 ? 0 : Math.min(Math.max((goal - speed) / gain, 0), dt);
  const reached = changing > 0 && changing < dt ? goal : speed + gain * changing;
  if (changing > 0) sweep(point, speed, gain, angle, turnRate, changing);
  if (changing < dt) sweep(point, reached, 0, angle + turnRate * changing, turnRate, dt - changing);
  polar.speed[row] = reached;
  polar.angle[row] = wrapAngle(angle + turnRate * dt);
}

/** Takes speed and angle from a velocity. At rest, the angle stays. */
export function aimPolar(polar: PolarColumns, row: number, dx: number, dy: number): void {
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
  const angle = (polar.angle[row] = given.angle ?? polar.angle[row]);
  polar.lastDx[row] = speed * cos(angle) + polar.driftX[row];
  polar.lastDy[row] = speed * sin(angle) + polar.driftY[row];
  const velocity = { dx: polar.lastDx[row], dy: polar.lastDy[row] };
  if (world.has(entity, Velocity)) world.set(entity, Velocity, velocity);
  else world.add(entity, Velocity(velocity));
}
