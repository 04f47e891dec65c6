// The touches that last from one tick to the next.
import { checkCallback, defineTable, type Entity, slotOf, type Table, type World } from '@kinema/ecs-core';
import { Collider } from '../collider';
import { HIGH, LOW } from './pair-list';

/**
 * Two handles for each pair that touches, the one with the lower slot first. The pairs are in order of those slots. A handle is
 * negative if its entity does not report the touch.
 */
export const Touches = defineTable('kinema/touches');

const slotIn = (handle: number): number => slotOf(Math.abs(handle));

export const sidesIn = (low: number, high: number): number => (low > 0 ? LOW : 0) | (high > 0 ? HIGH : 0);

/** Whether two entities are among the touches. */
export function areListed({ values, length }: Table, low: Entity, high: Entity): boolean {
  const beyond = (at: number): number =>
    slotIn(values[at]) - slotOf(low) || slotIn(values[at + 1]) - slotOf(high);
  let from = 0;
  for (let to = length >> 1; from < to;) {
    const middle = (from + to) >> 1;
    if (beyond(2 * middle) < 0) from = middle + 1;
    else to = middle;
  }
  // Entities that have died may have had the same slots.
  for (let at = 2 * from; at < length && beyond(at) === 0; at += 2)
    if (Math.abs(values[at]) === low && Math.abs(values[at + 1]) === high) return true;
  return false;
}

/** Takes in more pairs, which are in order. It merges from the back, so that no number is overwritten before it has moved. */
export function enter(table: Table, pairs: readonly number[], length: number): void {
  let from = table.length;
  table.resize(from + length);
  const { values } = table;
  for (let at = length - 2, to = table.length; at >= 0; at -= 2) {
    const first = slotIn(pairs[at]);
    const second = slotIn(pairs[at + 1]);
    while (from > 0 && (slotIn(values[from - 2]) - first || slotIn(values[from - 1]) - second) > 0) {
      values[--to] = values[--from];
      values[--to] = values[--from];
    }
    values[--to] = pairs[at + 1];
    values[--to] = pairs[at];
  }
}

/**
 * Visits the touches that the last step left or, from `Phase.hits` on, this one. `entity` is the one whose `hits` names the other's layer.
 * It skips any of which either has since died or lost its collider, and allocates nothing.
 */
export function eachTouch(world: World, visit: (entity: Entity, other: Entity) => void): void {
  checkCallback("eachTouch's second argument", visit);
  const table = world.table(Touches);
  const colliders = world.storage(Collider);
  for (let at = 0; at < table.length; at += 2) {
    const first = table.values[at];
    const second = table.values[at + 1];
    const low = Math.abs(first);
    const high = Math.abs(second);
    if (first > 0 && colliders.rowOf(low) >= 0 && colliders.rowOf(high) >= 0) visit(low, high);
    if (second > 0 && colliders.rowOf(low) >= 0 && colliders.rowOf(high) >= 0) visit(high, low);
    // A shot that a visit has advanced may have entered its own touches before this one.
    while (
      at < table.length &&
      !(Object.is(table.values[at], first) && Object.is(table.values[at + 1], second))
    )
      at += 2;
  }
}
