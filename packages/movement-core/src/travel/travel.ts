import { defineCache, type Entity, type World } from '@kinema/ecs-core';
import { Frames } from '../hierarchy/frames';
import type { Point } from '../rows/position';
import { AskedRecord, type Departure, type Wrap } from './asked';
import type { DrawnRecord } from './drawn';

/** Tells a world's records what happens in a tick. They are caches: none is read in a later tick than it was written in. */
class WorldTravel {
  readonly asked;
  /** Those of the world's loops. */
  drawn: readonly DrawnRecord[] = [];
  watchers: readonly ((entity: Entity) => void)[] = [];
  onPlacing: ((entity: Entity) => void) | undefined = undefined;

  constructor(private readonly world: World) {
    this.asked = new AskedRecord(world);
  }

  beginTick(): void {
    if (this.asked.size > 0) this.asked.clear();
  }

  beginMotions(): void {
    const { asked, drawn } = this;
    if (asked.size > 0) asked.beginAll();
    for (let i = 0; i < drawn.length; i++) if (drawn[i].isOpen) drawn[i].beginMotions(0, drawn[i].size);
  }

  endMotions(): void {
    const { asked, drawn } = this;
    if (asked.size > 0) asked.endMotions(0, asked.size);
    for (let i = 0; i < drawn.length; i++) if (drawn[i].isOpen) drawn[i].endMotions(0, drawn[i].size);
  }

  /** For an entity that is advanced alone. If it is new, its way begins here: a shot comes from its muzzle. */
  beginAlone(entity: Entity): void {
    const { asked, drawn } = this;
    if (asked.size > 0 && asked.find(entity) >= 0) asked.beginAlone(asked.find(entity));
    for (let i = 0; i < drawn.length; i++) {
      const row = drawn[i].isOpen ? this.world.cache(Frames).positions.rowOf(entity) : -1;
      if (row < 0) continue;
      const known = drawn[i].find(entity);
      const index = known < 0 ? drawn[i].add(row) : known;
      drawn[i].beginMotions(index, index + 1);
    }
  }

  endAlone(entity: Entity, seconds: number): void {
    const { asked, drawn } = this;
    for (let i = asked.size > 0 ? -1 : 0; i < drawn.length; i++) {
      const record = i < 0 ? asked : drawn[i];
      const index = i < 0 || drawn[i].isOpen ? record.find(entity) : -1;
      if (index >= 0) record.endMotions(index, index + 1, seconds);
    }
  }
}

export const Travel = defineCache('kinema/travel', (world) => new WorldTravel(world));

/**
 * Has this tick's travel of an entity recorded, so that `hasJumped` can answer for it. Call it in each tick at
 * `Phase.record`, or at `Phase.depart` to count earlier pushes too; or in a `Motion` at `Stage.control`.
 */
export const askTravel = (world: World, entity: Entity): void => world.cache(Travel).asked.ask(entity);

/**
 * From the followers' pass to the end of the tick: whether an entity, or one of its ancestors, has been teleported since
 * this tick's motions began. It is false for an entity that `askTravel` was not called for.
 */
export const hasJumped = (world: World, entity: Entity): boolean =>
  world.cache(Travel).asked.wasMovedByJump(entity);

/**
 * Where an entity's travel in this tick began, and how it faced there. It returns false if the entity has jumped since, or
 * was not asked about. With `alone`, the travel is that of its last `advanceEntity`.
 */
export const findDeparture = (world: World, entity: Entity, out: Departure, alone = false): boolean =>
  world.cache(Travel).asked.findDeparture(entity, out, alone);

/** For a loop over many entities: asks about travel, and measures it, by their rows in `Position`. */
export interface TravelRows {
  /** Like `askTravel`, for the rows `rows[picks[i]]` from one index up to another. It is only for `Phase.depart` to `Phase.record`. */
  askAll(rows: Int32Array, picks: Int32Array, from: number, to: number): void;
  /**
   * Of such rows, lists in `far` each `i` whose entity is more than `most` pixels from anywhere that its travel may have begun.
   * It returns the greatest such distance among the others.
   */
  measureAll(
    rows: Int32Array,
    picks: Int32Array,
    from: number,
    to: number,
    most: number,
    far: number[],
  ): number;
  /** x and y in turn of the places where an entity's travel was bent, if it was. `measureAll` lists every such entity in `far`. */
  bendsOf(entity: Entity): readonly number[] | undefined;
  /** Those that were asked about and have wrapped in this tick. */
  readonly wraps: readonly Wrap[];
}

/** This world's travel, by rows. */
export const travelRowsOf = (world: World): TravelRows => world.cache(Travel).asked;

/** For a motion: says that it has put an entity in another place in no time. */
export function noteJump(world: World, entity: Entity): void {
  const { asked, drawn, watchers } = world.cache(Travel);
  asked.noteJump(entity);
  for (let i = 0; i < drawn.length; i++) {
    if (drawn[i].isOpen) drawn[i].noteJump(entity);
    if (drawn[i].errors.size > 0) drawn[i].errors.delete(entity);
  }
  for (let i = 0; i < watchers.length; i++) watchers[i](entity);
}

/** For a motion that has its own first place: says that it has put an entity there. That is a jump, and `Bounds` does not take it for a new entity's exit. */
export function notePlacing(world: World, entity: Entity): void {
  noteJump(world, entity);
  world.cache(Travel).onPlacing?.(entity);
}

/** For what shows a world elsewhere: hears of each teleport, wrap and move in no time. It must change nothing. Returns the way to stop. */
export function watchJumps(world: World, watcher: (entity: Entity) => void): () => void {
  const travel = world.cache(Travel);
  travel.watchers = [...travel.watchers, watcher];
  return () => void (travel.watchers = travel.watchers.filter((each) => each !== watcher));
}

/** Runs a change that puts the present right, such as a rollback. The world's loops then ease what it has moved to its new place. */
export function asCorrection(world: World, change: () => void): void {
  const travel = world.cache(Travel);
  const { drawn } = travel;
  for (const record of drawn) record.beginCorrection();
  // The steps of the change are no part of what is drawn.
  travel.drawn = [];
  try {
    change();
  } finally {
    travel.drawn = drawn;
    for (const record of drawn) record.endCorrection();
  }
}

/** For what holds an entity back: says that its travel has turned at a world point, as at a bounce. Give several in their order. */
export const noteBend = (world: World, entity: Entity, at: Readonly<Point>): void =>
  world.cache(Travel).asked.noteBend(entity, at);

/** For a motion: says that it may have moved an entity by this many pixels that `Velocity` does not show. */
export function noteTravel(world: World, entity: Entity, pixels: number): void {
  const { asked, drawn } = world.cache(Travel);
  asked.noteTravel(entity, pixels);
  for (let i = 0; i < drawn.length; i++) if (drawn[i].isOpen) drawn[i].noteTravel(entity, pixels);
}
