import { definePlugin, type ComponentHooks, type Plugin } from '@kinema/ecs-core';
import { movementCore, Phase, provideMotion, Velocity } from '@kinema/movement-core';
import { Acceleration, Drag, Polar, SpeedLimit } from './components';
import { plugin } from './plugin-name';
import { LinearMotion } from './linear';
import { syncPolar } from './polar';

const hooks: ComponentHooks[] = [
  {
    component: Acceleration,
    onAdd(world, entity) {
      if (!world.has(entity, Velocity)) world.add(entity, Velocity());
    },
  },
  {
    component: Polar,
    onAdd: (world, entity) => syncPolar(world, entity, world.get(entity, Polar)!),
    onSet: (world, entity, _before, given) => syncPolar(world, entity, given),
  },
];

/** Moves every entity that has `Position` and `Velocity`, with `Acceleration`, `Drag`, `SpeedLimit` and `Polar`. */
export const linearMovement = (): Plugin =>
  definePlugin({
    name: plugin,
    requires: [movementCore()],
    components: [Acceleration, Drag, SpeedLimit, Polar],
    hooks,
    systems: [
      {
        name: 'kinema/linear',
        stage: Phase.base,
        onlyWith: [Velocity],
        run: (world, dt) => world.cache(LinearMotion).step(dt),
      },
    ],
    provides: [
      provideMotion({
        stage: Phase.base,
        advance: (world, entity, dt) => world.cache(LinearMotion).advance(entity, dt),
      }),
    ],
  });
