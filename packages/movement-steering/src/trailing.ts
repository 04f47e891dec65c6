import { defineCache, type Entity, type World } from '@kinema/ecs-core';
import {
  askTravel,
  Beneath,
  clocksOf,
  correctFollower,
  createReferences,
  createRowMap,
  deltaOf,
  hasJumped,
  hypot,
  listedRows,
  LONGEST_PUSH,
  noteDriven,
  noteJump,
  Parent,
  parentOf,
  Position,
  positionRows,
  scratchPoint,
  settleFollower,
  Velocity,
  worldVelocityOf,
  type Point,
  type Shift,
} from '@kinema/movement-core';
import { addMiss, beginJoining, ROUNDING } from './joining';
import { forLink, inOwnFrame, Trail } from './trail';
import { trailKernel } from './trail-kernel';
import {
  extend,
  findGaps,
  Footprints,
  headDistance,
  hopTo,
  pointAt,
  pointNear,
  retract,
  trim,
} from './footprints';
import { followJump, leaveGap, regroup } from './gaps';

// Working space, filled before each use.
const point = scratchPoint();
const velocity = scratchPoint();
const gap = scratchPoint();
const last = scratchPoint();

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

  /** Before the motions run: drops the footprints that nothing follows any more. A leader that was set a short way, as by a pointer, has travelled there. */
  prepare(): void {
    const { world, footprints, trails } = this;
    trails.columns.turnTime.fill(-1, 0, trails.size);
    footprints.columns.before.fill(Infinity, 0, footprints.size);
    for (let row = footprints.size - 1; row >= 0; row--) {
      const leader = footprints.entityAt(row);
      const line = this.lines.get(leader);
      const points = footprints.columns.points[row];
      if (!line) world.remove(leader, Footprints);
      else if (hopTo(points, inOwnFrame(world, leader, point)) > LONGEST_PUSH)
        leaveGap(world, line, points, point);
      askTravel(world, leader);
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
    const { spacing, goal, adrift } = this.trails.columns;
    const points = (line.points = footprints.columns.points[leaderRow]);
    let anyAdrift = 0;
    for (let k = 0; k < rows.length; k++) anyAdrift |= adrift[rows[k]];
    if (anyAdrift) regroup(world, line, points);
    line.leaderTime = deltaOf(world, leader);
    if (hasJumped(world, leader) && !hasJumped(world, parentOf(world, leader))) {
      // When it jumped is not known. Taking that as first keeps the links at its speed.
      const { dx, dy } = world.get(leader, Velocity) ?? { dx: 0, dy: 0 };
      const { x, y } = inOwnFrame(world, leader, point);
      followJump(world, line, points, { x: x - dx * line.leaderTime, y: y - dy * line.leaderTime });
    }
    const before = (footprints.columns.before[leaderRow] = headDistance(points));
    extend(points, inOwnFrame(world, leader, point));
    let behind = headDistance(points);
    for (let k = 0; k < rows.length; k++) goal[rows[k]] = behind -= spacing[rows[k]];
    footprints.columns.length[leaderRow] = headDistance(points) - behind;
    line.gained = headDistance(points) - before;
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
        gap.x = along[row];
        gap.y = point.angle = along[row] = carried + Math.min(Math.max(goal[row] - carried, -reach), reach);
        joined[row] += dt;
        hint[row] = pointNear(line.points, hint[row], point);
        const own = plainRow[row];
        const plain = own >= 0 && own < line.plain;
        const jumps = plain ? findGaps(line.points, hint[row], gap) : this.convert(line, row);
        addMiss(columns, row, point);
        velocity.x = dt && (jumps ? point.x - exactX[row] - gap.x : point.x - exactX[row]) / dt;
        velocity.y = dt && (jumps ? point.y - exactY[row] - gap.y : point.y - exactY[row]) / dt;
        if (jumps) noteJump(world, trails.entityAt(row));
        if (plain) {
          x[own] = point.x;
          y[own] = point.y;
          dx[own] = velocity.x += 0;
          dy[own] = velocity.y += 0;
          noteDriven(columns, row, point, velocity);
        } else {
          settleFollower(world, trails.entityAt(row), columns, row, point, velocity);
        }
      } else if (this.ridesAway(line, row)) adrift[row] = 1;
      if (along[row] < line.rearmost) line.rearmost = along[row];
    }
  }

  /** Whether a link is frozen in another frame than its leader's, and so may be carried off the trail. */
  private ridesAway({ leader }: Line, row: number): boolean {
    const { world } = this;
    const link = this.trails.entityAt(row);
    return parentOf(world, link) !== parentOf(world, leader) && deltaOf(world, link) === 0;
  }

  /** `findGaps` for a link that may be in another frame than its leader. It also takes `point` into the link's frame. */
  private convert({ leader, points }: Line, row: number): boolean {
    const { world } = this;
    const { hint, exactX, exactY, turnTime } = this.trails.columns;
    const link = this.trails.entityAt(row);
    const [from, to] = [parentOf(world, leader), parentOf(world, link)];
    if (from !== to) forLink(world, leader, link, pointAt(points, gap.x, last));
    let jumps = findGaps(points, hint[row], gap);
    if (jumps) {
      const beyond = forLink(world, leader, link, { x: point.x + gap.x, y: point.y + gap.y });
      const here = forLink(world, leader, link, { x: point.x, y: point.y });
      [gap.x, gap.y] = [beyond.x - here.x, beyond.y - here.y];
    }
    forLink(world, leader, link, point);
    if (from === to) return jumps;
    // Its last place has moved with the two frames. If they cannot have gone that far, one of them was teleported.
    addMiss(this.trails.columns, row, last);
    const way = hypot(last.x - exactX[row], last.y - exactY[row]);
    if (way <= LONGEST_PUSH) return jumps;
    const speeds = [from, to].map((frame) => worldVelocityOf(world, frame)).map(({ x, y }) => hypot(x, y));
    if (way > (speeds[0] + speeds[1]) * turnTime[row] + LONGEST_PUSH) {
      gap.x += last.x - exactX[row];
      gap.y += last.y - exactY[row];
      jumps = true;
    }
    return jumps;
  }

  /** After a `push` or a `teleport` has moved a leader by `by` in its frame. */
  followShift(leader: Entity, { kind, followers }: Shift, by: Point): void {
    const { world, footprints } = this;
    const [line, row] = [this.lines.get(leader), footprints.rowOf(leader)];
    if (!line || row < 0 || (by.x === 0 && by.y === 0)) return;
    const points = footprints.columns.points[row];
    const at = inOwnFrame(world, leader, point);
    if (followers) {
      for (let k = 0; k < points.length; k += 3)
        [points[k], points[k + 1]] = [points[k] + by.x, points[k + 1] + by.y];
    } else if (kind === 'teleport') {
      leaveGap(world, line, points, at);
    } else if (
      hopTo(points, at) > Math.max(LONGEST_PUSH, headDistance(points) - footprints.columns.before[row])
    ) {
      // A shorter push is taken up as a setback, or in the next tick.
      extend(points, at);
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
      const setback = hopTo(points, point);
      footprints.columns.before[leaderRow] = Infinity;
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
