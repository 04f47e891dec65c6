import { describeValue, fail, KinemaError } from '../errors';
import {
  columnNamed,
  toCell,
  validateCells,
  type Column,
  type Component,
  type ComponentType,
  type ComponentValue,
  type Fields,
  type Values,
} from './component';

/** A component with a value of its own for each entity of a `spawnMany`. */
export interface ComponentColumns {
  readonly component: ComponentType;
  /** @internal */
  readonly given: Readonly<Record<string, unknown>>;
}

/**
 * For `world.spawnMany`: gives entity `i` the value at index `i` of each array. A field may also be one value for all.
 * A field that is left out keeps the prefab's value. The arrays are read when the entities are spawned, so they can be
 * filled and used again.
 */
export function columnsOf<F extends Fields>(
  component: Component<F>,
  values: { readonly [K in keyof Values<F>]?: Values<F>[K] | ArrayLike<Values<F>[K]> },
): ComponentColumns {
  if (component?.kind !== 'component')
    fail(
      'INVALID_VALUE',
      `columnsOf takes a component that has fields, not called, as in columnsOf(Position, { x }) (got ${describeValue(component)}).`,
    );
  if (typeof values !== 'object' || values === null || isList(values))
    fail('INVALID_VALUE', `columnsOf takes an object of fields (got ${describeValue(values)}).`);
  for (const name in values) columnNamed(component, name);
  return { component, given: values };
}

const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || ArrayBuffer.isView(value);

/** Checked columns. `cells` is what all the entities have in common, and `lists` is the rest, as columns hold it. */
export interface ColumnsValue extends ComponentValue {
  readonly lists: { readonly index: number; cells: ArrayLike<unknown> }[];
}

export const isColumns = (value: unknown): value is ComponentColumns =>
  (value as ComponentColumns | undefined)?.given !== undefined;

function isInRange(list: ArrayLike<unknown>, count: number, { min, max }: Column): boolean {
  for (let i = 0; i < count; i++) {
    const value = list[i];
    if (typeof value !== 'number' || !(value >= min && value <= max)) return false;
  }
  return true;
}

/** The cells of entity `i`, in a list that is reused. */
export function cellsAt({ cells, lists }: ColumnsValue, i: number): readonly unknown[] {
  for (let k = 0; k < lists.length; k++) (cells as unknown[])[lists[k].index] = lists[k].cells[i];
  return cells;
}

/** Runs a check on each entity's cells, and adds the index to its error. */
export function checkEach(
  value: ColumnsValue,
  count: number,
  check: (cells: readonly unknown[]) => void,
): void {
  let i = 0;
  try {
    for (; i < count; i++) check(cellsAt(value, i));
  } catch (error) {
    if (!(error instanceof KinemaError)) throw error;
    throw new KinemaError(error.code, `At index ${i}: ${error.message}`, error.faults);
  }
}

/** Checks the values of `count` entities, as calls of the component would. `base` is the prefab's value, if it has one. */
export function checkColumns(
  { component, given }: ComponentColumns,
  count: number,
  base: ComponentValue | undefined,
): ColumnsValue {
  const { defaults, required, validate } = component.layout;
  const common = (base?.cells ?? defaults).slice();
  const value: ColumnsValue = { component, cells: common, lists: [] };
  for (const name in given) {
    const [column, list] = [columnNamed(component, name), given[name]];
    const { index, field } = column;
    const cellOf = (item: unknown, label?: string): unknown =>
      item === undefined && !field.optional && (base || field.access !== 'required')
        ? common[index]
        : toCell(component, column, item, label);
    if (!isList(list)) common[index] = cellOf(list);
    else if (!(list.length >= count))
      fail('INVALID_VALUE', `${component.name}.${name} has ${list.length} values, for ${count} entities.`);
    else if (isInRange(list, count, column)) value.lists.push({ index, cells: list });
    else {
      const cells = Array.from({ length: count }, (_, i) => cellOf(list[i], `${name}[${i}]`));
      value.lists.push({ index, cells });
    }
  }
  for (const column of required) if (!base && !(column.name in given)) toCell(component, column, undefined);
  if (validate) checkEach(value, count, (cells) => validateCells(component, cells));
  return value;
}
