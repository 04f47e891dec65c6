export { Collider } from './collider';
export { Parted, TooManyTouches, Touched, type Touch } from './events';
export { collisions } from './plugin';
export type { Hit } from './queries/asking';
export { kNearest, nearest, outlineOf, overlapping, raycast, shapeCast } from './queries/queries';
export type { NearestQuery, Outline, QueryFilter, QueryShape } from './queries/queries';
export { Targeting } from './targeting';
export { eachTouch } from './touches/touches';
