import { collisions } from '@kinema/collision';
import {
  bool,
  checkArgument,
  checkOptions,
  definePlugin,
  u32,
  type Plugin,
  type World,
} from '@kinema/ecs-core';
import {
  PatrolWays,
  Phase,
  provideCommand,
  provideDriver,
  provideReach,
  provideReframing,
  provideTarget,
  provideToData,
  urgeParts,
} from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { terrain } from '@kinema/terrain';
import { Parting } from './crowds/parting';
import { Separation } from './crowds/separation';
import { guards } from './guards';
import { navigateTo } from './navigate/command';
import { navigateDriver, navigateHooks, navigateReframing, reachOf } from './navigate/driver';
import { patrolWays } from './navigate/legs';
import { Navigate, Navigated } from './navigate/navigate';
import { Planner } from './navigate/planner';
import { plugin } from './plugin-name';
import { Flee, fleeing } from './steering/flee';
import { Flock } from './steering/flock';
import { flocking } from './steering/flocking';
import { Wander, wanderHooks, wandering } from './steering/wander';

/** The options of `navigation()`. */
export interface NavigationOptions {
  /** The most searches that `Navigate` makes in one tick. Default 32. */
  searches?: number;
  /** Whether a `Patrol` that is on a map goes round its walls. Default false. */
  patrols?: boolean;
}

function separate(world: World): void {
  world.cache(Planner).searches = Infinity;
  if (world.storage(Separation).size > 0) world.cache(Parting).run();
}

/** Makes `Navigate`, `Separation`, `Flee`, `Wander` and `Flock` work, with the command `navigateTo` and the guards `arrived`, `unreachable` and `sees`. */
export function navigation(options: NavigationOptions = {}): Plugin {
  checkOptions('navigation', options, ['searches', 'patrols'], '{ searches: 32 }');
  const { searches = 32, patrols = false } = options;
  checkArgument('searches', u32(1, { min: 1 }), searches);
  checkArgument('patrols', bool(), patrols);
  const urges = urgeParts('kinema/navigation-urges', [fleeing, flocking, wandering]);
  const offered = [Navigate, Separation, Flee, Wander, Flock];
  return definePlugin({
    name: plugin,
    options,
    requires: [linearMovement(), terrain(), collisions()],
    components: [...offered, Navigated],
    hooks: [navigateHooks, wanderHooks],
    systems: [urges.system, { name: 'kinema/separation', stage: Phase.separation, run: separate }],
    provides: [
      ...offered.map(provideToData),
      ...urges.provides,
      ...guards(),
      provideDriver(navigateDriver(searches)),
      provideCommand(navigateTo),
      provideReach(reachOf),
      provideReframing(navigateReframing),
      provideTarget(Navigate, 'target'),
      provideTarget(Flee, 'target'),
      ...(patrols ? [PatrolWays.provide(patrolWays)] : []),
    ],
  });
}
