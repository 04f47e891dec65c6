import { definePlugin, type ComponentHooks, type Plugin } from '@kinema/ecs-core';
import { movementCore, Phase, provideMotion } from '@kinema/movement-core';
import { plugin } from './plugin-name';
import { Invulnerable } from './invulnerable';
import { machineKind, type Machine } from './machine';
import { Running } from './runner';
import { StateMachine } from './state-machine';

const hooks: ComponentHooks<{ machine: Machine }> = {
  component: StateMachine,
  // Removing it leaves every state, so it has no progress to come back to.
  restarts: true,
  onAdd: (world, entity) => world.cache(Running).start(entity),
  onSet(world, entity, before, { machine }) {
    if (!machine) return;
    // The states to leave are the old machine's.
    const machines = world.storage(StateMachine);
    machines.columns.machine[machines.rowOf(entity)] = before.machine;
    world.add(entity, StateMachine({ machine }));
  },
  onRemove(world, entity, cause) {
    if (cause !== 'destroyed') world.cache(Running).end(entity);
  },
};

/** Makes `StateMachine` work. */
export const stateMachines = (): Plugin =>
  definePlugin({
    name: plugin,
    requires: [movementCore()],
    components: [StateMachine, Invulnerable],
    assetKinds: [machineKind],
    hooks: [hooks],
    // Timers run after the motions, so that a state of 0.2 s governs 0.2 s of movement, and before collisions.
    systems: [
      {
        name: 'kinema/states',
        stage: Phase.control,
        onlyWith: [StateMachine],
        run: (world) => world.cache(Running).watch(),
      },
      {
        name: 'kinema/state-timers',
        stage: Phase.timers,
        onlyWith: [StateMachine],
        run: (world) => world.cache(Running).tick(),
      },
    ],
    provides: [
      provideMotion({
        stage: Phase.control,
        onlyWith: [StateMachine],
        advance: (world, entity) => world.cache(Running).watchOne(entity),
      }),
      provideMotion({
        stage: Phase.resolve,
        onlyWith: [StateMachine],
        advance: (world, entity, dt) => world.cache(Running).fireTimers(entity, dt),
      }),
    ],
  });
