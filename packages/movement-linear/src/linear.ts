import { defineCache, slotOf, type Entity, type World } from '@kinema/ecs-core';
import { clocksOf, cos, isDriven, Position, sin, Velocity } from '@kinema/movement-core';
import { fly, type Flight } from './ballistic';
import { Acceleration, Drag, Polar, SpeedLimit } from './components';
import { integration } from './integrate';
import { advancePolar, aimPolar } from './polar';

/** Keeps a step finite in 32 bits, where an infinite one would make NaN of an entity at rest. */
const LONGEST_STEP = 1e30;

class Linear {
  private readonly positions;
  private readonly velocities;
  /** The components that take an entity off the straight line. */
  private readonly curving;
  private readonly flight: Flight = {
    x: 0.5,
    y: 0.5,
    dx: 0.5,
    dy: 0.5,
    ax: 0.5,
    ay: 0.5,
    drag: 0.5,
    limit: 0.5,
    dt: 0.5,
  };
  /** Three numbers for each curving entity: its row, and its new x and y. */
  private results = new Float64Array(0);

  constructor(private readonly world: World) {
    this.positions = world.storage(Position);
    this.velocities = world.storage(Velocity);
    this.curving = [
      world.storage(Acceleration),
      world.storage(Drag),
      world.storage(SpeedLimit),
      world.storage(Polar),
    ] as const;
  }

  /** The kernel moves every row in a straight line. Curving ones are worked out before it, and written over it after. */
  step(dt: number): void {
    const { world, positions, velocities } = this;
    if (positions.grouped === 0) return;
    const end = this.curveAll();
    const { x, y, rate } = positions.columns;
    const { dx, dy } = velocities.columns;
    const scaled = clocksOf(world).fillRates(positions, rate);
    world
      .kernel(integration)
      .integrate(positions.grouped, x, y, dx, dy, Math.min(dt, LONGEST_STEP), scaled, rate);
    const { results } = this;
    for (let at = 0; at < end; at += 3) {
      x[results[at]] = results[at + 1];
      y[results[at]] = results[at + 2];
    }
  }

  advance(entity: Entity, dt: number): void {
    const { positions, flight } = this;
    const row = positions.rowOf(entity);
    if (row < 0 || row >= positions.grouped) return;
    flight.dt = Math.min(dt, LONGEST_STEP);
    this.curve(slotOf(entity), row);
    positions.columns.x[row] = flight.x;
    positions.columns.y[row] = flight.y;
  }

  private curveAll(): number {
    const { positions, curving, flight } = this;
    const most = 3 * (curving[0].size + curving[1].size + curving[2].size + curving[3].size);
    if (most === 0) return 0;
    if (this.results.length < most) this.results = new Float64Array(most * 2);
    const clocks = clocksOf(this.world);
    let end = 0;
    for (let k = 0; k < curving.length; k++) {
      const { size, slots } = curving[k];
      rows: for (let i = 0; i < size; i++) {
        for (let done = 0; done < k; done++) if (curving[done].rowOfSlot(slots[i]) >= 0) continue rows;
        const row = positions.rowOfSlot(slots[i]);
        if (row < 0 || row >= positions.grouped) continue;
        flight.dt = Math.min(clocks.deltaAt(positions, row), LONGEST_STEP);
        // The kernel's result is overwritten for a driven entity, but a polar angle would go on turning.
        if (flight.dt === 0 || isDriven(this.world, positions.entityAt(row))) continue;
        this.curve(slots[i], row);
        this.results[end++] = row;
        this.results[end++] = flight.x;
        this.results[end++] = flight.y;
      }
    }
    return end;
  }

  /** Moves one entity on by `flight.dt`. It writes the velocity, and leaves the position in `flight`. */
  private curve(slot: number, row: number): void {
    const { flight, curving } = this;
    const { dx, dy } = this.velocities.columns;
    const pushed = curving[0].rowOfSlot(slot);
    const dragged = curving[1].rowOfSlot(slot);
    const limited = curving[2].rowOfSlot(slot);
    const polar = curving[3].rowOfSlot(slot);
    flight.x = this.positions.columns.x[row];
    flight.y = this.positions.columns.y[row];
    flight.dx = dx[row];
    flight.dy = dy[row];
    flight.ax = pushed < 0 ? 0 : curving[0].columns.ax[pushed];
    flight.ay = pushed < 0 ? 0 : curving[0].columns.ay[pushed];
    flight.drag = dragged < 0 ? 0 : curving[1].columns.rate[dragged];
    flight.limit = limited < 0 ? Infinity : curving[2].columns.speed[limited];
    if (polar < 0) fly(flight);
    else this.flyPolar(polar);
    dx[row] = flight.dx;
    dy[row] = flight.dy;
  }

  /** Polar motion, plus a drift for the forces to act on. */
  private flyPolar(row: number): void {
    const { flight } = this;
    const polar = this.curving[3].columns;
    if (flight.dx !== polar.lastDx[row] || flight.dy !== polar.lastDy[row])
      aimPolar(polar, row, flight.dx, flight.dy);
    advancePolar(polar, row, flight, flight.limit, flight.dt);
    flight.dx = polar.driftX[row];
    flight.dy = polar.driftY[row];
    fly(flight);
    polar.driftX[row] = flight.dx;
    polar.driftY[row] = flight.dy;
    polar.lastDx[row] = flight.dx += polar.speed[row] * cos(polar.angle[row]);
    polar.lastDy[row] = flight.dy += polar.speed[row] * sin(polar.angle[row]);
  }
}

export const LinearMotion = defineCache('kinema/linear', (world) => new Linear(world));
