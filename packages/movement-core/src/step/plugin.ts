import { definePlugin, type Plugin, type World } from '@kinema/ecs-core';
import { ClockCache, Frozen, TimeScale } from '../clocks/clocks';
import { drivingOf, Undriven } from '../drivers/driving';
import { Blend, blending, removeFinishedBlends } from '../offsets/blend';
import { Facing } from '../hierarchy/facing';
import { Beneath } from '../hierarchy/frames';
import { Children, Parent } from '../hierarchy/parent';
import { parentHooks } from '../following/parent-hooks';
import { Steered } from '../urges/steered';
import { Placement } from './placement';
import { Position, Velocity } from '../rows/position';
import { Phase } from '../tick/phase';
import { plugin } from '../plugin-name';
import { withChildren } from './keeping-up';

/** What every motion needs: clocks, drivers, offsets, parents and facing. The other plugins install it for you. */
export const movementCore = (): Plugin =>
  definePlugin({
    name: plugin,
    components: [
      Position,
      Velocity,
      Frozen,
      TimeScale,
      Parent,
      Children,
      Facing,
      Beneath,
      Blend,
      Undriven,
      Steered,
    ],
    groups: [[Position, Velocity]],
    hooks: parentHooks,
    provides: [blending()],
    systems: [
      {
        name: 'kinema/clocks',
        stage: Phase.clocks,
        run(world, dt) {
          world.cache(ClockCache).begin(dt);
          world.cache(Placement).beginTick();
        },
      },
      {
        name: 'kinema/lower',
        stage: Phase.lower,
        run(world) {
          world.cache(Placement).lower();
          drivingOf(world)?.recordStarts();
        },
      },
      // Children follow a teleport before anything looks at them, a collision or a wall before their guns fire, and
      // anything else before the step ends.
      ...[Phase.childrenStart, Phase.childrenHeld, Phase.childrenWrapped].map((stage, i) => ({
        name: `kinema/refresh-${i + 1}`,
        stage,
        onlyWith: [Parent],
        run: (world: World) => world.cache(Placement).refresh(),
      })),
      { name: 'kinema/drive', stage: Phase.drive, run: (world, dt) => drivingOf(world)?.run(dt) },
      { name: 'kinema/place', stage: Phase.offset, run: (world, dt) => world.cache(Placement).raise(dt) },
      {
        name: 'kinema/thaw',
        stage: Phase.settle,
        onlyWith: [Frozen, Blend],
        run(world) {
          world.cache(ClockCache).thaw();
          removeFinishedBlends(world);
        },
      },
    ],
    aroundSystem: withChildren,
    onRestore: (world) => world.cache(ClockCache).reset(),
  });
