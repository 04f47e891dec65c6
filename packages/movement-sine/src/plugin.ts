import { definePlugin, type Plugin } from '@kinema/ecs-core';
import {
  movementCore,
  Phase,
  provideAnchor,
  provideMotion,
  provideOffset,
  provideReach,
  provideReframing,
  provideTurning,
} from '@kinema/movement-core';
import { plugin } from './plugin-name';
import { rejoinWave, sineReach, sineReframing, SineWave, swayAll, swayOne } from './sine-wave';
import { Wave } from './wave';
import { recountNeeds, waveHooks, waveOffset } from './wave-offset';

/** Makes `SineWave` and `Wave` work. */
export const sineMovement = (): Plugin =>
  definePlugin({
    name: plugin,
    requires: [movementCore()],
    components: [SineWave, Wave],
    hooks: [waveHooks],
    systems: [{ name: 'kinema/sine-wave', stage: Phase.modify, onlyWith: [SineWave], run: swayAll }],
    provides: [
      provideMotion({ stage: Phase.modify, onlyWith: [SineWave], advance: swayOne, takeOver: rejoinWave }),
      provideAnchor((world, entity) => world.has(entity, SineWave) && 'y'),
      provideReach(sineReach),
      provideReframing(sineReframing),
      provideTurning(Wave, 'angle'),
      provideOffset(waveOffset),
    ],
    onRestore: recountNeeds,
  });
