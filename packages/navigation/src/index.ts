export { Arrived } from '@kinema/movement-core';
export { Separation } from './crowds/separation';
export type { NavigateToCommand } from './navigate/command';
export { Navigate, Unreachable } from './navigate/navigate';
export { navigation, type NavigationOptions } from './plugin';
export { findPath, type PathOptions } from './search/find-path';
export { Flee } from './steering/flee';
export { Flock } from './steering/flock';
export { Wander } from './steering/wander';
