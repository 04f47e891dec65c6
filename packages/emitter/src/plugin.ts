import {
  checkArgument,
  checkOptions,
  definePlugin,
  u32,
  type Entity,
  type Plugin,
  type World,
} from '@kinema/ecs-core';
import {
  advanceEntity,
  clocksOf,
  deltaOf,
  provideCommand,
  provideMotion,
  Stage,
  seedFrom,
} from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { Chained, Formation, plugin, Shootable, Shot } from './components';
import { fire } from './fire';
import { recordStarts } from './muzzle';
import { emitterKinds, plan, timedStorage } from './plan';
import { Queued } from './queue';

/** The options of `emitters()`. */
export interface EmitterOptions {
  /** The most shots fired by other shots that may be alive at once. Past it, such emitters are stopped. Default 100,000. */
  maxChained?: number;
}

/** A path or a wave may start far from `Position`, and the first shots must not leave from the line in between. */
function placeNewcomers(world: World, only?: Entity, seconds?: number): void {
  const queue = world.cache(Queued);
  const newcomers: Entity[] = [];
  for (const kind of emitterKinds) {
    const storage = timedStorage(world, kind);
    const { placed } = storage.columns;
    const from = only ? storage.rowOf(only) : 0;
    for (let row = from; row >= 0 && row < (only ? from + 1 : storage.size); row++) {
      if (!placed[row] && (only || clocksOf(world).deltaAt(storage, row) > 0)) {
        placed[row] = 1;
        newcomers.push(storage.entityAt(row));
      }
    }
  }
  for (const entity of newcomers) {
    queue.ahead = seconds ?? deltaOf(world, entity);
    try {
      if (world.isAlive(entity)) advanceEntity(world, entity, 0);
    } finally {
      queue.ahead = 0;
    }
  }
}

/** Records the start of the tick for every emitter, or for one entity's. */
function record(world: World, entity?: Entity, seconds?: number): void {
  placeNewcomers(world, entity, seconds);
  for (const kind of emitterKinds) {
    const storage = timedStorage(world, kind);
    const row = entity ? storage.rowOf(entity) : 0;
    if (row >= 0 && storage.size > 0)
      recordStarts(world, storage.slots, storage.columns, row, entity ? row + 1 : storage.size);
  }
}

function planAll(world: World, entity?: Entity, dt?: number): void {
  world.cache(Queued).planRequests();
  for (const kind of emitterKinds) {
    const storage = timedStorage(world, kind);
    const row = entity ? storage.rowOf(entity) : 0;
    if (row >= 0 && storage.size > 0) plan(world, kind, row, entity ? row + 1 : storage.size, dt);
  }
}

function seedGun(world: World, entity: Entity): void {
  const guns = world.storage(Shootable);
  guns.columns.seed[guns.rowOf(entity)] = seedFrom(world.random(plugin));
}

/** Makes `Shootable` and `Formation` work, and gives scripts `fire`. It brings linear movement, for the shots. */
export function emitters(options: EmitterOptions = {}): Plugin {
  checkOptions('emitters', options, ['maxChained']);
  const { maxChained = 100_000 } = options;
  checkArgument('maxChained', u32(), maxChained);

  function catchUp(world: World, entity: Entity, dt: number): void {
    const from = world.cache(Queued).orders.length;
    planAll(world, entity, dt);
    world.cache(Queued).drain(maxChained, from);
  }

  return definePlugin({
    name: plugin,
    options,
    requires: [linearMovement()],
    components: [Shootable, Formation, Shot, Chained],
    hooks: [{ component: Shootable, onAdd: seedGun }],
    // Shots are planned before lifetimes and bounds can end their emitter, and spawned after those have run, since
    // a shot's catching up already takes them in.
    systems: [
      { name: 'kinema/emitter-record', stage: Stage.base - 1, run: (world) => record(world) },
      { name: 'kinema/emitter-plan', stage: Stage.settle - 0.5, run: (world) => planAll(world) },
      {
        name: 'kinema/emitter-launch',
        stage: Stage.settle + 0.5,
        run: (world) => world.cache(Queued).drain(maxChained),
      },
    ],
    provides: [
      provideCommand(fire),
      provideMotion({ stage: Stage.control, advance: record }),
      provideMotion({ stage: Stage.resolve, advance: catchUp }),
    ],
  });
}
