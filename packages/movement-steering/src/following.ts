import { defineCache, type Entity, type World } from '@kinema/ecs-core';
import { Parent, parentOf } from '@kinema/movement-core';
import { Orbiting } from './orbiting';
import { Trailing, type Line } from './trailing';

/** Past this many followers of followers, the rest lag by a tick instead of deepening the stack. */
const DEEPEST = 500;

/** Places every orbiter and link after whatever it follows. */
class WorldFollowing {
  private readonly orbiting;
  private readonly trailing;
  private readonly links;
  /** True once every orbiter has been placed in this pass. */
  private orbitsPlaced = false;

  constructor(private readonly world: World) {
    this.orbiting = world.cache(Orbiting);
    this.trailing = world.cache(Trailing);
    this.links = world.storage(Parent);
  }

  run(): void {
    const { orbiting, trailing } = this;
    orbiting.beginPass();
    this.orbitsPlaced = false;
    if (orbiting.orbits.size > 0) orbiting.followCenters(this.placeOrbiter);
    this.orbitsPlaced = true;
    if (trailing.trails.size === 0) return;
    trailing.lines.forEach(this.takeUpFirst);
    trailing.moveRest();
  }

  private readonly placeOrbiter = (entity: Entity): void => this.place(entity, 0);
  private readonly takeUpFirst = (line: Line): void => this.takeUp(line, 0);

  /** Places what a line follows. Its own links can then wait, until something needs one of them. */
  private takeUp(line: Line, depth: number): void {
    const { trails } = this.trailing;
    const { rows } = line;
    if (line.pass === this.orbiting.pass) return;
    line.pass = this.orbiting.pass;
    this.place(line.leader, depth + 1);
    let riding = false;
    for (let k = 0; k < rows.length && this.links.size > 0; k++) {
      if (this.links.rowOfSlot(trails.slots[rows[k]]) < 0) continue;
      this.place(parentOf(this.world, trails.entityAt(rows[k])), depth + 1);
      riding = true;
    }
    this.trailing.extendFootprints(line);
    // One link may ride on another, so these go from the front.
    if (riding) this.trailing.moveLine(line);
  }

  private place(entity: Entity, depth: number): void {
    if (entity === 0 || depth > DEEPEST) return;
    const { orbiting, trailing } = this;
    const { orbits, pass } = orbiting;
    const [row, link] = [orbits.rowOf(entity), trailing.trails.rowOf(entity)];
    this.place(parentOf(this.world, entity), depth + 1);
    if (link >= 0) {
      const line = trailing.lines.get(trailing.trails.columns.leader[link])!;
      this.takeUp(line, depth);
      trailing.moveLine(line);
    }
    if (row < 0 || this.orbitsPlaced || orbits.columns.placedIn[row] === pass) return;
    orbits.columns.placedIn[row] = pass;
    this.place(orbits.columns.center[row], depth + 1);
    orbiting.followCenter(row);
  }
}

export const Following = defineCache('kinema/steering-following', (world) => new WorldFollowing(world));
