import { atan2, exp, hypot, log } from '@kinema/movement-core';

/** Keeps a step finite in 32 bits, where an infinite one would make NaN of an entity at rest. */
export const LONGEST_STEP = 1e30;

/** A body under constant acceleration, linear drag and a speed limit. */
export class Flight {
  x = 0.5;
  y = 0.5;
  dx = 0.5;
  dy = 0.5;
  ax = 0.5;
  ay = 0.5;
  drag = 0.5;
  limit = 0.5;
  /** The seconds still to fly, and those of them before the limit is reached. */
  dt = 0.5;
  free = 0.5;
  /** `decayedTime` and `decayedArea`, and the drag and the seconds that they are for. */
  reach = 0.5;
  area = 0.5;
  private seenDrag = -0.5;
  private seenSeconds = 0.5;

  /** Brings `reach` and `area` up to date for `drag` and `free`. */
  decay(): void {
    if (this.drag === this.seenDrag && this.free === this.seenSeconds) return;
    this.seenDrag = this.drag;
    this.seenSeconds = this.free;
    this.reach = decayedTime(this.drag, this.free);
    this.area = decayedArea(this.drag, this.free);
  }

  /** Takes them from a row of `Drag` instead. */
  recall(
    drags: Record<'seenSeconds' | 'reach' | 'area', Float64Array> & { seenRate: Float32Array },
    row: number,
  ): void {
    this.seenDrag = drags.seenRate[row];
    this.seenSeconds = drags.seenSeconds[row];
    this.reach = drags.reach[row];
    this.area = drags.area[row];
  }
}

/** How far a unit speed carries in `seconds` while it decays at `rate` a second: (1 − e^(−rate·t)) / rate. */
export function decayedTime(rate: number, seconds: number): number {
  const z = rate * seconds;
  if (z > 0.1) return (1 - exp(-z)) / rate;
  // Near zero the formula cancels, and its series does not.
  let sum = 1;
  for (let n = 10; n > 1 && z > 0; n--) sum = 1 - (sum * z) / n;
  return sum * seconds;
}

/** The integral of `decayedTime`: t²/2 without drag. */
function decayedArea(drag: number, t: number): number {
  const z = drag * t;
  if (z > 0.1) return (t - decayedTime(drag, t)) / drag;
  let sum = 1;
  for (let n = 11; n > 2 && z > 0; n--) sum = 1 - (sum * z) / n;
  return (sum * t * t) / 2;
}

/** Seconds until the speed reaches the limit. With drag, velocity still moves along a straight line, only slower. */
function timeToLimit({ dx, dy, ax, ay, drag, limit }: Flight): number {
  const pullX = ax - drag * dx;
  const pullY = ay - drag * dy;
  const pull = pullX * pullX + pullY * pullY;
  if (pull === 0) return Infinity;
  const outward = dx * pullX + dy * pullY;
  const room = Math.max(limit * limit - dx * dx - dy * dy, 0);
  const along = (Math.sqrt(outward * outward + pull * room) - outward) / pull;
  if (drag * along < 1e-8) return along;
  return drag * along < 1 ? -log(1 - drag * along) / drag : Infinity;
}

/**
 * At the limit the speed holds, and the heading swings toward the acceleration. With θ the angle between the two,
 * tan(θ/2) decays exponentially, and both parts of the displacement have closed forms.
 */
function slideAlongLimit(flight: Flight): void {
  const { dx, dy, ax, ay, limit, dt } = flight;
  const force = hypot(ax, ay);
  const ux = ax / force;
  const uy = ay / force;
  const before = (dy * ux - dx * uy) / (limit + dx * ux + dy * uy);
  const after = before * exp((-force * dt) / limit);
  const radius = (limit * limit) / force;
  const along = limit * dt + radius * log((1 + after * after) / (1 + before * before));
  const across = 2 * radius * atan2(before - after, 1 + before * after);
  const speedAlong = (limit * (1 - after * after)) / (1 + after * after);
  const speedAcross = (limit * 2 * after) / (1 + after * after);
  flight.x += along * ux - across * uy;
  flight.y += along * uy + across * ux;
  flight.dx = speedAlong * ux - speedAcross * uy;
  flight.dy = speedAlong * uy + speedAcross * ux;
}

/** Moves a flight on by its `dt`, in closed form. */
export function fly(flight: Flight): void {
  const { ax, ay, drag, limit } = flight;
  const speed = limit < Infinity ? hypot(flight.dx, flight.dy) : 0;
  if (speed > limit) {
    flight.dx *= limit / speed;
    flight.dy *= limit / speed;
  }
  if (limit === 0) return;
  const free =
    limit < Infinity && (ax !== 0 || ay !== 0) ? Math.min(flight.dt, timeToLimit(flight)) : flight.dt;
  flight.free = free;
  if (drag > 0) flight.decay();
  const reach = drag > 0 ? flight.reach : free;
  const area = drag > 0 ? flight.area : (free * free) / 2;
  flight.x += flight.dx * reach + (ax && ax * area);
  flight.y += flight.dy * reach + (ay && ay * area);
  flight.dx += (ax - drag * flight.dx) * reach;
  flight.dy += (ay - drag * flight.dy) * reach;
  flight.dt -= free;
  if (flight.dt > 0) slideAlongLimit(flight);
}
