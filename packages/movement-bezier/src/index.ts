export { BezierPath } from './bezier-path';
export { chainPaths, cubicPath, linePath, quadraticPath, reversePath, splinePath } from './constructors';
export type { Cubic } from './cubic';
export type { CurveKind } from './curves';
export { PathFinished, PathLooped, PathMarkerPassed } from './events';
export type { FollowPathCommand } from './follow-path';
export { definePath, pathGrammar, pathKind } from './path';
export type { PathMarker, Path, PathData, PathOptions } from './path';
export { bezierMovement } from './plugin';
