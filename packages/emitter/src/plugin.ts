import {
  checkArgument,
  checkOptions,
  definePlugin,
  u32,
  type Entity,
  type Plugin,
  type World,
} from '@kinema/ecs-core';
import { Phase, provideCommand, provideMotion, seedFrom } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { Chained, Formation, Shootable, Shot } from './components';
import { plugin } from './plugin-name';
import { fire } from './fire';
import { planAll, planOne } from './plan';
import { Queued } from './queue';
import { recordAll, recordOne } from './starts';

/** The options of `emitters()`. */
export interface EmitterOptions {
  /** The most shots fired by other shots that may be alive at once. Past it, such emitters are stopped. Default 100,000. */
  maxChained?: number;
}

const defaults = { maxChained: 100_000 };

function seedGun(world: World, entity: Entity): void {
  const guns = world.storage(Shootable);
  guns.columns.seed[guns.rowOf(entity)] = seedFrom(world.random(plugin));
}

/** Makes `Shootable` and `Formation` work, and gives scripts `fire`. It brings linear movement, for the shots. */
export function emitters(options: EmitterOptions = {}): Plugin {
  checkOptions('emitters', options, ['maxChained']);
  const { maxChained = defaults.maxChained } = options;
  checkArgument('maxChained', u32(), maxChained);

  function catchUp(world: World, entity: Entity, dt: number): void {
    const queue = world.cache(Queued);
    const from = queue.orders.length;
    planOne(world, entity, dt);
    queue.drain(maxChained, from);
  }

  return definePlugin({
    name: plugin,
    options,
    defaults,
    requires: [linearMovement()],
    components: [Shootable, Formation, Shot, Chained],
    hooks: [{ component: Shootable, onAdd: seedGun }],
    // Shots are planned before lifetimes and bounds can end their emitter, and spawned after those have run, since
    // a shot's catching up already takes them in.
    systems: [
      {
        name: 'kinema/emitter-record',
        stage: Phase.record,
        onlyWith: [Shootable, Formation],
        run: recordAll,
      },
      { name: 'kinema/emitter-plan', stage: Phase.aim, run: planAll },
      {
        name: 'kinema/emitter-launch',
        stage: Phase.launch,
        run: (world) => world.cache(Queued).drain(maxChained),
      },
    ],
    provides: [
      provideCommand(fire),
      provideMotion({ stage: Phase.control, onlyWith: [Shootable, Formation], advance: recordOne }),
      provideMotion({ stage: Phase.resolve, advance: catchUp }),
    ],
  });
}
