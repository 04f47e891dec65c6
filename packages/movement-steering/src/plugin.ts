import { definePlugin, type ComponentHooks, type Plugin, type World } from '@kinema/ecs-core';
import {
  type Driver,
  DriverPriority,
  Phase,
  provideAnchor,
  provideDriver,
  provideFollower,
  provideMotion,
  provideReframing,
  provideShifts,
  provideSupport,
  provideTarget,
  provideToData,
  urgeParts,
} from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { plugin } from './plugin-name';
import { Following } from './following';
import { Homing, steerAll, steerOne } from './homing';
import { Orbit, retune } from './orbit';
import { Orbiting } from './orbiting';
import { Seek, seeking } from './seek';
import { holdLink, Trail, trailHooks } from './trail';
import { Trailing } from './trailing';
import { Footprints } from './footprints';
import { reframings, shiftRules } from './shifts';

const orbitDriver: Driver = {
  component: Orbit,
  priority: DriverPriority.orbit,
  advance: (world, body) => world.cache(Orbiting).advance(body),
  advanceAll: (world, dt) => world.cache(Orbiting).advanceAll(dt),
};

const trailDriver: Driver = {
  component: Trail,
  priority: DriverPriority.trail,
  advance: holdLink,
  advanceAll: (world, dt) => world.cache(Trailing).advanceAll(dt),
};

const orbitHooks: ComponentHooks = {
  component: Orbit,
  onAdd: (world, entity) => world.cache(Orbiting).recordMiddle(world.storage(Orbit).rowOf(entity)),
  onSet: retune,
};

function prepare(world: World): void {
  if (world.storage(Orbit).size > 0) world.cache(Orbiting).recordMiddles();
  if (world.storage(Trail).size + world.storage(Footprints).size > 0) world.cache(Trailing).prepare();
}

function follow(world: World): void {
  if (world.storage(Orbit).size + world.storage(Trail).size > 0) world.cache(Following).run();
}

const followCorrections = (world: World): void => world.cache(Orbiting).followCorrections();
const followSetbacks = (world: World): void => world.cache(Trailing).followSetbacks();

/** Makes `Homing`, `Seek`, `Orbit` and `Trail` work. It brings linear movement, which homing steers. */
export function steeringMovement(): Plugin {
  const urges = urgeParts('kinema/seek', [seeking]);
  return definePlugin({
    name: plugin,
    requires: [linearMovement()],
    components: [Homing, Orbit, Trail, Footprints, Seek],
    hooks: [orbitHooks, trailHooks],
    systems: [
      { name: 'kinema/homing', stage: Phase.control, onlyWith: [Homing], run: steerAll },
      urges.system,
      {
        name: 'kinema/steering-prepare',
        stage: Phase.record,
        onlyWith: [Orbit, Trail, Footprints],
        run: prepare,
      },
      // After collisions and walls, and before guns fire; and again after wrapping.
      { name: 'kinema/orbit-held', stage: Phase.followersHeld, onlyWith: [Orbit], run: followCorrections },
      { name: 'kinema/trail-held', stage: Phase.followersHeld, onlyWith: [Footprints], run: followSetbacks },
      {
        name: 'kinema/orbit-correct',
        stage: Phase.followersWrapped,
        onlyWith: [Orbit],
        run: followCorrections,
      },
    ],
    provides: [
      provideMotion({ stage: Phase.control, onlyWith: [Homing], advance: steerOne }),
      provideDriver(orbitDriver),
      provideDriver(trailDriver),
      provideFollower(follow),
      provideSupport(Orbit, 'center'),
      provideSupport(Trail, 'leader'),
      provideTarget(Homing, 'target'),
      provideTarget(Seek, 'target'),
      provideToData(Seek),
      ...urges.provides,
      provideShifts(shiftRules),
      ...reframings.map(provideReframing),
      provideAnchor((world, entity) => world.has(entity, Orbit) || world.has(entity, Trail)),
    ],
  });
}
