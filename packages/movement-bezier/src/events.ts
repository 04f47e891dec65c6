import { defineEvent, type Entity, type World } from '@kinema/ecs-core';
import type { Track } from './geometry';
import type { Path } from './path';

/** An entity reached the end of its path and stopped or flew on. Its `BezierPath` was removed. `followPath` does not emit this. */
export const PathFinished = defineEvent<{ entity: Entity; path: Path }>('kinema/PathFinished');

/** An entity reached an end, and looped or turned back. `laps` is above 1 only when a huge step skipped some. */
export const PathLooped = defineEvent<{ entity: Entity; path: Path; laps: number }>('kinema/PathLooped');

/** An entity passed one of its path's markers. */
export const PathMarkerPassed = defineEvent<{ entity: Entity; path: Path; name: string }>(
  'kinema/PathMarkerPassed',
);

/** Emits the markers after `from`, up to and including `to`, in the order in which they are passed. */
export function passMarkers(
  world: World,
  entity: Entity,
  path: Path,
  { markers }: Track,
  from: number,
  to: number,
): void {
  for (let k = 0; k < markers.length; k++) {
    const i = to >= from ? k : markers.length - 1 - k;
    const passed = to >= from ? markers[i] > from && markers[i] <= to : markers[i] < from && markers[i] >= to;
    if (passed) world.emit(PathMarkerPassed, { entity, path, name: path.markers[i].name });
  }
}
