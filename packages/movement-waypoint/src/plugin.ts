import { definePlugin, KinemaError, type Plugin } from '@kinema/ecs-core';
import { movementCore, provideDriver, provideFollower, Stage } from '@kinema/movement-core';
import { patrolDriver, patrolHooks } from './driver';
import { groupHooks, GroupMember, memberDriver, memberHooks, PatrolGroup, placeGroups } from './group';
import { Elevation, Patrol, WayFinder } from './patrol';
import { plugin, routeKind } from './route';
import type { FindWay } from './walker';
import { runZoneTimers } from './zone-timers';

export interface WaypointOptions {
  /** Asked for every leg, and for the way back after an interruption. */
  findWay?: FindWay;
}

/** Makes `Patrol`, groups and zones work. */
export function waypointMovement(options: WaypointOptions = {}): Plugin {
  const { findWay, ...unknown } = options;
  for (const key in unknown)
    throw new KinemaError('UNKNOWN_FIELD', `waypointMovement() has no option "${key}". Use findWay.`);
  if (findWay !== undefined && typeof findWay !== 'function')
    throw new KinemaError('INVALID_VALUE', 'findWay must be a function.');
  return definePlugin({
    name: plugin,
    options,
    requires: [movementCore()],
    components: [Patrol, Elevation, PatrolGroup, GroupMember],
    assetKinds: [routeKind],
    hooks: [...patrolHooks, groupHooks, memberHooks],
    systems: [{ name: 'kinema/zone-timers', stage: Stage.control, run: runZoneTimers }],
    provides: [
      WayFinder.provide(findWay),
      provideDriver(patrolDriver),
      provideDriver(memberDriver),
      provideFollower(placeGroups),
    ],
  });
}
