import { defineCache, type Entity, type World } from '@kinema/ecs-core';
import {
  Beneath,
  clocksOf,
  correctFollower,
  createReferences,
  createRowMap,
  deltaOf,
  hypot,
  listedRows,
  noteDriven,
  Parent,
  parentOf,
  Position,
  positionRows,
  scratchPoint,
  settleFollower,
  Velocity,
} from '@kinema/movement-core';
import { addMiss, beginJoining, ROUNDING } from './joining';
import { forLink, inOwnFrame, Trail } from './trail';
import { trailKernel } from './trail-kernel';
import { extend, headDistance, jump, pointAt, pointNear, retract, trim, Footprints } from './footprints';

// Working space, filled before each use.
const point = scratchPoint();
const velocity = scratchPoint();

/** One leader's links, and what their moves in this tick go by. */
export class Line {
  /** From the front. */
  readonly rows: number[] = [];
  /** The number of the last pass that took it up, and whether its links have yet to be moved in that. */
  pass = -1;
  due = false;
  points: number[] = [];
  /** How far the leader has gone, and in how many of its seconds. */
  gained = 0.5;
  leaderTime = 0.5;
  rearmost = 0.5;
  /** Links below this row of `Position` need no more than their own columns. */
  plain = 0;

  constructor(readonly leader: Entity) {}
}

/** Moves a world's links along their leaders' footprints. */
class WorldTrailing {
  readonly trails;
  private readonly footprints;
  private readonly positions;
  private readonly velocities;
  private readonly plainRows;
  private readonly leaders;
  private grouped = new Map<Entity, Line>();
  private lineOfRow: Line[] = [];
  private groupedAt = -1;

  constructor(private readonly world: World) {
    this.trails = world.storage(Trail);
    this.footprints = world.storage(Footprints);
    this.positions = world.storage(Position);
    this.velocities = world.storage(Velocity);
    this.plainRows = createRowMap(world, Trail, 'plainRow', Position, { without: [Parent, Beneath] });
    this.leaders = createReferences(world, Trail, 'leader');
  }

  get lines(): ReadonlyMap<Entity, Line> {
    if (this.groupedAt !== this.trails.version) this.group();
    return this.grouped;
  }

  /** Before the motions run: notes teleports, and drops the footprints that nothing follows any more. */
  prepare(): void {
    const { world, footprints, trails } = this;
    trails.columns.turnTime.fill(-1, 0, trails.size);
    footprints.columns.before.fill(Infinity, 0, footprints.size);
    for (let row = footprints.size - 1; row >= 0; row--) {
      const leader = footprints.entityAt(row);
      if (this.lines.has(leader)) jump(footprints.columns.points[row], inOwnFrame(world, leader, point));
      else world.remove(leader, Footprints);
    }
  }

  advanceAll(dt: number): Int32Array {
    const { world, trails, positions } = this;
    const { size, columns } = trails;
    const scaled = clocksOf(world).fillRates(trails, columns.rate);
    for (let k = this.leaders.update() - 1; k >= 0; k--)
      columns.referentX[k] = Number(this.footprints.rowOf(columns.referent[k]) >= 0);
    positionRows(world, trails);
    const left = world
      .kernel(trailKernel)
      .hold(size, dt, scaled, positions.grouped, columns, positions.columns, this.velocities.columns);
    return listedRows(world, trails, left);
  }

  /** Adds the leader's final position to its footprints, and works out where its links belong. */
  extendFootprints(line: Line): void {
    const { world, footprints } = this;
    const { leader, rows } = line;
    const leaderRow = footprints.rowOf(leader);
    if (leaderRow < 0) return;
    const { spacing, goal } = this.trails.columns;
    const points = (line.points = footprints.columns.points[leaderRow]);
    const before = (footprints.columns.before[leaderRow] = headDistance(points));
    extend(points, inOwnFrame(world, leader, point));
    let behind = headDistance(points);
    for (let k = 0; k < rows.length; k++) goal[rows[k]] = behind -= spacing[rows[k]];
    footprints.columns.length[leaderRow] = headDistance(points) - behind;
    line.gained = headDistance(points) - before;
    line.leaderTime = deltaOf(world, leader);
    line.rearmost = behind;
    line.plain = parentOf(world, leader) === 0 ? this.positions.grouped : 0;
    line.due = true;
  }

  /** Moves one line's links now, if they are due. */
  moveLine(line: Line): void {
    if (!line.due) return;
    this.plainRows.update();
    for (const row of line.rows) this.moveLinks(row, row + 1);
    this.finish(line);
  }

  /** Moves the links of every line that is due. Going by row reads their columns straight through. */
  moveRest(): void {
    this.plainRows.update();
    this.moveLinks(0, this.trails.size);
    this.lines.forEach(this.finish);
  }

  private finish(this: void, line: Line): void {
    if (line.due) trim(line.points, line.rearmost);
    line.due = false;
  }

  private moveLinks(from: number, to: number): void {
    const { world, trails, lineOfRow } = this;
    const { columns } = trails;
    const { along, goal, catchUpSpeed, turnTime, adrift, joined, hint, plainRow, exactX, exactY } = columns;
    const { x, y } = this.positions.columns;
    const { dx, dy } = this.velocities.columns;
    for (let row = from; row < to; row++) {
      const line = lineOfRow[row];
      if (!line.due) continue;
      const dt = turnTime[row];
      if (dt >= 0) {
        if (adrift[row]) this.rejoin(line.leader, line.points, row);
        // A link on a slower clock than its leader's falls behind.
        const carried =
          along[row] + (dt < line.leaderTime ? (line.gained * dt) / line.leaderTime : line.gained);
        const reach = catchUpSpeed[row] * dt;
        point.angle = along[row] = carried + Math.min(Math.max(goal[row] - carried, -reach), reach);
        joined[row] += dt;
        hint[row] = pointNear(line.points, hint[row], point);
        const own = plainRow[row];
        const plain = own >= 0 && own < line.plain;
        if (!plain) forLink(world, line.leader, trails.entityAt(row), point);
        addMiss(columns, row, point);
        velocity.x = dt && (point.x - exactX[row]) / dt;
        velocity.y = dt && (point.y - exactY[row]) / dt;
        if (plain) {
          x[own] = point.x;
          y[own] = point.y;
          dx[own] = velocity.x += 0;
          dy[own] = velocity.y += 0;
          noteDriven(columns, row, point, velocity);
        } else {
          settleFollower(world, trails.entityAt(row), columns, row, point, velocity);
        }
      }
      if (along[row] < line.rearmost) line.rearmost = along[row];
    }
  }

  /** Takes back the way that leaders were kept from going, by a collision or a wall, and their links with it. */
  followSetbacks(): void {
    const { world, footprints, trails } = this;
    const { columns } = trails;
    for (let leaderRow = 0; leaderRow < footprints.size; leaderRow++) {
      const leader = footprints.entityAt(leaderRow);
      const points = footprints.columns.points[leaderRow];
      const [before, reached] = [footprints.columns.before[leaderRow], headDistance(points)];
      const { x, y } = inOwnFrame(world, leader, point);
      const setback = hypot(x - points[points.length - 3], y - points[points.length - 2]);
      // One that is longer than this tick's way is a move of its own, which the next tick deals with.
      if (setback <= ROUNDING || !(setback <= reached - before + ROUNDING)) continue;
      retract(points, before);
      extend(points, { x, y });
      for (const row of this.lines.get(leader)?.rows ?? []) {
        if (!(columns.turnTime[row] > 0)) continue;
        const link = trails.entityAt(row);
        columns.along[row] += headDistance(points) - reached;
        addMiss(columns, row, forLink(world, leader, link, pointAt(points, columns.along[row], point)));
        correctFollower(world, link, columns, row, point, columns.turnTime[row]);
      }
    }
  }

  private rejoin(leader: Entity, points: readonly number[], row: number): void {
    const { columns } = this.trails;
    velocity.x = columns.exactX[row];
    velocity.y = columns.exactY[row];
    const place = forLink(
      this.world,
      leader,
      this.trails.entityAt(row),
      pointAt(points, columns.along[row], point),
    );
    beginJoining(columns, row, velocity, place);
    columns.adrift[row] = 0;
  }

  /** Lines come in the order of their first links' ranks, and then of those links' rows. */
  private group(): void {
    const { size, version, columns } = this.trails;
    const { leader, rank } = columns;
    const lines = new Map<Entity, Line>();
    this.lineOfRow = [];
    for (let row = 0; row < size; row++) {
      const line = lines.get(leader[row]) ?? new Line(leader[row]);
      if (line.rows.push(row) === 1) lines.set(line.leader, line);
      this.lineOfRow.push(line);
    }
    const byRank = (a: number, b: number): number => rank[a] - rank[b] || a - b;
    for (const { rows } of lines.values()) rows.sort(byRank);
    this.grouped = new Map([...lines].sort(([, a], [, b]) => byRank(a.rows[0], b.rows[0])));
    this.groupedAt = version;
  }
}

export const Trailing = defineCache('kinema/trailing', (world) => new WorldTrailing(world));
