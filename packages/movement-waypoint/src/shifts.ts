// How a group goes along with a push or a teleport, and from one frame to another.
import { DriverStatus, type Reframing, type ShiftRules } from '@kinema/movement-core';
import { GroupMember, PatrolGroup } from './group-components';
import { groupIndex } from './indexes';

export const groupShifts: ShiftRules = {
  companions(world, entity, _shift, take) {
    const members = world.storage(GroupMember);
    for (const member of groupIndex(world).get(entity))
      if (members.columns.status[members.rowOf(member)] === DriverStatus.running) take(member, GroupMember);
  },
  moved(world, entity, _shift, by, driver) {
    const [groups, members] = [world.storage(PatrolGroup), world.storage(GroupMember)];
    const crumbs = groups.columns.crumbs[groups.rowOf(entity)] ?? [];
    for (let at = 0; at < crumbs.length; at += 3)
      [crumbs[at], crumbs[at + 1]] = [crumbs[at] + by.x, crumbs[at + 1] + by.y];
    if (driver?.name !== GroupMember.name) return;
    members.columns.lastX[members.rowOf(entity)] += by.x;
    members.columns.lastY[members.rowOf(entity)] += by.y;
  },
};

const group: Reframing = {
  component: PatrolGroup,
  isPast: true,
  convert(world, row, change) {
    const crumbs = world.storage(PatrolGroup).columns.crumbs[row];
    for (let at = 0; at < crumbs.length; at += 3) change.movePlace(crumbs, crumbs, at, at + 1);
  },
};

const member: Reframing = {
  component: GroupMember,
  convert(world, row, change) {
    const { lastX, lastY, missX, missY } = world.storage(GroupMember).columns;
    change.movePlace(lastX, lastY, row);
    change.turnWay(missX, missY, row);
  },
};

export const groupReframings = [group, member];
