// Those of a horde that are far from a moving target make for where it was a moment ago. That place is known ahead, so its field
// is spread a little in each tick. The field to where the target is now need only reach those that are near.
import { defineTable, type Entity, type World } from '@kinema/ecs-core';
import { Fields, type Field } from '../search/field';
import type { Floor } from '../search/floor';
import { Regions } from '../search/regions';
import type { Trip } from '../search/trip';

/** For each target: its handle, the place in use and the next in its map's pixels, where it was last seen, and the ticks since the place changed and since it was asked for. */
const Places = defineTable('kinema/scents');
const [TARGET, X, Y, NEXT_X, NEXT_Y, SEEN_X, SEEN_Y, AGE, IDLE, SIZE] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
/** Ticks for which a place is used. */
const SPELL = 32;
/** A chaser goes by the place if it is this many times as far from it as the target is, and the second number of nodes more. */
const [FAR, MARGIN] = [3, 8];

export class Scents {
  /** By target: where its horde last walked, and how many nodes its field had to reach. No result depends on these. */
  private readonly needs = new Map<Entity, { floor: Floor; nodes: number }>();

  constructor(private readonly world: World) {}

  /** Call it once in each tick. */
  age(): void {
    const table = this.world.table(Places);
    const { values } = table;
    if (table.length === 0 && this.needs.size > 0) this.needs.clear();
    for (let at = table.length - SIZE; at >= 0; at -= SIZE) {
      if (++values[at + IDLE] > 4 * SPELL) {
        this.needs.delete(values[at + TARGET]);
        table.values.copyWithin(at, at + SIZE, table.length);
        table.resize(table.length - SIZE);
        continue;
      }
      if (++values[at + AGE] === SPELL) {
        values.copyWithin(at + X, at + NEXT_X, at + AGE);
        values[at + AGE] = 0;
      }
      const need = this.needs.get(values[at + TARGET]);
      const next = need?.floor.nodeAt(values[at + NEXT_X], values[at + NEXT_Y]);
      if (!need || need.floor.costs[next!] === 0) continue;
      const field = need.floor.part(Fields).to(next!, this.world.tick);
      field.spreadTo((need.nodes * (values[at + AGE] + 2)) / SPELL);
    }
  }

  /** The field that a trip to a target, or with 0 to a point, is to go by. */
  fieldFor(target: Entity, trip: Trip): Field {
    const { floor, start, goal } = trip;
    const { tick } = this.world;
    const fields = floor.part(Fields);
    if (target === 0 || trip.isShort) return fields.to(goal, tick);
    const at = this.note(target, floor.xOf(goal), floor.yOf(goal));
    const { values } = this.world.table(Places);
    const place = floor.nodeAt(values[at + X], values[at + Y]);
    const regions = floor.part(Regions);
    if (place === goal || regions.of(place) !== regions.of(goal)) return fields.to(goal, tick);
    const field = fields.to(place, tick);
    const isFar = field.distanceOf(start) > FAR * field.distanceOf(goal) + MARGIN * floor.lengths[0];
    const need = this.needs.get(target) ?? this.needs.set(target, { floor, nodes: 0 }).get(target)!;
    need.floor = floor;
    need.nodes = Math.max(field.reached, need.nodes - 1);
    return isFar ? field : fields.to(goal, tick);
  }

  private note(target: Entity, x: number, y: number): number {
    const table = this.world.table(Places);
    let at = 0;
    while (at < table.length && table.values[at + TARGET] !== target) at += SIZE;
    if (at === table.length) {
      table.resize(at + SIZE);
      table.values.set([target, x, y, x, y, x, y, 0], at);
    }
    table.values[at + SEEN_X] = x;
    table.values[at + SEEN_Y] = y;
    table.values[at + IDLE] = 0;
    return at;
  }
}
