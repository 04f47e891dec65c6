// The entities of a client that stand for the server's, and what the server last said of each.
import {
  type Component,
  type ComponentValue,
  type Entity,
  slotOf,
  type Tag,
  type World,
} from '@kinema/ecs-core';
import { Parent, Position, scratchPoint, Velocity } from '@kinema/movement-core';
import { TileMap } from '@kinema/terrain';
import type { Errors } from '../checks';
import { History, reckon } from './history';
import type { EntityRecord, Values } from './records';
import { HAS_VELOCITY, type Schema } from './schema';
import { applyTiles } from './tiles';

export interface Mirror {
  readonly server: Entity;
  entity: Entity;
  /** By the index of the part. Its entities are the server's. */
  readonly parts: (Values | undefined)[];
  history: History | undefined;
}

export class Mirrors {
  /** By the server's slot. */
  readonly all = new Map<number, Mirror>();
  readonly byEntity = new Map<Entity, Mirror>();
  /** For each part: its fields that hold an entity. */
  private readonly references: string[][];
  /** The mirrors that may point at an entity. */
  private readonly pointing = new Set<Mirror>();
  private readonly point = scratchPoint();

  constructor(
    private readonly world: World,
    private readonly schema: Schema,
    private readonly errors: Errors,
  ) {
    this.references = schema.parts.map(({ fields }) =>
      fields.flatMap(([name, { type }]) => (type === 'entity' ? name : [])),
    );
  }

  of(server: Entity): Mirror | undefined {
    const mirror = this.all.get(slotOf(server));
    return mirror?.server === server ? mirror : undefined;
  }

  /** `times` are those of `History.add`. */
  apply(
    forgotten: readonly number[],
    records: readonly EntityRecord[],
    times: [number, number, number],
  ): void {
    const { world, all, errors } = this;
    const gone: Mirror[] = [];
    const touched = new Set<Entity>();
    const forget = (mirror: Mirror | undefined): void => {
      if (!mirror) return;
      all.delete(slotOf(mirror.server));
      this.pointing.delete(mirror);
      touched.add(gone[gone.push(mirror) - 1].server);
    };
    for (const slot of forgotten) forget(all.get(slot));
    const stale = new Map<Mirror, Iterable<number>>();
    for (const { slot, entity: server, parts, motion } of records) {
      if (server !== undefined && all.get(slot)?.server !== server) {
        forget(all.get(slot));
        all.set(slot, { server, entity: 0, parts: [], history: undefined });
      }
      const mirror = all.get(slot)!;
      const isWhole = server !== undefined || !world.isAlive(mirror.entity);
      if (server !== undefined) mirror.parts.length = 0;
      for (const [index, values] of parts) {
        mirror.parts[index] = values;
        if (this.references[index].some((name) => values?.[name])) this.pointing.add(mirror);
      }
      if (motion) (mirror.history ??= new History()).add(motion, ...times);
      else if (motion === null || server !== undefined) mirror.history = undefined;
      if (!world.isAlive(mirror.entity)) {
        this.byEntity.delete(mirror.entity);
        this.byEntity.set((mirror.entity = world.spawn()), mirror);
        touched.add(mirror.server);
      }
      if (motion !== undefined || isWhole) errors.attempt(() => this.writeMotion(mirror, times[0]));
      stale.set(mirror, isWhole ? this.schema.parts.keys() : parts.map(([index]) => index));
    }
    // Every entity is there before any is pointed at, and nothing points at one when it is destroyed.
    for (const [mirror, indexes] of stale) this.writeParts(mirror, indexes);
    if (touched.size > 0) this.pointAnew(touched);
    for (const { entity } of gone) {
      errors.attempt(() => world.destroy(entity));
      this.byEntity.delete(entity);
    }
    this.place(times[0]);
  }

  /** Gives an entity back all that the server has said of it. */
  restore(mirror: Mirror, time: number): void {
    this.writeParts(mirror, this.schema.parts.keys());
    this.writeMotion(mirror, time);
  }

  private pointAnew(touched: ReadonlySet<Entity>): void {
    for (const mirror of this.pointing) {
      let isPointing = false;
      this.references.forEach((names, index) => {
        const targets = names.map((name) => mirror.parts[index]?.[name] as Entity);
        isPointing ||= targets.some(Boolean);
        if (targets.some((target) => touched.has(target))) this.writeParts(mirror, [index]);
      });
      if (!isPointing) this.pointing.delete(mirror);
    }
  }

  /** Of a new entity, all the components are in place before the first hook runs. */
  private writeParts({ entity, parts }: Mirror, indexes: Iterable<number>): void {
    const { world, errors } = this;
    const added: ComponentValue[] = [];
    let tiles: number[] | undefined;
    for (const index of indexes) {
      const type = this.schema.parts[index].type as Component | Tag;
      const values = parts[index] && this.localised(parts[index], index);
      if (type.name === TileMap.name) tiles = parts[index]?.tiles as number[] | undefined;
      if (!world.isAlive(entity)) return;
      // A child whose parent is not here stands alone.
      if (!values || (type.name === Parent.name && values.entity === 0))
        errors.attempt(() => world.remove(entity, type));
      else if (!world.has(entity, type))
        errors.attempt(() => void added.push(type.kind === 'tag' ? type : type(values)));
      else if (type.kind === 'component') {
        const now: Values = world.get(entity, type)!;
        if (Object.keys(values).some((name) => values[name] !== now[name]))
          errors.attempt(() => world.set(entity, type, values));
      }
    }
    if (added.length > 0 && world.isAlive(entity)) errors.attempt(() => world.add(entity, ...added));
    if (tiles && world.has(entity, TileMap)) applyTiles(world, entity, tiles);
  }

  private localised(values: Values, index: number): Values {
    if (this.schema.parts[index].type.name === TileMap.name) return { map: values.map };
    if (this.references[index].length === 0) return values;
    const own = { ...values };
    for (const name of this.references[index]) own[name] &&= this.of(values[name] as Entity)?.entity ?? 0;
    return own;
  }

  private writeMotion({ entity, history }: Mirror, time: number): void {
    const { world, schema } = this;
    const motion = history?.latest;
    if (!schema.hasMotion || !world.isAlive(entity)) return;
    const write = (type: Component, values: Values | undefined): void =>
      !values
        ? world.remove(entity, type)
        : world.has(entity, type)
          ? world.set(entity, type, values)
          : world.add(entity, type(values));
    if (schema.hasVelocity)
      write(
        Velocity as Component,
        motion && motion.bits & HAS_VELOCITY ? { dx: motion.dx, dy: motion.dy } : undefined,
      );
    write(Position as Component, motion && (reckon(motion, time, { x: 0, y: 0 }) as unknown as Values));
  }

  /** Puts every entity where the server's is at a time, as far as its motion tells. */
  private place(time: number): void {
    const positions = this.world.storage(Position);
    const { x, y } = positions.columns;
    for (const { entity, history } of this.all.values()) {
      const row = history ? positions.rowOf(entity) : -1;
      if (row < 0) continue;
      const at = reckon(history!.latest!, time, this.point);
      if (x[row] === Math.fround(at.x) && y[row] === Math.fround(at.y)) continue;
      x[row] = Math.min(Math.max(at.x, -3e38), 3e38);
      y[row] = Math.min(Math.max(at.y, -3e38), 3e38);
      positions.noteWrite(slotOf(entity));
    }
  }
}
