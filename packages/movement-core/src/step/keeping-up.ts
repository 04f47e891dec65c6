// Children follow a parent as soon as the system that moved it has ended. Following at each `set` would move a child twice
// in a loop that shifts every entity, and would miss writes to raw columns.
import { defineCache, type Plugin, type System, type World } from '@kinema/ecs-core';
import { Frames } from '../hierarchy/frames';
import { Children } from '../hierarchy/parent';
import { Phase } from '../tick/phase';
import { Placement } from './placement';

/** Finds out whether a system has moved or turned any parent. */
class WorldParents {
  readonly frames;
  private readonly heads;
  /** By row of `Children`: x, y and the angle. */
  private poses = new Float64Array(0);
  private version = -1;

  constructor(world: World) {
    this.frames = world.cache(Frames);
    this.heads = world.storage(Children);
  }

  /** Notes every parent's pose, and returns true if any differs from the one noted before. */
  compare(): boolean {
    const { frames, heads } = this;
    const { size, slots, version } = heads;
    if (size === 0) return false;
    const { x, y } = frames.positions.columns;
    if (this.poses.length < 3 * size) this.poses = new Float64Array(4 * size + 12);
    const { poses } = this;
    const angled = frames.facings.size > 0;
    let differs = version !== this.version;
    this.version = version;
    for (let head = 0, at = 0; head < size; head++, at += 3) {
      const row = frames.positions.rowOfSlot(slots[head]);
      const angle = angled ? frames.angleInSlot(slots[head]) : 0;
      if (row < 0 || (poses[at] === x[row] && poses[at + 1] === y[row] && poses[at + 2] === angle)) continue;
      differs = true;
      poses[at] = x[row];
      poses[at + 1] = y[row];
      poses[at + 2] = angle;
    }
    return differs;
  }
}

const Parents = defineCache('kinema/parents', (world) => new WorldParents(world));

/** Kinema's own systems at these places move entities, and no pass over the children comes next. */
const LATE_MOVES: readonly number[] = [
  Phase.riders,
  Phase.separation,
  Phase.terrain,
  Phase.followersHeld,
  Phase.terrainHeld,
  Phase.cameras,
];

export function withChildren(system: System, owner: Plugin): System['run'] | undefined {
  const { stage = 0 } = system;
  if (owner.name.startsWith('kinema/') && !LATE_MOVES.includes(stage)) return undefined;
  return (world, dt) => {
    const parents = world.cache(Parents);
    if (parents.frames.holds !== 'world') return system.run(world, dt);
    parents.compare();
    try {
      system.run(world, dt);
    } finally {
      if (parents.compare()) world.cache(Placement).refresh();
    }
  };
}
