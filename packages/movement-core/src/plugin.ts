import { definePlugin, type Plugin, type World } from '@kinema/ecs-core';
import { ClockCache, Frozen, TimeScale } from './clocks/clocks';
import { drivingOf } from './drivers/driving';
import { Blend, blending, removeFinishedBlends } from './frames/blend';
import { Facing } from './frames/facing';
import { Beneath } from './frames/frames';
import { Children, Parent } from './frames/hierarchy';
import { parentHooks } from './frames/parent-hooks';
import { Placement } from './frames/placement';
import { Position, Velocity } from './position';
import { core, Stage } from './stage';

/** What every motion needs: clocks, drivers, offsets, parents and facing. The other plugins install it for you. */
export const movementCore = (): Plugin =>
  definePlugin({
    name: core.plugin,
    components: [Position, Velocity, Frozen, TimeScale, Parent, Children, Facing, Beneath, Blend],
    groups: [[Position, Velocity]],
    hooks: parentHooks,
    provides: [blending()],
    systems: [
      {
        name: 'kinema/clocks',
        stage: Number.MIN_SAFE_INTEGER,
        run: (world, dt) => world.cache(ClockCache).begin(dt),
      },
      {
        name: 'kinema/lower',
        stage: Stage.base - 0.5,
        run(world) {
          world.cache(Placement).lower();
          drivingOf(world)?.recordStarts();
        },
      },
      // Children follow a teleport before anything looks at them, a collision or a wall before their guns fire, and
      // anything else before the step ends.
      ...[Stage.base - 2, Stage.settle - 0.75, Stage.settle + 0.25].map((stage, i) => ({
        name: `kinema/refresh-${i + 1}`,
        stage,
        onlyWith: [Parent],
        run: (world: World) => world.cache(Placement).refresh(),
      })),
      { name: 'kinema/drive', stage: Stage.drive, run: (world, dt) => drivingOf(world)?.run(dt) },
      { name: 'kinema/place', stage: Stage.offset, run: (world, dt) => world.cache(Placement).raise(dt) },
      {
        name: 'kinema/thaw',
        stage: Stage.settle,
        onlyWith: [Frozen, Blend],
        run(world) {
          world.cache(ClockCache).thaw();
          removeFinishedBlends(world);
        },
      },
    ],
    onRestore: (world) => world.cache(ClockCache).reset(),
  });
