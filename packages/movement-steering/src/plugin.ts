import { defineCache, definePlugin, type Entity, type Plugin, type World } from '@kinema/ecs-core';
import {
  parentOf,
  provideAnchor,
  provideDriver,
  provideFollower,
  provideMotion,
  provideSupport,
  Stage,
} from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { plugin } from './events';
import { Homing, steerAll, steerOne } from './homing';
import { followCenter, followCorrections, Orbit, orbitDriver, orbitHooks, recordMiddle } from './orbit';
import { followLeader, linesOf, prepareWakes, Trail, trailDriver, trailHooks, followSetbacks } from './trail';
import { Wake } from './wake';

/** Past this many followers of followers, the rest lag by a tick instead of deepening the stack. */
const DEEPEST = 500;

/** The orbiters and the leaders that this tick's pass has already dealt with. */
const Placed = defineCache('kinema/steering-placed', () => ({
  orbits: new Uint8Array(0),
  leaders: new Set<Entity>(),
}));

function prepare(world: World): void {
  const [orbits, trails] = [world.storage(Orbit), world.storage(Trail)];
  orbits.columns.turnTime.fill(-1, 0, orbits.size);
  trails.columns.turnTime.fill(-1, 0, trails.size);
  for (let row = 0; row < orbits.size; row++) recordMiddle(world, row);
  prepareWakes(world);
}

/** Places every follower after whatever it follows. */
function follow(world: World): void {
  const [orbits, trails] = [world.storage(Orbit), world.storage(Trail)];
  if (orbits.size + trails.size === 0) return;
  const placed = world.cache(Placed);
  placed.orbits =
    placed.orbits.length < orbits.size ? new Uint8Array(orbits.size * 2) : placed.orbits.fill(0);
  placed.leaders.clear();
  const placeLine = (leader: Entity, depth: number): void => {
    if (placed.leaders.has(leader)) return;
    placed.leaders.add(leader);
    place(leader, depth + 1);
    for (const row of linesOf(world).get(leader)!) place(parentOf(world, trails.entityAt(row)), depth + 1);
    followLeader(world, leader);
  };
  const place = (entity: Entity, depth: number): void => {
    if (entity === 0 || depth > DEEPEST) return;
    const row = orbits.rowOf(entity);
    place(parentOf(world, entity), depth + 1);
    if (trails.rowOf(entity) >= 0) placeLine(trails.columns.leader[trails.rowOf(entity)], depth);
    if (row < 0 || placed.orbits[row]) return;
    placed.orbits[row] = 1;
    place(orbits.columns.center[row], depth + 1);
    followCenter(world, entity, row);
  };
  for (let row = 0; row < orbits.size; row++) place(orbits.entityAt(row), 0);
  for (const leader of linesOf(world).keys()) placeLine(leader, 0);
}

/** Makes `Homing`, `Orbit` and `Trail` work. It brings linear movement, which homing steers. */
export const steeringMovement = (): Plugin =>
  definePlugin({
    name: plugin,
    requires: [linearMovement()],
    components: [Homing, Orbit, Trail, Wake],
    hooks: [orbitHooks, trailHooks],
    systems: [
      { name: 'kinema/homing', stage: Stage.control, run: steerAll },
      { name: 'kinema/steering-prepare', stage: Stage.base - 1, run: prepare },
      // After collisions and walls, and before guns fire; and again after wrapping.
      { name: 'kinema/orbit-held', stage: Stage.settle - 0.7, run: followCorrections },
      { name: 'kinema/trail-held', stage: Stage.settle - 0.7, run: followSetbacks },
      { name: 'kinema/orbit-correct', stage: Stage.settle + 0.2, run: followCorrections },
    ],
    provides: [
      provideMotion({ stage: Stage.control, advance: steerOne }),
      provideDriver(orbitDriver),
      provideDriver(trailDriver),
      provideFollower(follow),
      provideSupport(Orbit, 'center'),
      provideSupport(Trail, 'leader'),
      provideAnchor((world, entity) => world.has(entity, Orbit) || world.has(entity, Trail)),
    ],
  });
