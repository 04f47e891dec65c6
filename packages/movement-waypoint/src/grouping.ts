import { defineCache, type Entity, type World } from '@kinema/ecs-core';
import {
  Beneath,
  clocksOf,
  createRowMap,
  DriverStatus,
  fromFrameOf,
  hypot,
  LONGEST_PUSH,
  noteDriven,
  noteJump,
  Parent,
  parentOf,
  Position,
  scratchPoint,
  settleFollower,
  toFrameOf,
  Velocity,
  worldPositionOf,
} from '@kinema/movement-core';
import { GroupMember, PatrolGroup } from './group-components';
import { groupIndex } from './indexes';
import { Elevation, Patrol } from './patrol';
import { Resting, settleRest } from './resting';
import { zoneIntervalOf } from './zone-timers';

// Working space, filled before each use.
const place = { x: 0.5, y: 0.5, z: 0.5 };
const point = scratchPoint();
const velocity = scratchPoint();

/** Moves `place` back along the crumbs by `point.angle` units, and returns the index of the crumb that it is then making for. */
function walkBack(crumbs: readonly number[], at: number): number {
  for (let distance = point.angle; at >= 0 && distance > 0; at -= 3) {
    const gap = hypot(hypot(crumbs[at] - place.x, crumbs[at + 1] - place.y), crumbs[at + 2] - place.z);
    const share = gap > distance ? distance / gap : 1;
    place.x += (crumbs[at] - place.x) * share;
    place.y += (crumbs[at + 1] - place.y) * share;
    place.z += (crumbs[at + 2] - place.z) * share;
    if (gap > distance) break;
    distance -= gap;
  }
  return at;
}

/** What is noted for a member that is due: its place, its index among the living, its speed of catching up, a state, and the speed above which it has jumped. */
const [X, Y, Z, INDEX, CATCH_UP, STATE, FASTEST, NOTED] = [0, 1, 2, 3, 4, 5, 6, 7];
const [PLACED, STANDING, MOVING] = [0, 1, 2];

/**
 * Puts the members of groups in their places. Those are worked out group by group. The members are then moved in order
 * of row, which reads their columns straight through, unless they or their group have a parent.
 */
class WorldGrouping {
  private readonly groups;
  private readonly members;
  private readonly positions;
  private readonly velocities;
  private readonly elevations;
  private readonly links;
  private readonly plainRows;
  private readonly heightRows;
  private readonly lines = new Map<Entity, number[]>();
  private linedAt = -1;
  private noted = new Float64Array(0);

  constructor(private readonly world: World) {
    this.groups = world.storage(PatrolGroup);
    this.members = world.storage(GroupMember);
    this.positions = world.storage(Position);
    this.velocities = world.storage(Velocity);
    this.elevations = world.storage(Elevation);
    this.links = world.storage(Parent);
    this.plainRows = createRowMap(world, GroupMember, 'plainRow', Position, {
      without: [Beneath, PatrolGroup],
    });
    this.heightRows = createRowMap(world, GroupMember, 'heightRow', Elevation);
  }

  run(): void {
    const { world, groups, members } = this;
    const [patrols, resting] = [world.storage(Patrol), world.storage(Resting)];
    const { moved } = groups.columns;
    let due = false;
    for (let i = 0; i < groups.size; i++) {
      if (!moved[i] && resting.rowOfSlot(groups.slots[i]) >= 0) continue;
      const patrol = patrols.rowOfSlot(groups.slots[i]);
      const moving = patrol < 0 || zoneIntervalOf(world, patrols.columns.route[patrol].zone) === 0;
      if (!moving && !moved[i]) continue;
      if (!due) this.prepare();
      due = true;
      moved[i] = 0;
      this.lineUp(i, patrol, moving);
    }
    if (due) this.placeNoted(0, members.grouped);
  }

  private prepare(): void {
    const { size, version } = this.members;
    this.plainRows.update();
    this.heightRows.update();
    if (this.noted.length < NOTED * size) this.noted = new Float64Array(NOTED * (size + (size >> 1)));
    if (this.linedAt !== version) this.lines.clear();
    this.linedAt = version;
  }

  private rowsOf(group: Entity): number[] {
    const rows = Array.from(groupIndex(this.world).get(group), (member) => this.members.rowOf(member));
    this.lines.set(group, rows);
    return rows;
  }

  private lineUp(i: number, patrol: number, moving: boolean): void {
    const { world, groups, members, elevations, noted } = this;
    const { spacing, catchUpSpeed } = groups.columns;
    const { plainRow } = members.columns;
    const crumbs = groups.columns.crumbs[i];
    const group = groups.entityAt(i);
    const rows = this.lines.get(group) ?? this.rowsOf(group);
    const height = elevations.rowOf(group);
    const free = this.placeAncestors(group);
    toFrameOf(world, group, worldPositionOf(world, group, place), place);
    place.z = height < 0 ? 0 : elevations.columns.z[height];
    const catchUp =
      catchUpSpeed[i] < Infinity || patrol < 0
        ? catchUpSpeed[i]
        : world.storage(Patrol).columns.speed[patrol];
    const fastest = this.fastestOf(i, patrol, catchUp);
    const awake = free ? members.grouped : 0;
    let at = crumbs.length - 3;
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      point.angle = spacing[i];
      if (index > 0) at = walkBack(crumbs, at);
      noted[NOTED * row + X] = place.x;
      noted[NOTED * row + Y] = place.y;
      noted[NOTED * row + Z] = place.z;
      noted[NOTED * row + INDEX] = index;
      noted[NOTED * row + CATCH_UP] = catchUp;
      noted[NOTED * row + STATE] = moving ? MOVING : STANDING;
      noted[NOTED * row + FASTEST] = fastest;
      if (row < awake && plainRow[row] >= 0) continue;
      this.placeAncestors(members.entityAt(row));
      settleRest(world, members, row);
      this.placeNoted(row, row + 1);
    }
    // One more place is kept, for a member that joins.
    point.angle = spacing[i];
    at = walkBack(crumbs, at);
    if (at > 0) crumbs.splice(0, at);
  }

  /** A patrol knows whether it was teleported. Of a group that something else moves, only the velocity tells. */
  private fastestOf(i: number, patrol: number, catchUp: number): number {
    const { jumped } = this.groups.columns;
    const walks =
      patrol >= 0 && this.world.storage(Patrol).columns.status[patrol] === DriverStatus.running && !jumped[i];
    jumped[i] = 0;
    if (walks) return Infinity;
    const row = this.velocities.rowOfSlot(this.groups.slots[i]);
    const { dx, dy } = this.velocities.columns;
    return (row < 0 ? 0 : hypot(dx[row], dy[row])) + (catchUp < Infinity ? catchUp : 0);
  }

  /** Leaves in `velocity` that of a member which has jumped to `point`, if it has: its group's. */
  private checkJump(row: number, dt: number, fastest: number): void {
    const { world, members } = this;
    const { lastX, lastY, group } = members.columns;
    if (hypot(point.x - lastX[row], point.y - lastY[row]) <= fastest * dt + LONGEST_PUSH) return;
    const { dx, dy } = world.get(group[row], Velocity) ?? { dx: 0, dy: 0 };
    velocity.x = dx;
    velocity.y = dy;
    noteJump(world, members.entityAt(row));
  }

  /** Moves now any member that an entity rides on, if that is due. Returns true if the entity has no parent. */
  private placeAncestors(entity: Entity): boolean {
    const { world, members } = this;
    if (this.links.size === 0 || parentOf(world, entity) === 0) return true;
    for (let at = parentOf(world, entity); at !== 0; at = parentOf(world, at))
      if (members.rowOf(at) >= 0) this.placeNoted(members.rowOf(at), members.rowOf(at) + 1);
    return false;
  }

  /** Puts each member that is due on its place, less what it has yet to make up. */
  private placeNoted(from: number, to: number): void {
    const { world, members, noted, positions, velocities } = this;
    const { status, owed, missX, missY, lastX, lastY } = members.columns;
    const { offsetX, offsetY, group, index, plainRow, heightRow } = members.columns;
    const clocks = clocksOf(world);
    const linked = this.links.size > 0 && to === from + 1;
    for (let row = from; row < to; row++) {
      const state = noted[NOTED * row + STATE];
      if (state === PLACED) continue;
      noted[NOTED * row + STATE] = PLACED;
      if (status[row] !== DriverStatus.running || clocks.deltaAt(members, row) === 0) {
        index[row] = -1;
        continue;
      }
      const dt = owed[row];
      point.x = noted[NOTED * row + X] + offsetX[row];
      point.y = noted[NOTED * row + Y] + offsetY[row];
      if (linked && parentOf(world, members.entityAt(row)) !== parentOf(world, group[row]))
        toFrameOf(world, members.entityAt(row), fromFrameOf(world, group[row], point, point), point);
      if (index[row] !== noted[NOTED * row + INDEX]) {
        missX[row] = lastX[row] - point.x;
        missY[row] = lastY[row] - point.y;
        index[row] = noted[NOTED * row + INDEX];
      }
      const miss = hypot(missX[row], missY[row]);
      const kept = miss && Math.max(1 - (noted[NOTED * row + CATCH_UP] * dt) / miss, 0);
      point.x += missX[row] *= kept;
      point.y += missY[row] *= kept;
      velocity.x = state === MOVING && dt > 0 ? (point.x - lastX[row]) / dt : 0;
      velocity.y = state === MOVING && dt > 0 ? (point.y - lastY[row]) / dt : 0;
      if (noted[NOTED * row + FASTEST] < Infinity) this.checkJump(row, dt, noted[NOTED * row + FASTEST]);
      lastX[row] = point.x;
      lastY[row] = point.y;
      owed[row] = 0;
      noteDriven(members.columns, row, point, velocity);
      const own = plainRow[row];
      if (own >= 0 && own < positions.grouped) {
        positions.columns.x[own] = point.x;
        positions.columns.y[own] = point.y;
        velocities.columns.dx[own] = velocity.x;
        velocities.columns.dy[own] = velocity.y;
      } else {
        settleFollower(world, members.entityAt(row), members.columns, row, point, velocity);
      }
      if (heightRow[row] >= 0) this.elevations.columns.z[heightRow[row]] = noted[NOTED * row + Z];
    }
  }
}

const Grouping = defineCache('kinema/grouping', (world) => new WorldGrouping(world));

export function placeGroups(world: World): void {
  if (world.storage(PatrolGroup).size > 0) world.cache(Grouping).run();
}
