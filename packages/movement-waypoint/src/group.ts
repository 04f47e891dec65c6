import { KinemaError, type ComponentHooks, type Entity, type World } from '@kinema/ecs-core';
import { coastRows, DriverPriority, type Driver } from '@kinema/movement-core';
import { GroupMember, PatrolGroup } from './group-components';
import { groupIndex } from './indexes';
import { Elevation } from './patrol';
import { MemberAwake, rouse } from './resting';
import type { Point3 } from './route';

/** A group's living members, from the front. The first is its leader. */
export const membersOf = (world: World, group: Entity): Entity[] => [...groupIndex(world).get(group)];

export function indexGroups(world: World): void {
  const members = world.storage(GroupMember);
  const { rank, group } = members.columns;
  groupIndex(world).clear();
  for (const row of Array.from({ length: members.size }, (_, i) => i).sort((a, b) => rank[a] - rank[b]))
    groupIndex(world).add(group[row], members.entityAt(row));
}

export function dropCrumb(world: World, group: Entity, { x, y, z }: Point3): void {
  const groups = world.storage(PatrolGroup);
  if (groups.size > 0) groups.columns.crumbs[groups.rowOf(group)]?.push(x, y, z);
}

export function noteGroupMoved(world: World, group: Entity, jumped: boolean): void {
  const groups = world.storage(PatrolGroup);
  const row = groups.size > 0 ? groups.rowOf(group) : -1;
  if (row < 0) return;
  groups.columns.moved[row] = 1;
  groups.columns.jumped[row] = Number(jumped);
}

/** It only holds the entity, and counts its time. `placeGroups` moves it, once the group has moved. */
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
  // The group has closed up meanwhile, so a member that comes back joins at the rear.
  restarts: true,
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
  restarts: true,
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
