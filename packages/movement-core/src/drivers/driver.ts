import {
  cached,
  f32,
  f64,
  hidden,
  i32,
  u32,
  type ComponentType,
  type Entity,
  type Field,
  type World,
} from '@kinema/ecs-core';
import type { Point } from '../rows/position';

/** The priorities of Kinema's own drivers. The highest on an entity decides where it goes. */
export const DriverPriority = {
  patrol: 100,
  navigate: 110,
  orbit: 120,
  trail: 140,
  script: 200,
  bulletML: 250,
  path: 300,
} as const;

/** The values of a driver's `status` column. Only `running` rows may be moved by `advanceAll`. */
export const DriverStatus = {
  fresh: 0,
  running: 1,
  /** It has run, and another driver has since overridden it. */
  waiting: 2,
  /** It was added after the motions of this tick began, and starts with the next. */
  late: 3,
} as const;

/** What `driverFields()` gives. */
export type DriverFields = {
  status: Field<number, Uint32Array, 'hidden'>;
  positionRow: Field<number, Int32Array, 'cached'>;
} & Record<'exactX' | 'exactY' | 'exactDx' | 'exactDy', Field<number, Float64Array, 'hidden'>> &
  Record<'startX' | 'startY' | 'startDx' | 'startDy', Field<number, Float32Array, 'cached'>>;

/**
 * The fields that every driver's component must include. `exact…` is where the driver left the entity, in 64 bits,
 * and `start…` is where this tick found it, before linear movement. A difference between them is a teleport.
 */
export const driverFields = (): DriverFields => ({
  status: hidden(u32()),
  exactX: hidden(f64()),
  exactY: hidden(f64()),
  exactDx: hidden(f64()),
  exactDy: hidden(f64()),
  startX: cached(f32()),
  startY: cached(f32()),
  startDx: cached(f32()),
  startDy: cached(f32()),
  positionRow: cached(i32()),
});

/** The entity that a driver is moving, in its parent's frame. The object is reused, so do not keep it. */
export interface Body {
  readonly entity: Entity;
  /** Its row in the driver's storage, until the next structural change. */
  readonly row: number;
  /** Pixels, and pixels a second. The driver writes its result here. */
  x: number;
  y: number;
  dx: number;
  dy: number;
  /** Seconds to move by. A driver that finishes leaves here what it did not use. */
  dt: number;
  /** The entity's seconds in this whole tick, of which `dt` is the last part. */
  readonly span: number;
  /** `start` on the driver's first turn, and `resume` on its first after being overridden. */
  readonly turn: 'start' | 'continue' | 'resume';
  /** How far something else has moved the entity since the driver's last turn. */
  readonly shiftX: number;
  readonly shiftY: number;
  /** On a `start`: whether the entity has a driver of lower priority too. */
  readonly interrupts: boolean;
}

/** A motion that decides outright where an entity goes. */
export interface Driver {
  /** Entities with this component are driven. Its fields include `driverFields()`. */
  readonly component: ComponentType<unknown, DriverFields>;
  /** Of an entity's drivers, the highest runs. `DriverPriority` has Kinema's own. */
  readonly priority: number;
  /** True if it never moves an entity in no time, and `Velocity` or `provideReach` shows how far it can. Terrain then keeps no record of its travel. */
  readonly isContinuous?: boolean;
  /** Moves the body. Returns true when the driver has finished, and its component is then removed. */
  advance(world: World, body: Body): boolean;
  /**
   * A faster way to move the plain rows, straight into `Position` and `Velocity`. It returns the other rows, for
   * `advance` to handle: at least those that are not `running`, or whose `positionRow` is outside the group.
   */
  advanceAll?(world: World, dt: number): Int32Array;
  /**
   * A faster way to give turns to the rows that `advanceAll` has returned, in their order. It is given some of them, from
   * index `from` up to `to` of the component's `todo` column. It does what `advance` would for as many from the
   * first as it can, straight into `Position`, `Velocity` and the `exact…` fields, and returns the index of the first
   * that it leaves to `advance`. It must leave a row that is not `running`, and make no structural change.
   */
  advanceSome?(world: World, dt: number, from: number, to: number): number;
  /**
   * How many rows, at the front of its storage, a step looks at. By default, all. A row behind them costs nothing, and
   * has a turn only when `advanceAll` fills its `start…` fields and returns it. It must have no `rivalsOf` component.
   */
  awake?(world: World): number;
  /**
   * A column that is 0 for each row whose turns, once it is running, set the body without reading it, as on an absolute
   * path. Where such a row began the tick is then not looked up. By default, every row reads it.
   */
  relative?(world: World): Uint32Array;
  /**
   * Moves a running row's plan along with a `push`, which is `by` in the entity's frame. Its next turn then sees no shift.
   * Without this, a push is a shift like any other.
   */
  push?(world: World, row: number, by: Readonly<Point>): void;
}
