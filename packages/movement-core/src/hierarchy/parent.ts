import {
  bool,
  defineCache,
  defineComponent,
  entity,
  enumOf,
  f32,
  f64,
  hidden,
  i32,
  optional,
  required,
  scratch,
  u32,
  type Columns,
  type Entity,
  type World,
} from '@kinema/ecs-core';
import { plugin } from '../plugin-name';

/** Makes an entity ride another. Its motions and its `Velocity` then work in that parent's frame. */
export const Parent = defineComponent(
  'Parent',
  {
    /** The parent. */
    entity: required(entity()),
    /** Its x in the parent's frame, in pixels, beneath any offsets. Left out, the entity stays where it is. */
    x: optional(f32()),
    /** Its y in the parent's frame, likewise. */
    y: optional(f32()),
    /** Whether the frame turns with the parent's `Facing`. */
    rotate: bool(false),
    /** What becomes of this entity when the parent is destroyed. */
    onParentDeath: enumOf(['destroy', 'release']),
    /** The parent in whose list of children it stands, and its neighbours there. */
    linked: hidden(entity()),
    next: hidden(entity()),
    previous: hidden(entity()),
    /** The angle of the frame, and the sum of the entity's offsets in it, when it was last placed. */
    frameAngle: hidden(f64()),
    offsetX: hidden(f32()),
    offsetY: hidden(f32()),
    /** Where the parent then was. */
    originX: hidden(f32()),
    originY: hidden(f32()),
    /** The parent's row in `Children`, or -1 if the parent is dead. */
    head: scratch(i32()),
    positionRow: scratch(i32()),
    beneathRow: scratch(i32()),
    facingRow: scratch(i32()),
    /** `rotate` at the last pass over children whose parents had an angle. */
    seenRotate: scratch(u32()),
    todo: scratch(i32()),
  },
  { plugin },
);

export type LinkColumns = Columns<typeof Parent.fields>;

/** On every entity that has children: the head of their list. */
export const Children = defineComponent(
  'kinema/Children',
  {
    first: hidden(entity()),
    /** For the kernels that move the children: where the entity is, and the angle that it hands to them. */
    x: scratch(f32()),
    y: scratch(f32()),
    angle: scratch(f64()),
    cos: scratch(f64(1)),
    sin: scratch(f64()),
    positionRow: scratch(i32()),
  },
  { plugin },
);

/** An entity's direct children, the latest attached first. */
export function childrenOf(world: World, parent: Entity): Entity[] {
  const heads = world.storage(Children);
  const links = world.storage(Parent);
  const row = heads.rowOf(parent);
  const children: Entity[] = [];
  for (
    let child = row < 0 ? 0 : heads.columns.first[row];
    child;
    child = links.columns.next[links.rowOf(child)]
  ) {
    children.push(child);
  }
  return children;
}

/** An entity's parent, or 0. */
export function parentOf(world: World, child: Entity): Entity {
  const links = world.storage(Parent);
  const row = links.rowOf(child);
  return row < 0 ? 0 : links.columns.linked[row];
}

/** The lists of children, and the order in which to place them. */
class Links {
  private relinks = 0;
  private order: number[] = [];
  private orderedAt = -1;
  private readonly innerRows: number[] = [];
  private innerAt = -1;
  private orphans = 0;
  private headsAt = -1;
  private readonly links;
  private readonly heads;

  constructor(private readonly world: World) {
    this.links = world.storage(Parent);
    this.heads = world.storage(Children);
  }

  /** Rises whenever a child is attached or detached, or its row or its parent's moves. */
  get version(): number {
    return this.links.version + this.heads.version + this.relinks;
  }

  link(child: Entity, parent: Entity): void {
    const { world } = this;
    if (!world.has(parent, Children)) world.add(parent, Children());
    const heads = world.storage(Children);
    const links = world.storage(Parent);
    const { linked, next, previous } = links.columns;
    const row = links.rowOf(child);
    const first = heads.columns.first[heads.rowOf(parent)];
    linked[row] = parent;
    next[row] = first;
    previous[row] = 0;
    if (first) previous[links.rowOf(first)] = child;
    heads.columns.first[heads.rowOf(parent)] = child;
    this.relinks++;
  }

  unlink(child: Entity): void {
    const heads = this.world.storage(Children);
    const links = this.world.storage(Parent);
    const { linked, next, previous } = links.columns;
    const row = links.rowOf(child);
    const parent = linked[row];
    const head = heads.rowOf(parent);
    if (next[row]) previous[links.rowOf(next[row])] = previous[row];
    if (previous[row]) next[links.rowOf(previous[row])] = next[row];
    else if (head >= 0) heads.columns.first[head] = next[row];
    linked[row] = next[row] = previous[row] = 0;
    this.relinks++;
    if (head >= 0 && !heads.columns.first[head]) this.world.remove(parent, Children);
  }

  /** Brings the `head` column up to date, and returns how many children have no living parent. */
  findHeads(): number {
    if (this.headsAt === this.version) return this.orphans;
    const { links, heads } = this;
    const { linked, head } = links.columns;
    this.orphans = 0;
    for (let row = 0; row < links.size; row++) if ((head[row] = heads.rowOf(linked[row])) < 0) this.orphans++;
    this.headsAt = this.version;
    return this.orphans;
  }

  /** The rows of `Parent` whose entities have children too, each after its parent's. */
  inner(): readonly number[] {
    const { links, heads, innerRows } = this;
    if (this.innerAt === this.version) return innerRows;
    const { linked } = links.columns;
    let seen: Set<number> | undefined;
    innerRows.length = 0;
    for (let head = 0; head < heads.size; head++) {
      let row = links.rowOfSlot(heads.slots[head]);
      if (row < 0) continue;
      const chain: number[] = [];
      for (seen ??= new Set(); row >= 0 && !seen.has(row); row = links.rowOf(linked[row])) {
        seen.add(row);
        chain.push(row);
      }
      while (chain.length > 0) innerRows.push(chain.pop()!);
    }
    this.innerAt = this.version;
    return innerRows;
  }

  /** The rows of `Parent`, each after its parent's. */
  rootFirst(): readonly number[] {
    if (this.orderedAt === this.version) return this.order;
    const heads = this.world.storage(Children);
    const links = this.world.storage(Parent);
    const { linked, next } = links.columns;
    const order: number[] = (this.order = []);
    for (let row = 0; row < links.size; row++) if (links.rowOf(linked[row]) < 0) order.push(row);
    for (let i = 0; i < order.length; i++) {
      const head = heads.rowOfSlot(links.slots[order[i]]);
      for (
        let row = head < 0 ? -1 : links.rowOf(heads.columns.first[head]);
        row >= 0;
        row = links.rowOf(next[row])
      ) {
        order.push(row);
      }
    }
    this.orderedAt = this.version;
    return order;
  }
}

export const Hierarchy = defineCache('kinema/hierarchy', (world) => new Links(world));
