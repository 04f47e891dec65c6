import type { Entity, World } from '@kinema/ecs-core';
import { Position } from '@kinema/movement-core';
import { Look, type Color } from '../../scenes/scene';
import type { Origins } from './origins';
import type { Track } from './protocol';

const MOST_POINTS = 400_000;
/** Pixels. A move of more than this in one tick is a teleport, and is not drawn. */
const JUMP = 150;
/** Pixels by which a drawn line may miss the true one. */
const TOLERANCE = 0.15;

const cycle: Color[] = ['cyan', 'amber', 'lime', 'violet', 'rose'];

export const colorOf = (world: World, entity: Entity): Color =>
  world.get(entity, Look)?.color ?? cycle[entity % cycle.length];

/** Its points end with the entity's latest place, which the next one replaces while the line runs straight on. */
type Line = Omit<Track, 'points'> & { points: number[]; strayed: number };

/** Gathers every entity's trajectory, in bounded memory. */
export class Tracks {
  /** The tick after which there was no room for more. */
  fullAt = Infinity;
  private readonly lines = new Map<Entity, Line>();
  /** For each shot of this tick, the source of what fired it. */
  private readonly makers = new Map<Entity, string>();
  private count = 0;

  constructor(private readonly origins: Origins) {}

  /** What made an entity, as it was found at its birth. */
  sourceOf(world: World, entity: Entity): string {
    return this.lines.get(entity)?.source ?? this.origins.of(world, entity);
  }

  noteShots(world: World, emitter: Entity, shots: readonly Entity[]): void {
    const maker = this.sourceOf(world, emitter);
    for (const shot of shots) this.makers.set(shot, maker);
  }

  record(world: World): void {
    const positions = world.storage(Position);
    const { size, columns } = positions;
    for (let row = 0; row < size && this.fullAt === Infinity; row++)
      this.extend(this.lineOf(world, positions.entityAt(row)), columns.x[row], columns.y[row], world.tick);
    if (this.count >= MOST_POINTS) this.fullAt = Math.min(this.fullAt, world.tick);
    this.makers.clear();
  }

  /** Takes over the trajectories of another run, up to where a world is. */
  inherit({ lines, fullAt }: Tracks, world: World): void {
    const { tick } = world;
    for (const [entity, line] of lines) {
      if (line.from > tick) continue;
      let end = line.points.length;
      while (end > 0 && line.points[end - 1] > tick) end -= 3;
      const points = line.points.slice(0, end);
      const at = end < line.points.length && world.get(entity, Position);
      if (at) points.push(at.x, at.y, tick);
      this.lines.set(entity, { ...line, points, to: Math.min(line.to, tick), strayed: TOLERANCE });
      this.count += points.length / 3;
    }
    if (fullAt <= tick) this.fullAt = fullAt;
  }

  /** They share one buffer, which is quick to send. */
  list(): Track[] {
    const lines = [...this.lines.values()].filter(({ points }) => points.length > 3);
    const all = new Float32Array(3 * this.count);
    let end = 0;
    return lines.map((line) => {
      all.set(line.points, end);
      return { ...line, points: all.subarray(end, (end += line.points.length)) };
    });
  }

  private lineOf(world: World, entity: Entity): Line {
    let line = this.lines.get(entity);
    if (line) return line;
    const [source, maker, color] = [
      this.origins.of(world, entity),
      this.makers.get(entity),
      colorOf(world, entity),
    ];
    line = { entity, source, maker, color, from: world.tick, to: world.tick, points: [], strayed: 0 };
    this.lines.set(entity, line);
    return line;
  }

  private extend(line: Line, x: number, y: number, tick: number): void {
    const { points } = line;
    const end = points.length;
    const [stepX, stepY] = [x - points[end - 3], y - points[end - 2]];
    const [backX, backY] = [points[end - 3] - points[end - 6], points[end - 2] - points[end - 5]];
    line.to = tick;
    if (stepX === 0 && stepY === 0) return;
    const aside = Math.abs(stepX * backY - stepY * backX) / Math.hypot(backX, backY);
    if (Math.hypot(stepX, stepY) > JUMP) points.push(NaN, NaN, tick);
    else if (stepX * backX + stepY * backY > 0 && (line.strayed += aside) < TOLERANCE) points.length -= 3;
    if (points.length >= end) line.strayed = 0;
    this.count += (points.push(x, y, tick) - end) / 3;
  }
}
