import {
  defineExtension,
  type ComponentType,
  type Contribution,
  type Entity,
  type World,
} from '@kinema/ecs-core';
import type { Point } from '../rows/position';

/** One call of `push` or `teleport`. `x` and `y` are the pixels by which it moves its entity in the world. */
export interface Shift extends Readonly<Point> {
  readonly kind: 'push' | 'teleport';
  /** Whether a teleport takes every follower along. */
  readonly followers: boolean;
}

/** What a plugin does about pushes and teleports. Children go along by themselves, and so do the followers of a teleport that takes those. */
export interface ShiftRules {
  /** Calls `take` for the entities that go along with one, before any has moved. `driver` is the component by which one follows, if it is a driver. */
  companions?(
    world: World,
    entity: Entity,
    shift: Shift,
    take: (other: Entity, driver?: ComponentType) => void,
  ): void;
  /** Is called for each entity when all have moved. `by` is its move in its own frame, which is none for a child. `driver` is what it was taken along by. */
  moved?(
    world: World,
    entity: Entity,
    shift: Shift,
    by: Readonly<Point>,
    driver: ComponentType | undefined,
  ): void;
}

export const Shifts = defineExtension<ShiftRules>('kinema/shifts');

/** For a plugin's `provides`: takes part in `push` and `teleport`. */
export const provideShifts = (rules: ShiftRules): Contribution => Shifts.provide(rules);

/** The rows of the first `size` in a column of entities that hold this one. */
export function rowsNaming(column: Float64Array, size: number, entity: Entity): number[] {
  const rows: number[] = [];
  for (let row = size; row > 0 && (row = column.lastIndexOf(entity, row - 1)) >= 0;) rows.push(row);
  return rows;
}
