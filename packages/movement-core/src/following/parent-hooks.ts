import {
  KinemaError,
  type ComponentHooks,
  type Entity,
  type RemovalCause,
  type Values,
  type World,
} from '@kinema/ecs-core';
import type { Point } from '../rows/position';
import { blendOut, isAnchored } from '../offsets/blend';
import { Frames, turn } from '../hierarchy/frames';
import { Children, childrenOf, Hierarchy, Parent, parentOf } from '../hierarchy/parent';
import { releaseBeneath } from '../offsets/offsets';
import { refuseCycle } from './supports';
import { framingOf, keepsPast, reframe } from './reframing';

type ParentValues = Values<typeof Parent.fields>;

/**
 * Moves a child to another parent, or to none, and keeps its world position unless a place is given.
 * With `plans`, its motions are converted to the new frame, and it returns true if it has one that knows how.
 */
function rehome(
  world: World,
  child: Entity,
  parent: Entity,
  place: Partial<Point> = {},
  plans = false,
): boolean {
  const frames = world.cache(Frames);
  const hierarchy = world.cache(Hierarchy);
  const { links, velocities } = frames;
  frames.keepBeneath(child);
  frames.catchUp(child);
  frames.catchUp(parent);
  const offset = frames.offsetOf(child, { x: 0, y: 0 });
  let at = frames.worldPosition(child, { x: 0, y: 0 });
  const was = parentOf(world, child);
  const framing = was !== parent && (plans || keepsPast(world, child)) && framingOf(world, child);
  if (was !== parent) {
    if (was) hierarchy.unlink(child);
    if (parent) hierarchy.link(child, parent);
  }
  const link = links.rowOf(child);
  const angle = frames.frameAngleAt(link);
  const row = velocities.rowOf(child);
  if (was && row >= 0) {
    // A child that changes frames keeps its heading in the world.
    const velocity = { x: velocities.columns.dx[row], y: velocities.columns.dy[row] };
    if (was !== parent) turn(velocity, links.columns.frameAngle[link] - angle);
    velocities.columns.dx[row] = velocity.x;
    velocities.columns.dy[row] = velocity.y;
  }
  links.columns.frameAngle[link] = angle;
  frames.disturbed = true;
  if (place.x !== undefined || place.y !== undefined) {
    const now = frames.toFrame(child, at);
    at = frames.toWorld(child, {
      x: place.x === undefined ? now.x : place.x + offset.x,
      y: place.y === undefined ? now.y : place.y + offset.y,
    });
  }
  frames.settleAt(child, at, offset);
  return framing && reframe(world, child, framing, plans);
}

function release(world: World, child: Entity, cause: RemovalCause): void {
  const { x = 0, y = 0 } = world.get(child, Parent)!;
  const converted = rehome(world, child, 0, {}, cause === 'removed');
  if (cause === 'removed' && !converted && isAnchored(world, child)) {
    // A motion that knows of no frames will put it back on the same numbers, which now mean the world, so it eases over to there.
    const frames = world.cache(Frames);
    const [at, offset] = [
      frames.worldPosition(child, { x: 0, y: 0 }),
      frames.offsetOf(child, { x: 0, y: 0 }),
    ];
    blendOut(world, child, { x: at.x - offset.x - x, y: at.y - offset.y - y });
    frames.settleAt(child, at, { x: at.x - x, y: at.y - y });
  }
}

const parent: ComponentHooks<ParentValues> = {
  component: Parent,
  restarts: true,
  check(world, child, { entity }) {
    if (!world.isAlive(entity))
      throw new KinemaError('DEAD_ENTITY', `Parent.entity must be alive (got ${entity}).`);
    refuseCycle(world, child, entity, 'Parent.entity');
  },
  onAdd(world, child) {
    const values = world.get(child, Parent)!;
    if (world.isAlive(values.entity)) rehome(world, child, values.entity, values);
  },
  onSet(world, child, before, given) {
    const links = world.storage(Parent);
    const { entity, rotate } = world.get(child, Parent)!;
    if (rotate !== before.rotate) {
      // Where the child is must be read in the frame that it had.
      links.columns.rotate[links.rowOf(child)] = Number(before.rotate);
      rehome(world, child, 0);
      links.columns.rotate[links.rowOf(child)] = Number(rotate);
    }
    rehome(world, child, entity, given);
  },
  onRemove(world, child, cause) {
    if (cause === 'destroyed') return world.cache(Hierarchy).unlink(child);
    try {
      release(world, child, cause);
    } finally {
      releaseBeneath(world, child);
    }
  },
};

/** Destroys or releases entities whose parent is going, and likewise all below them. */
export function orphan(world: World, children: readonly Entity[]): void {
  const doomed: Entity[] = [];
  const sort = (entities: readonly Entity[]): void => {
    for (const child of entities) {
      const fate = world.get(child, Parent)?.onParentDeath;
      if (fate === 'release') world.remove(child, Parent);
      else if (fate) doomed.push(child);
    }
  };
  // A list instead of recursion, and the leaves first, so that a chain of any length fits the stack.
  sort(children);
  for (let i = 0; i < doomed.length; i++) sort(childrenOf(world, doomed[i]));
  for (const entity of doomed.reverse()) world.destroy(entity);
}

const children: ComponentHooks = {
  component: Children,
  onRemove(world, entity, cause) {
    if (cause === 'destroyed') orphan(world, childrenOf(world, entity));
  },
};

export const parentHooks: ComponentHooks[] = [parent, children];
