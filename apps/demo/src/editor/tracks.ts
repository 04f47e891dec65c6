import type { Entity, World } from '@kinema/ecs-core';
import { Position } from '@kinema/movement-core';
import { Look, type Color } from '../scenes/scene';
import type { Track } from './protocol';

const MOST_POINTS = 400_000;
/** Pixels. A move of more than this in one tick is a teleport, and is not drawn. */
const JUMP = 150;
/** Pixels by which a drawn line may miss the true one. */
const TOLERANCE = 0.15;

const cycle: Color[] = ['cyan', 'amber', 'lime', 'violet', 'rose'];

export const colorOf = (world: World, entity: Entity): Color =>
  world.get(entity, Look)?.color ?? cycle[entity % cycle.length];

/** Gathers every entity's trajectory, in bounded memory. */
export class Tracks {
  /** Each ends with the entity's latest place, which the next one replaces while the line runs straight on. */
  private readonly lines = new Map<Entity, { color: Color; points: number[]; strayed: number }>();
  private count = 0;

  get full(): boolean {
    return this.count >= MOST_POINTS;
  }

  record(world: World): void {
    if (this.full) return;
    const { size, columns } = world.storage(Position);
    for (let row = 0; row < size; row++) {
      const entity = world.storage(Position).entityAt(row);
      const line =
        this.lines.get(entity) ??
        this.lines.set(entity, { color: colorOf(world, entity), points: [], strayed: 0 }).get(entity)!;
      const { points } = line;
      const end = points.length;
      const [x, y] = [columns.x[row], columns.y[row]];
      const [stepX, stepY, backX, backY] = [
        x - points[end - 2],
        y - points[end - 1],
        points[end - 2] - points[end - 4],
        points[end - 1] - points[end - 3],
      ];
      if (stepX === 0 && stepY === 0) continue;
      const aside = Math.abs(stepX * backY - stepY * backX) / Math.hypot(backX, backY);
      if (Math.hypot(stepX, stepY) > JUMP) points.push(NaN, NaN);
      else if (stepX * backX + stepY * backY > 0 && (line.strayed += aside) < TOLERANCE) points.length -= 2;
      if (points.length >= end) line.strayed = 0;
      this.count += (points.push(x, y) - end) / 2;
    }
  }

  /** One line for each colour, since a canvas strokes one long path far faster than many short ones. */
  list(): Track[] {
    const merged = new Map<Color, number[]>();
    for (const { color, points } of this.lines.values()) {
      const all = merged.get(color) ?? merged.set(color, []).get(color)!;
      for (const value of points) all.push(value);
      all.push(NaN, NaN);
    }
    return [...merged].map(([color, points]) => ({ color, points: Float32Array.from(points) }));
  }
}
