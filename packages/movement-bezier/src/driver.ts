import { defineCache, type Storage, type World } from '@kinema/ecs-core';
import {
  blendOut,
  clocksOf,
  DriverPriority,
  ease,
  easeSlope,
  hypot,
  listedRows,
  noteJump,
  notePlacing,
  noteTravel,
  Position,
  positionRows,
  TIME_EPSILON,
  Velocity,
  type Body,
  type Driver,
  type Reach,
} from '@kinema/movement-core';
import { BezierPath } from './bezier-path';
import { easedKernel } from './eased-kernel';
import { passMarkers, PathFinished, PathLooped } from './events';
import { followKernel } from './follow-kernel';
import type { Track } from './geometry';
import { LoadedTables } from './loaded-tables';
import { place, ROUNDING, trackOf, type Placing } from './placing';
import type { Sample } from './table';

const [STOP, LOOP, PING_PONG] = [0, 1, 2];

/** One step plays this many laps with their events. It skips any before those, so that a huge one cannot hang. */
const MOST_LAPS = 64;

/** The most pixels that a row can have covered since its progress was `from`. The raw parameter's pace is uneven. */
function mostWayOf(columns: Storage<typeof BezierPath.fields>['columns'], row: number, from: number): number {
  const share = Math.abs(ease(columns.ease[row], columns.progress[row]) - ease(columns.ease[row], from));
  const whole = columns.path[row].length * Math.abs(columns.scale[row]);
  return whole * (columns.constantSpeed[row] ? share : Math.min(3 * share, 1));
}

/** A sharp easing can peak between the two ends of a tick. */
export const pathReach: Reach = (world, entity, seconds) => {
  const { columns } = world.storage(BezierPath);
  const row = world.storage(BezierPath).rowOf(entity);
  if (row < 0 || columns.ease[row] === 0 || !Number.isFinite(columns.pace[row])) return 0;
  return mostWayOf(
    columns,
    row,
    Math.min(Math.max(columns.progress[row] - columns.pace[row] * seconds, 0), 1),
  );
};

/** Follows one entity's path through everything that the kernels leave: starts, markers, ends and teleports. */
class Traveller {
  private readonly columns: Storage<typeof BezierPath.fields>['columns'];
  private readonly point: Sample = { x: 0.5, y: 0.5, dx: 0.5, dy: 0.5 };
  private readonly placing: Placing = { xx: 0.5, xy: 0.5, yx: 0.5, yy: 0.5, originX: 0.5, originY: 0.5 };
  private track!: Track;

  constructor(private readonly world: World) {
    this.columns = world.storage(BezierPath).columns;
  }

  advance(body: Body): boolean {
    const { columns, point, placing } = this;
    const { row } = body;
    this.track = trackOf(columns.path[row], columns.constantSpeed[row] === 1);
    placing.xx = columns.xx[row];
    placing.xy = columns.xy[row];
    placing.yx = columns.yx[row];
    placing.yy = columns.yy[row];
    placing.originX = columns.originX[row];
    placing.originY = columns.originY[row];
    const strayed = this.takeUp(body);
    const from = columns.progress[row];
    const finished = this.travel(body);
    this.look(row);
    const pace = Number.isFinite(columns.pace[row]) ? columns.pace[row] : 0;
    const rate = pace * easeSlope(columns.ease[row], columns.progress[row]);
    body.x = point.x;
    body.y = point.y;
    body.dx = point.dx * rate;
    body.dy = point.dy * rate;
    columns.originX[row] = placing.originX;
    columns.originY[row] = placing.originY;
    if (!Number.isFinite(columns.pace[row])) noteJump(this.world, body.entity);
    if (finished) noteTravel(this.world, body.entity, mostWayOf(columns, row, from));
    if (finished) this.leave(body, rate);
    else this.setLimit(row);
    if (strayed) blendOut(this.world, body.entity, strayed);
    return finished;
  }

  /** Brings a relative path to the entity. For an absolute one that was overridden, returns how far off it is. */
  private takeUp(body: Body): { x: number; y: number } | undefined {
    const { columns, point, placing } = this;
    const { row } = body;
    if (columns.anchored[row]) {
      placing.originX += body.shiftX;
      placing.originY += body.shiftY;
    } else if (columns.relative[row]) {
      this.look(row);
      placing.originX += body.x - point.x;
      placing.originY += body.y - point.y;
      columns.anchored[row] = 1;
    } else if (body.turn === 'resume') {
      this.look(row);
      return { x: body.x - point.x, y: body.y - point.y };
    } else if (body.turn === 'start') {
      this.look(row);
      if (hypot(body.x - point.x, body.y - point.y) > ROUNDING) notePlacing(this.world, body.entity);
    }
    return undefined;
  }

  /** Uses up the body's time, lap by lap. Returns true if the path is over. */
  private travel(body: Body): boolean {
    const { world, columns, track } = this;
    const { entity, row } = body;
    const { progress, pace } = columns;
    const path = columns.path[row];
    const easing = columns.ease[row];
    const end = columns.end[row];
    let opening = body.turn === 'start' && progress[row] === 0;
    for (;;) {
      const goal = columns.returning[row] ? 0 : 1;
      const needed = goal === progress[row] ? 0 : Math.abs((goal - progress[row]) / pace[row]);
      const arrives = needed <= body.dt + TIME_EPSILON;
      // Both ends of the stretch look a moment ahead, so that a marker on a tick's edge is passed once, on time.
      const lead = Number.isFinite(pace[row]) ? pace[row] * TIME_EPSILON : 0;
      const from = opening ? -Infinity : ease(easing, progress[row] + lead);
      progress[row] = arrives ? goal : progress[row] + pace[row] * body.dt;
      if (track.markers.length > 0)
        passMarkers(world, entity, path, track, from, ease(easing, progress[row] + lead));
      if (!arrives) return false;
      body.dt = Math.max(body.dt - needed, 0);
      if ((end !== LOOP && end !== PING_PONG) || !Number.isFinite(pace[row])) return true;

      const lap = 1 / Math.abs(pace[row]);
      const rest = body.dt > MOST_LAPS * lap ? (body.dt % (2 * lap)) + (MOST_LAPS - 2) * lap : body.dt;
      const laps = 1 + Math.round((body.dt - rest) / lap);
      body.dt = rest;
      world.emit(PathLooped, { entity, path, laps });
      opening = end === LOOP;
      if (end === LOOP) this.beginLap(body, laps);
      else [pace[row], columns.returning[row]] = [-pace[row], goal];
    }
  }

  private beginLap({ entity, row }: Body, laps: number): void {
    const { columns, placing, track } = this;
    columns.progress[row] = 0;
    const [x, y] = [track.last.x - track.first.x, track.last.y - track.first.y];
    if (!columns.relative[row]) return void (hypot(x, y) > ROUNDING && noteJump(this.world, entity));
    // Bounded, so that even an absurd step leaves the entity at a finite place.
    const times = Math.min(laps, Number.MAX_SAFE_INTEGER);
    placing.originX += (placing.xx * x + placing.yx * y) * times;
    placing.originY += (placing.xy * x + placing.yy * y) * times;
  }

  private look(row: number): void {
    this.track.sample(ease(this.columns.ease[row], this.columns.progress[row]), this.point);
    place(this.point, this.placing);
  }

  private leave(body: Body, rate: number): void {
    const { columns, point } = this;
    const { entity, row } = body;
    const path = columns.path[row];
    if (columns.end[row] === STOP) {
      body.dx = body.dy = 0;
    } else if (hypot(point.dx, point.dy) <= 1e-9 * path.length) {
      // The raw parameter stands still at a doubled end point, but the curve has a tangent there all the same.
      path.geometry.even.sample(1, point);
      place(point, this.placing);
      body.dx = point.dx * rate;
      body.dy = point.dy * rate;
    }
    this.world.emit(PathFinished, { entity, path });
  }

  private setLimit(row: number): void {
    const { progress, pace, limit } = this.columns;
    const forward = !this.columns.returning[row];
    const here = progress[row] + pace[row] * TIME_EPSILON;
    // A limit that is already passed keeps an eased row from the kernel for even paces.
    limit[row] = this.columns.ease[row] !== 0 ? progress[row] : forward ? 1 : 0;
    for (const at of this.track.markers) {
      if (forward ? at > here && at < limit[row] : at < here && at > limit[row]) limit[row] = at;
    }
  }
}

const Travellers = defineCache('kinema/path-traveller', (world) => new Traveller(world));

function advanceAll(world: World, dt: number): Int32Array {
  const paths = world.storage(BezierPath);
  const positions = world.storage(Position);
  const velocities = world.storage(Velocity).columns;
  const c = paths.columns;
  const scaled = clocksOf(world).fillRates(paths, c.rate);
  // prettier-ignore
  const left = world.kernel(followKernel).follow(
    paths.size, dt, scaled, c.rate, c.status, c.progress, c.pace, c.limit,
    world.cache(LoadedTables).buffer.values, c.table, c.hint, c.placing,
    c.xx, c.xy, c.yx, c.yy, c.originX, c.originY,
    c.startX, c.startY, c.exactX, c.exactY,
    positionRows(world, paths), positions.grouped, positions.columns.x, positions.columns.y, velocities.dx, velocities.dy, c.todo,
  );
  return listedRows(world, paths, left);
}

function advanceSome(world: World, dt: number, from: number, to: number): number {
  const paths = world.storage(BezierPath);
  const { columns } = paths;
  if (columns.ease[columns.todo[from]] === 0) return from;
  const positions = world.storage(Position);
  const { buffer, marked } = world.cache(LoadedTables);
  const scaled = clocksOf(world).fillRates(paths, columns.rate);
  positionRows(world, paths);
  return world
    .kernel(easedKernel)
    .followEased(
      from,
      to,
      dt,
      scaled,
      marked,
      positions.grouped,
      buffer.values,
      columns,
      positions.columns,
      world.storage(Velocity).columns,
    );
}

export const pathDriver: Driver = {
  component: BezierPath,
  priority: DriverPriority.path,
  advance: (world, body) => world.cache(Travellers).advance(body),
  advanceAll,
  advanceSome,
  relative: (world) => world.storage(BezierPath).columns.relative,
};
