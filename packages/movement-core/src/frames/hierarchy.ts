import {
  bool,
  defineCache,
  defineComponent,
  entity,
  enumOf,
  f32,
  f64,
  hidden,
  optional,
  required,
  type Entity,
  type World,
} from '@kinema/ecs-core';
import { core } from '../stage';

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
  },
  core,
);

/** On every entity that has children: the head of their list. */
export const Children = defineComponent('kinema/Children', { first: hidden(entity()) }, core);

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

  constructor(private readonly world: World) {}

  /** Rises whenever a child is attached or detached, or its row moves. */
  get version(): number {
    return this.world.storage(Parent).version + this.relinks;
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
