import { definePlugin, type Plugin } from '@kinema/ecs-core';
import {
  lifetimes,
  provideDriver,
  provideReach,
  provideReframing,
  provideTurning,
} from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { saveGlides, scriptDriver } from './driver';
import { MovementScript, scriptHooks } from './movement-script';
import { scriptKind } from './script';
import { plugin } from './plugin-name';
import { scriptReframing } from './reframing';

/** Makes `MovementScript` work. It brings linear movement, which carries on with the velocity that a script leaves. */
export const scriptedMovement = (): Plugin =>
  definePlugin({
    name: plugin,
    requires: [linearMovement(), lifetimes()],
    components: [MovementScript],
    assetKinds: [scriptKind],
    hooks: [scriptHooks],
    provides: [
      provideDriver(scriptDriver),
      provideReach((world, entity) => (world.has(entity, MovementScript) ? Infinity : 0)),
      provideReframing(scriptReframing),
      provideTurning(MovementScript, 'rotation', 0),
    ],
    onSave: saveGlides,
  });
