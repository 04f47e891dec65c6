import { KinemaError, type ComponentHooks, type Entity, type World } from '@kinema/ecs-core';
import {
  coastRows,
  deltaOf,
  DriverPriority,
  DriverStatus,
  fromFrameOf,
  hypot,
  parentOf,
  placeFollower,
  scratchPoint,
  toFrameOf,
  Velocity,
  worldPositionOf,
  type Driver,
  type Point,
} from '@kinema/movement-core';
import { GroupMember, PatrolGroup } from './group-components';
import { groupIndex } from './indexes';
import { Elevation, Patrol } from './patrol';
import { MemberAwake, Resting, rouse, settleRest } from './resting';
import type { Point3 } from './route';
import { zoneIntervalOf } from './zone-timers';

/** A group's living members, from the front. The first is its leader. */
export const membersOf = (world: World, group: Entity): Entity[] => [...groupIndex(world).get(group)];

export function indexGroups(world: World): void {
  const members = world.storage(GroupMember);
  const { rank, group } = members.columns;
  groupIndex(world).clear();
  for (const row of Array.from({ length: members.size }, (_, i) => i).sort((a, b) => rank[a] - rank[b]))
    groupIndex(world).add(group[row], members.entityAt(row));
}

export function dropCrumb(world: World, anchor: Entity, { x, y, z }: Point3): void {
  const groups = world.storage(PatrolGroup);
  if (groups.size > 0) groups.columns.crumbs[groups.rowOf(anchor)]?.push(x, y, z);
}

export function noteGroupMoved(world: World, anchor: Entity): void {
  const groups = world.storage(PatrolGroup);
  if (groups.size > 0 && groups.rowOf(anchor) >= 0) groups.columns.moved[groups.rowOf(anchor)] = 1;
}

// Working space, filled before each use.
const place = { x: 0.5, y: 0.5, z: 0.5 };
const point: Point = scratchPoint();

/** Moves `place` back along the crumbs by a distance, and returns the index of the crumb that it is then making for. */
function walkBack(crumbs: readonly number[], at: number, distance: number): number {
  for (; at >= 0 && distance > 0; at -= 3) {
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

/** Puts a member on `place`, less what it has yet to make up. */
function placeMember(world: World, row: number, index: number, catchUp: number, moving: boolean): void {
  const [members, velocities, elevations] = [
    world.storage(GroupMember),
    world.storage(Velocity),
    world.storage(Elevation),
  ];
  const { status, owed, missX, missY, lastX, lastY, exactX, exactY, exactDx, exactDy, offsetX, offsetY } =
    members.columns;
  const member = members.entityAt(row);
  settleRest(world, members, row);
  const dt = owed[row];
  if (status[row] !== DriverStatus.running || deltaOf(world, member) === 0)
    return void (members.columns.index[row] = -1);
  const anchor = members.columns.group[row];
  point.x = place.x + offsetX[row];
  point.y = place.y + offsetY[row];
  if (parentOf(world, member) !== parentOf(world, anchor))
    toFrameOf(world, member, fromFrameOf(world, anchor, point, point), point);
  const { x, y } = point;
  const known = members.columns.index[row] === index;
  if (!known) [missX[row], missY[row]] = [lastX[row] - x, lastY[row] - y];

  const miss = hypot(missX[row], missY[row]);
  const kept = miss && Math.max(1 - (catchUp * dt) / miss, 0);
  point.x = exactX[row] = x + (missX[row] *= kept);
  point.y = exactY[row] = y + (missY[row] *= kept);
  exactDx[row] = moving && dt > 0 ? (point.x - lastX[row]) / dt : 0;
  exactDy[row] = moving && dt > 0 ? (point.y - lastY[row]) / dt : 0;
  lastX[row] = point.x;
  lastY[row] = point.y;
  owed[row] = 0;
  members.columns.index[row] = index;
  placeFollower(world, member, point);
  if (velocities.rowOf(member) >= 0) {
    velocities.columns.dx[velocities.rowOf(member)] = exactDx[row];
    velocities.columns.dy[velocities.rowOf(member)] = exactDy[row];
  }
  if (elevations.rowOf(member) >= 0) elevations.columns.z[elevations.rowOf(member)] = place.z;
}

export function placeGroups(world: World): void {
  const [groups, patrols, elevations] = [
    world.storage(PatrolGroup),
    world.storage(Patrol),
    world.storage(Elevation),
  ];
  const { spacing, catchUpSpeed, crumbs, moved } = groups.columns;
  const [members, resting] = [world.storage(GroupMember), world.storage(Resting)];
  for (let i = 0; i < groups.size; i++) {
    if (!moved[i] && resting.rowOfSlot(groups.slots[i]) >= 0) continue;
    const anchor = groups.entityAt(i);
    const patrol = patrols.rowOf(anchor);
    const moving = patrol < 0 || zoneIntervalOf(world, patrols.columns.route[patrol].zone) === 0;
    if (!moving && !moved[i]) continue;
    moved[i] = 0;
    toFrameOf(world, anchor, worldPositionOf(world, anchor, place), place);
    place.z = elevations.rowOf(anchor) < 0 ? 0 : elevations.columns.z[elevations.rowOf(anchor)];
    const catchUp =
      catchUpSpeed[i] < Infinity || patrol < 0 ? catchUpSpeed[i] : patrols.columns.speed[patrol];
    let at = crumbs[i].length - 3;
    let index = 0;
    for (const member of groupIndex(world).get(anchor)) {
      if (index > 0) at = walkBack(crumbs[i], at, spacing[i]);
      placeMember(world, members.rowOf(member), index++, catchUp, moving);
    }
    // One more place is kept, for a member that joins.
    at = walkBack(crumbs[i], at, spacing[i]);
    if (at > 0) crumbs[i].splice(0, at);
  }
}

/** It only holds the entity, and counts its time. `placeGroups` moves it, once the anchor has moved. */
export const memberDriver: Driver = {
  component: GroupMember,
  priority: DriverPriority.patrol,
  awake: (world) => world.storage(GroupMember).grouped,
  advanceAll: (world, dt) =>
    coastRows(world, world.storage(GroupMember), dt, world.storage(GroupMember).grouped),
  advance(world, body) {
    const { group, steady, owed, index, lastX, lastY } = world.storage(GroupMember).columns;
    const { row } = body;
    body.dx = body.dy = 0;
    if (body.turn !== 'continue' || body.shiftX !== 0 || body.shiftY !== 0)
      [index[row], owed[row], lastX[row], lastY[row]] = [-1, 0, body.x, body.y];
    steady[row] = Infinity;
    owed[row] += body.dt;
    return !world.has(group[row], PatrolGroup);
  },
};

export const memberHooks: ComponentHooks<{ group: Entity }> = {
  component: GroupMember,
  check(world, _member, { group }) {
    if (!world.has(group, PatrolGroup))
      throw new KinemaError(
        'INVALID_VALUE',
        `GroupMember.group must be an entity with PatrolGroup (got ${group}).`,
      );
  },
  onAdd(world, member) {
    const [members, groups] = [world.storage(GroupMember), world.storage(PatrolGroup)];
    const row = members.rowOf(member);
    members.columns.rank[row] = ++groups.columns.joiners[groups.rowOf(members.columns.group[row])];
    groupIndex(world).add(members.columns.group[row], member);
    rouse(world, member);
    world.add(member, MemberAwake);
    if (!world.has(member, Elevation)) world.add(member, Elevation());
  },
  onSet(world, member, before, { group = before.group }) {
    const members = world.storage(GroupMember);
    rouse(world, member);
    if (group === before.group) return void (members.columns.index[members.rowOf(member)] = -1);
    groupIndex(world).delete(before.group, member);
    world.add(member, GroupMember(world.get(member, GroupMember)!));
  },
  onRemove(world, member, cause) {
    groupIndex(world).delete(world.get(member, GroupMember)!.group, member);
    if (cause === 'destroyed') return;
    rouse(world, member);
    world.remove(member, MemberAwake);
  },
};

export const groupHooks: ComponentHooks = {
  component: PatrolGroup,
  // A group that is added again keeps its members, and newcomers must still rank behind them.
  onAdd(world, group) {
    const [members, groups] = [world.storage(GroupMember), world.storage(PatrolGroup)];
    const last = members.rowOf(membersOf(world, group).at(-1) ?? 0);
    if (last >= 0) groups.columns.joiners[groups.rowOf(group)] = members.columns.rank[last];
  },
  // Members find out at their next turn that their group is gone.
  onRemove(world, group) {
    const members = world.storage(GroupMember);
    for (const member of membersOf(world, group)) {
      rouse(world, member);
      members.columns.steady[members.rowOf(member)] = 0;
    }
  },
};
