import { definePlugin, type ComponentHooks, type Plugin } from '@kinema/ecs-core';
import { movementCore, provideMotion, Stage, Velocity } from '@kinema/movement-core';
import { Acceleration, Drag, linear, Polar, SpeedLimit } from './components';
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
    name: linear.plugin,
    requires: [movementCore()],
    components: [Acceleration, Drag, SpeedLimit, Polar],
    hooks,
    systems: [
      {
        name: 'kinema/linear',
        stage: Stage.base,
        onlyWith: [Velocity],
        run: (world, dt) => world.cache(LinearMotion).step(dt),
      },
    ],
    provides: [
      provideMotion({
        stage: Stage.base,
        advance: (world, entity, dt) => world.cache(LinearMotion).advance(entity, dt),
      }),
    ],
  });
