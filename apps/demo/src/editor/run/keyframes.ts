// Snapshots of a run, to seek from. A run takes over those of the run before it, as far as the edit between them cannot have mattered.
import { KinemaError, type Component, type Entity, type Prefab, type World } from '@kinema/ecs-core';
import { scenes } from '@kinema/formats';
import { Origin } from './origins';
import { HZ } from './protocol';

const KEYFRAME_TICKS = 120;
/** Past this, no more are kept, and scrubbing beyond the last is slower. */
const MOST_BYTES = 128e6;
const QUICK = { integrity: false };

/** What an entry holds until its time comes. */
type Waiting = { prefab: Prefab; delay: number; order: number };
const Pending = scenes().components![0] as Component;
const waitingOf = (world: World, entity: Entity): Waiting | undefined =>
  world.get(entity, Pending) as Waiting | undefined;

export class Keyframes {
  private list: Uint8Array[];
  /** How many have been taken over, and the entries that wait in those as an earlier text had them. */
  private inherited = 0;
  private edited = new Map<Entity, Waiting>();

  constructor(start: World) {
    this.list = [start.snapshot(QUICK)];
  }

  /** The tick of the latest one at or before a tick. */
  before(tick: number): number {
    return Math.min(Math.floor(tick / KEYFRAME_TICKS), this.list.length - 1) * KEYFRAME_TICKS;
  }

  /** Call it after each tick of the first run. */
  offer(world: World): void {
    if (world.tick !== this.list.length * KEYFRAME_TICKS) return;
    if (this.list.reduce((sum, { length }) => sum + length, 0) < MOST_BYTES)
      this.list.push(world.snapshot(QUICK));
  }

  restore(world: World, tick: number): void {
    const index = tick / KEYFRAME_TICKS;
    world.restore(this.list[index], QUICK);
    if (index === 0 || index > this.inherited) return;
    for (const [entity, waiting] of this.edited) {
      // It is counted down as the steps would have, which gives the same bits.
      let { delay } = waiting;
      for (let step = 0; step < tick; step++) delay -= 1 / HZ;
      if (delay > 0.5 / HZ && world.has(entity, Pending)) world.set(entity, Pending, { ...waiting, delay });
    }
  }

  /**
   * Takes over what it can, and returns the tick of the last. That needs two starts that differ only in entries which are still to come.
   * `isAwaited` says whether others may wait for an entity, and `scratch` is overwritten.
   */
  inherit(earlier: Keyframes, start: World, scratch: World, isAwaited: (entity: Entity) => boolean): number {
    try {
      earlier.restore(scratch, 0);
    } catch (error) {
      if (error instanceof KinemaError) return 0;
      throw error;
    }
    const edited = new Map(earlier.edited);
    let seconds = Infinity;
    for (const entity of start.view(Pending)) {
      const [was, now] = [waitingOf(scratch, entity), waitingOf(start, entity)!];
      if (!was) return 0;
      if (was.prefab.id === now.prefab.id && was.delay === now.delay && was.order === now.order) continue;
      // One with a mark has arrived in part, and may have a clock of its own.
      if (start.has(entity, Origin) || (was.delay !== now.delay && isAwaited(entity))) return 0;
      scratch.set(entity, Pending, now);
      edited.set(entity, now);
      seconds = Math.min(seconds, was.delay, now.delay);
    }
    const tick = earlier.before(Math.max(seconds * HZ - 1, 0));
    if (tick === 0 || scratch.checksum() !== start.checksum()) return 0;
    [this.inherited, this.edited] = [tick / KEYFRAME_TICKS, edited];
    this.list = [this.list[0], ...earlier.list.slice(1, this.inherited + 1)];
    return tick;
  }
}
