import { definePlugin, type Plugin } from '@kinema/ecs-core';
import { movementCore, provideAnchor, provideMotion, provideOffset, Stage } from '@kinema/movement-core';
import { sine } from './limits';
import { SineWave, swayAll, swayOne } from './sine-wave';
import { Wave } from './wave';
import { recountNeeds, waveHooks, waveOffset } from './wave-offset';

/** Makes `SineWave` and `Wave` work. */
export const sineMovement = (): Plugin =>
  definePlugin({
    name: sine.plugin,
    requires: [movementCore()],
    components: [SineWave, Wave],
    hooks: [waveHooks],
    systems: [{ name: 'kinema/sine-wave', stage: Stage.modify, onlyWith: [SineWave], run: swayAll }],
    provides: [
      provideMotion({ stage: Stage.modify, onlyWith: [SineWave], advance: swayOne }),
      provideAnchor((world, entity) => world.has(entity, SineWave)),
      provideOffset(waveOffset),
    ],
    onRestore: recountNeeds,
  });
