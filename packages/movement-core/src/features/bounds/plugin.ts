import { definePlugin, type Plugin } from '@kinema/ecs-core';
import { provideShifts } from '../../following/shifts';
import { provideMotion } from '../../tick/motions';
import { movementCore } from '../../step/plugin';
import { Phase } from '../../tick/phase';
import { Bounding } from './bounding';
import { Bounds, plugin } from './bounds';

const onlyWith = [Bounds];

/** Makes `Bounds` work. */
export const bounds = (): Plugin =>
  definePlugin({
    name: plugin,
    requires: [movementCore()],
    components: [Bounds],
    hooks: [
      { component: Bounds, onAdd: (world, entity) => world.cache(Bounding).enforceOne(entity, true, 0) },
    ],
    // A restored world must hear of placings at once.
    onRestore: (world) => void world.cache(Bounding),
    systems: [
      {
        name: 'kinema/bounds-record',
        stage: Phase.record,
        onlyWith,
        run: (world) => world.cache(Bounding).recordVelocities(),
      },
      // Walls act before guns work out where their muzzles were, and wrapping and destroying after.
      {
        name: 'kinema/bounds-walls',
        stage: Phase.walls,
        onlyWith,
        run: (world) => world.cache(Bounding).enforceWalls(),
      },
      { name: plugin, stage: Phase.settle, onlyWith, run: (world) => world.cache(Bounding).wrapAndDestroy() },
    ],
    provides: [
      provideShifts({
        moved(world, entity, shift) {
          if (shift.kind === 'teleport' && world.has(entity, Bounds))
            world.cache(Bounding).noteTeleport(entity, shift);
        },
      }),
      provideMotion({
        stage: Phase.settle,
        onlyWith,
        advance: (world, entity, dt) => world.cache(Bounding).enforceOne(entity, false, dt),
      }),
    ],
  });
