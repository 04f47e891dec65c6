import type { Entity, World } from '@kinema/ecs-core';
import { ClockCache } from '../clocks/clocks';
import type { Point } from '../rows/position';
import { Frames, turn } from '../hierarchy/frames';
import { parentOf } from '../hierarchy/parent';
import { scratchPoint } from '../maths/scratch';
import { frameAngleOf } from '../hierarchy/places';

const part: Point = scratchPoint();

/**
 * An entity's velocity in the world, in pixels for each of the world's seconds: its own and its ancestors', each by
 * its clock at the end of this step. It leaves out offsets, `SineWave` and the swing of a turning parent.
 */
export function worldVelocityOf(world: World, entity: Entity, out: Point = { x: 0, y: 0 }): Point {
  const { velocities, links } = world.cache(Frames);
  const clocks = world.cache(ClockCache);
  out.x = out.y = 0;
  const hasLinks = links.size > 0;
  for (let at = entity; at; at = hasLinks ? parentOf(world, at) : 0) {
    const row = velocities.rowOf(at);
    if (row < 0) continue;
    part.x = velocities.columns.dx[row];
    part.y = velocities.columns.dy[row];
    if (hasLinks) turn(part, frameAngleOf(world, at));
    const rate = clocks.rateOf(at) && clocks.scaleOf(at);
    out.x += part.x * rate;
    out.y += part.y * rate;
  }
  return out;
}
