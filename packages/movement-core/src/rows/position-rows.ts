import { defineCache, type ComponentType, type Field, type Storage, type World } from '@kinema/ecs-core';
import { Position } from './position';
import { LEFT_OUT, RowMapping, type StorageIndex } from './row-map';

const Mappings = defineCache('kinema/row-mappings', () => new Map<StorageIndex, RowMapping>());

/**
 * Brings a component's cached `positionRow` column up to date, and returns it. It holds each entity's row in
 * `Position` or -1, and -1 on to the next multiple of four. A row below `storage(Position).grouped` is also the
 * entity's row in `Velocity`. `count` limits all that to the first rows, such as those in an owning group.
 */
export const positionRows = (
  world: World,
  storage: Omit<Storage, 'columns'> & { columns: { positionRow: Int32Array } },
  count = storage.size,
): Int32Array => {
  const mappings = world.cache(Mappings);
  let mapping = mappings.get(storage);
  if (!mapping) mappings.set(storage, (mapping = new RowMapping(storage, world.storage(Position), -1)));
  return mapping.update(storage.columns.positionRow, count);
};

/** A column that gives, for each row of one component, the same entity's row in another. */
export interface RowMap {
  /**
   * Brings the column up to date, and returns it. An entity that lacks the other component has -1. One that is left
   * out has -2, and so have the rows from the last on to the next multiple of four.
   */
  update(): Int32Array;
}

/** A component that has a column of rows under a name. */
export type WithRows<Name extends string> = ComponentType<
  unknown,
  Record<Name, Field<number, Int32Array, 'cached'>>
>;

/** The options of `createRowMap`. */
export interface RowMapOptions {
  /** Leaves out the entities that have any of these components. */
  without?: readonly ComponentType[];
}

/** For a plugin's cache: keeps a component's `scratch` column of `i32` filled with rows of another component. */
export function createRowMap<Name extends string>(
  world: World,
  component: WithRows<NoInfer<Name>>,
  column: Name,
  other: ComponentType,
  { without = [] }: RowMapOptions = {},
): RowMap {
  const storage = world.storage(component);
  const columns = storage.columns as Record<Name, Int32Array>;
  const mapping = new RowMapping(
    storage,
    world.storage(other),
    LEFT_OUT,
    without.map((type) => world.storage(type)),
  );
  return { update: () => mapping.update(columns[column], storage.size) };
}
