import { defineCache, type Entity, type World } from '@kinema/ecs-core';
import { Parent, parentOf } from '@kinema/movement-core';
import { Orbiting } from './orbiting';
import { Trailing } from './trailing';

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
    if (trailing.trails.size > 0) trailing.lines.forEach(this.placeWholeLine);
  }

  private readonly placeOrbiter = (entity: Entity): void => this.place(entity, 0);
  private readonly placeWholeLine = (rows: readonly number[], leader: Entity): void =>
    this.placeLine(leader, rows, 0);

  private placeLine(leader: Entity, rows: readonly number[], depth: number): void {
    const { trails } = this.trailing;
    if (trails.columns.placedIn[rows[0]] === this.orbiting.pass) return;
    trails.columns.placedIn[rows[0]] = this.orbiting.pass;
    this.place(leader, depth + 1);
    for (let k = 0; k < rows.length && this.links.size > 0; k++)
      if (this.links.rowOfSlot(trails.slots[rows[k]]) >= 0)
        this.place(parentOf(this.world, trails.entityAt(rows[k])), depth + 1);
    this.trailing.followLeader(leader);
  }

  private place(entity: Entity, depth: number): void {
    if (entity === 0 || depth > DEEPEST) return;
    const { orbiting, trailing } = this;
    const { orbits, pass } = orbiting;
    const [row, link] = [orbits.rowOf(entity), trailing.trails.rowOf(entity)];
    this.place(parentOf(this.world, entity), depth + 1);
    if (link >= 0) {
      const leader = trailing.trails.columns.leader[link];
      this.placeLine(leader, trailing.lines.get(leader)!, depth);
    }
    if (row < 0 || this.orbitsPlaced || orbits.columns.placedIn[row] === pass) return;
    orbits.columns.placedIn[row] = pass;
    this.place(orbits.columns.center[row], depth + 1);
    orbiting.followCenter(row);
  }
}

export const Following = defineCache('kinema/steering-following', (world) => new WorldFollowing(world));
