import { checkOptions, definePlugin, KinemaError, type Plugin } from '@kinema/ecs-core';
import {
  movementCore,
  Phase,
  provideDriver,
  provideFollower,
  provideReach,
  provideReframing,
  provideShifts,
  provideSupport,
} from '@kinema/movement-core';
import { checkWays } from './detours';
import { patrolDriver, patrolHooks, patrolReframing } from './driver';
import { placeGroups } from './grouping';
import { groupHooks, indexGroups, memberDriver, memberHooks } from './group';
import { GroupMember, PatrolGroup } from './group-components';
import { Elevation, Patrol, WayFinder } from './patrol';
import { MemberAwake, noteDrivenUntil, PatrolAwake, restHooks, Resting } from './resting';
import { routeKind } from './route';
import { plugin } from './plugin-name';
import type { FindWay } from './walker';
import { indexZones, runZoneTimers, sortResting } from './zone-timers';
import { groupReframings, groupShifts } from './shifts';

/** The options of `waypointMovement()`. */
export interface WaypointOptions {
  /** Asked for every leg, and for the way back after an interruption. */
  findWay?: FindWay;
}

/** Makes `Patrol`, groups and zones work. */
export function waypointMovement(options: WaypointOptions = {}): Plugin {
  checkOptions('waypointMovement', options, ['findWay']);
  const { findWay } = options;
  if (findWay !== undefined && typeof findWay !== 'function')
    throw new KinemaError('INVALID_VALUE', 'findWay must be a function.');
  return definePlugin({
    name: plugin,
    options,
    requires: [movementCore()],
    components: [Patrol, Elevation, PatrolGroup, GroupMember, Resting],
    groups: [
      [Patrol, PatrolAwake],
      [GroupMember, MemberAwake],
    ],
    assetKinds: [routeKind],
    hooks: [...patrolHooks, groupHooks, memberHooks, ...restHooks],
    systems: [
      { name: 'kinema/patrol-ways', stage: Phase.control, onlyWith: [Patrol], run: checkWays },
      { name: 'kinema/zone-timers', stage: Phase.control, run: runZoneTimers },
      {
        name: 'kinema/zone-rests',
        stage: Phase.rest,
        onlyWith: [Patrol, GroupMember],
        run: sortResting,
      },
    ],
    onRestore(world) {
      indexZones(world);
      indexGroups(world);
      noteDrivenUntil(world, 0);
    },
    provides: [
      WayFinder.provide(findWay),
      provideDriver(patrolDriver),
      provideDriver(memberDriver),
      provideFollower(placeGroups),
      provideSupport(GroupMember, 'group'),
      provideReach((world, entity) => (world.has(entity, Patrol) ? Infinity : 0)),
      provideShifts(groupShifts),
      ...[patrolReframing, ...groupReframings].map(provideReframing),
    ],
  });
}
