export { membersOf } from './group';
export { GroupMember, PatrolGroup } from './group-components';
export {
  Elevation,
  Patrol,
  PatrolFinished,
  WaypointLeft,
  WaypointReached,
  type WaypointEvent,
} from './patrol';
export { waypointMovement, type WaypointOptions } from './plugin';
export { predictPatrol, type PatrolPrediction } from './predict';
export { defineRoute, routeGrammar, routeKind } from './route';
export type { Point3, Route, RouteData, RouteMode, RoutePoint } from './route';
export type { ColumnMapping } from './tables/layouts';
export { RouteTable, type RouteTableOptions, type TableProblem } from './tables/route-table';
export { routesFromRows, type RowOptions, type RowSource } from './tables/rows';
export type { FindWay } from './walker';
export { setZoneInterval, zoneIntervalOf } from './zone-timers';
export { advanceZone, loadZone, unloadZone, type SqlQuery } from './zones';
