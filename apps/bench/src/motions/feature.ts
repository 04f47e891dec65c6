// A feature is one motion, written twice: with Kinema's components, and as the system that a user would write on bitECS.
import type { ComponentValue, Entity, World } from '@kinema/ecs-core';
import type { Mover } from '../work';

/** What the rival's systems share. Every array is indexed by bitECS's entity id. */
export interface Shared {
  x: Float64Array;
  y: Float64Array;
  dx: Float64Array;
  dy: Float64Array;
  /** Which way each entity faces. */
  angle: Float64Array;
  /** Makes one more such array. */
  column(): Float64Array;
  destroy(id: number): void;
  /** Adds or removes a tag. */
  tag(id: number, wanted: boolean): void;
}

/** One entity that is being made. */
export interface Recruit extends Mover {
  index: number;
  /** One of a hundred moving entities, to serve as its target, parent or centre; and how that one began. */
  leader: number;
  leaderStart: Mover;
}

/** The rival's form of a feature. */
export interface RivalSystem {
  add(id: number, recruit: Recruit): void;
  /** One plain loop over the entities that have the feature and are not frozen. */
  run(ids: ArrayLike<number>): void;
  /** A number beside the position that must agree with Kinema's `read`. */
  read?(id: number): number;
}

export interface Feature {
  /** When the rival's system runs: before its linear movement, in place of that, or after it. */
  when: 'before' | 'instead' | 'after';
  /** Kinema's components. They come after a `Position` and a `Velocity`, and replace those. */
  ours(recruit: Recruit, world: World): ComponentValue[];
  /** What Kinema's leaders need beside those two. */
  leader?(start: Mover): ComponentValue[];
  /** A system of the game's own that Kinema's side needs too, such as one that reports the ground. */
  resolve?(world: World): void;
  read?(world: World, entity: Entity): number;
  rival(shared: Shared): RivalSystem;
}

/** Makes a value at first need, so that a process builds only the assets of the row that it runs. */
export function once<T>(make: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= make());
}
