import { defineCache, slotOf, type ComponentType, type Entity, type World } from '@kinema/ecs-core';
import { clocksOf, createRowMap, createUndrivenRowMap, Position, Velocity } from '@kinema/movement-core';
import { Flight, fly, LONGEST_STEP } from './ballistic';
import { Acceleration, Drag, Polar, SpeedLimit, type curvingFields } from './components';
import { curveKernel, DRAGGED, LIMITED, PUSHED } from './curve-kernel';
import { integration } from './integrate-kernel';
import { flyPolar } from './polar';

type Curving = ComponentType<unknown, typeof curvingFields>;

/** The components that take an entity off the straight line, each with its bit and the column that maps rows to it. */
const CURVING = [
  { type: Polar as Curving, kind: 0, column: 'positionRow' },
  { type: Acceleration as Curving, kind: PUSHED, column: 'pushRow' },
  { type: Drag as Curving, kind: DRAGGED, column: 'dragRow' },
  { type: SpeedLimit as Curving, kind: LIMITED, column: 'limitRow' },
] as const;

/** The pass over one of those, for the entities that have none of the ones before it. */
function passOver(world: World, index: number) {
  const { type, kind } = CURVING[index];
  const without = CURVING.slice(0, index).map((earlier) => earlier.type);
  return {
    lead: kind,
    storage: world.storage(type),
    // The straight line's result is overwritten for a driven entity, but a polar angle would go on turning.
    rows: createUndrivenRowMap(world, type, 'positionRow', Position, { without }),
    others: CURVING.slice(index + 1).map((later) => ({
      kind: later.kind,
      storage: world.storage(later.type),
      rows: createRowMap(world, type, later.column, later.type),
    })),
  };
}

type Pass = ReturnType<typeof passOver>;

class Linear {
  private readonly positions;
  private readonly velocities;
  private readonly polars;
  private readonly pushes;
  private readonly drags;
  private readonly limits;
  private readonly clocks;
  private readonly integration;
  /** Made at first need, since a map of rows costs every spawn a little. */
  private readonly passes: (Pass | undefined)[] = CURVING.map(() => undefined);
  private readonly curving;
  private readonly flight = new Flight();

  constructor(private readonly world: World) {
    this.positions = world.storage(Position);
    this.velocities = world.storage(Velocity);
    this.polars = world.storage(Polar);
    this.pushes = world.storage(Acceleration);
    this.drags = world.storage(Drag);
    this.limits = world.storage(SpeedLimit);
    this.curving = CURVING.map(({ type }) => world.storage(type));
    this.clocks = clocksOf(world);
    this.integration = world.kernel(integration);
  }

  /** A kernel moves every row in a straight line. Curving ones are worked out before it, and written over it after. */
  step(dt: number): void {
    const { world, positions, curving } = this;
    if (positions.grouped === 0) return;
    if (this.drags.size > 0) this.prepareDrags(dt);
    for (let k = 0; k < curving.length; k++)
      if (curving[k].size > 0) this.curve((this.passes[k] ??= passOver(world, k)), dt);
    const { x, y, rate } = positions.columns;
    const { dx, dy } = this.velocities.columns;
    const scaled = this.clocks.fillRates(positions, rate);
    this.integration.integrate(
      positions.grouped,
      x,
      y,
      dx,
      dy,
      dt > LONGEST_STEP ? LONGEST_STEP : dt,
      scaled,
      rate,
    );
    for (let k = 0; k < curving.length; k++)
      if (curving[k].size > 0)
        world.kernel(curveKernel).arrive(curving[k].size, curving[k].columns, positions.columns);
  }

  advance(entity: Entity, dt: number): void {
    const { positions, pushes, drags, limits, polars, flight } = this;
    const row = positions.rowOf(entity);
    if (row < 0 || row >= positions.grouped) return;
    const { x, y } = positions.columns;
    const { dx, dy } = this.velocities.columns;
    const slot = slotOf(entity);
    const [pushed, dragged] = [pushes.rowOfSlot(slot), drags.rowOfSlot(slot)];
    const [limited, polar] = [limits.rowOfSlot(slot), polars.rowOfSlot(slot)];
    flight.dt = Math.min(dt, LONGEST_STEP);
    flight.x = x[row];
    flight.y = y[row];
    flight.dx = dx[row];
    flight.dy = dy[row];
    flight.ax = pushed < 0 ? 0 : pushes.columns.ax[pushed];
    flight.ay = pushed < 0 ? 0 : pushes.columns.ay[pushed];
    flight.drag = dragged < 0 ? 0 : drags.columns.rate[dragged];
    flight.limit = limited < 0 ? Infinity : limits.columns.speed[limited];
    if (polar < 0) fly(flight);
    else flyPolar(polars.columns, polar, flight);
    x[row] = flight.x;
    y[row] = flight.y;
    dx[row] = flight.dx;
    dy[row] = flight.dy;
  }

  /** Drag's series are long, and their sums stay the same from step to step. */
  private prepareDrags(dt: number): void {
    const { drags, flight } = this;
    const { rate, clockRate, seenRate, seenSeconds, reach, area, todo } = drags.columns;
    const scaled = this.clocks.fillRates(drags, clockRate);
    const stale = this.world.kernel(curveKernel).findStaleDrags(drags.size, dt, scaled, drags.columns);
    for (let k = 0; k < stale; k++) {
      const i = todo[k];
      flight.drag = seenRate[i] = rate[i];
      flight.free = seenSeconds[i] = Math.min(scaled ? dt * clockRate[i] : dt, LONGEST_STEP);
      flight.decay();
      reach[i] = flight.reach;
      area[i] = flight.area;
    }
  }

  private curve({ lead, storage, rows, others }: Pass, dt: number): void {
    const { size, columns } = storage;
    const { grouped } = this.positions;
    const kernel = this.world.kernel(curveKernel);
    const [pushes, drags, limits] = [this.pushes.columns, this.drags.columns, this.limits.columns];
    const [at, speed] = [this.positions.columns, this.velocities.columns];
    const scaled = this.clocks.fillRates(storage, columns.clockRate);
    let kinds: number = lead;
    rows.update();
    for (let k = 0; k < others.length; k++) {
      if (others[k].storage.size === 0) continue;
      kinds |= others[k].kind;
      others[k].rows.update();
    }
    const run = lead === 0 ? kernel.turnRows : kernel.flyRows;
    let left = run(0, size, dt, scaled, kinds, lead, grouped, columns, pushes, drags, limits, at, speed);
    if (left > 0 && lead === PUSHED)
      left = kernel.slideRows(left, dt, scaled, kinds, pushes, limits, at, speed);
    for (let k = 0; k < left; k++) {
      const i = columns.todo[k];
      curveKernel.twin.flyRows(
        i,
        i + 1,
        dt,
        scaled,
        kinds,
        lead,
        grouped,
        columns,
        pushes,
        drags,
        limits,
        at,
        speed,
      );
    }
  }
}

export const LinearMotion = defineCache('kinema/linear', (world) => new Linear(world));
