import {
  defineCache,
  defineExtension,
  slotOf,
  type ComponentType,
  type Contribution,
  type Entity,
  type Storage,
  type World,
} from '@kinema/ecs-core';

/** The one-entity form of a system that is neither a driver nor an offset. */
export interface Motion {
  /** The `Stage` of that system. One entity is taken through `control`, `base`, `modify`, `tweens`, `terrain`, `resolve` and `settle`, and no other `Phase`. */
  readonly stage: number;
  /** `advance` is not called for an entity that has none of these components, which spares every other shot the call. */
  readonly onlyWith?: readonly ComponentType[];
  /** True if it only looks, and moves nothing. Its plugin's components then let a patrol rest. */
  readonly isPassive?: boolean;
  /** Moves an entity on by `dt` seconds of its own clock. Does nothing if it lacks the motion's components. */
  advance(world: World, entity: Entity, dt: number): void;
  /**
   * For a motion that sets the position outright: is called when the entity's last driver has let go of it, to hide the
   * jump with `blendOut`. That was `before` seconds into its tick, and `left` before the time that the motion has come to.
   */
  takeOver?(world: World, entity: Entity, before: number, left: number): void;
}

export const Motions = defineExtension<Motion>('kinema/motions');

/** For a plugin's `provides`. It lets a shot fired inside a tick catch up, and a finished driver hand over. */
export const provideMotion = (motion: Motion): Contribution => Motions.provide(motion);

interface Entry {
  stage: number;
  motion: Motion;
  subjects: Storage[] | undefined;
}

const Entries = defineCache('kinema/motion-entries', () => ({
  plugins: undefined as unknown,
  list: [] as Entry[],
}));

function entriesOf(world: World): Entry[] {
  const entries = world.cache(Entries);
  if (entries.plugins !== world.plugins) {
    entries.plugins = world.plugins;
    entries.list = listEntries(world);
  }
  return entries.list;
}

const listEntries = (world: World): Entry[] =>
  world.contributions(Motions).map((motion) => ({
    stage: motion.stage,
    motion,
    subjects: motion.onlyWith?.map((type) => world.storage(type)),
  }));

function hasAny(subjects: readonly Storage[], slot: number): boolean {
  for (let k = 0; k < subjects.length; k++)
    if (subjects[k].size > 0 && subjects[k].rowOfSlot(slot) >= 0) return true;
  return false;
}

export function runMotions(world: World, entity: Entity, stage: number, dt: number): void {
  const entries = entriesOf(world);
  const slot = slotOf(entity);
  for (let i = 0; i < entries.length; i++) {
    if (entries[i].stage !== stage) continue;
    const { motion, subjects } = entries[i];
    if ((!subjects || hasAny(subjects, slot)) && world.isAlive(entity)) motion.advance(world, entity, dt);
  }
}

/** The motions of an entity that want to hear when its last driver lets go of it. */
export function heirsOf(world: World, entity: Entity): Motion[] {
  const heirs: Motion[] = [];
  for (const { motion, subjects } of entriesOf(world))
    if (motion.takeOver && (!subjects || hasAny(subjects, slotOf(entity)))) heirs.push(motion);
  return heirs;
}
