import { definePlugin, type Plugin } from '@kinema/ecs-core';
import { provideDriver, provideMotion, Stage } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { destroyDoomed, destroyIfDoomed, Doomed } from './commands/destroy';
import { scriptDriver } from './driver';
import { MovementScript, scriptHooks } from './movement-script';
import { scriptKind } from './script';
import { plugin } from './values';

/** Makes `MovementScript` work. It brings linear movement, which carries on with the velocity that a script leaves. */
export const scriptedMovement = (): Plugin =>
  definePlugin({
    name: plugin,
    requires: [linearMovement()],
    components: [MovementScript, Doomed],
    assetKinds: [scriptKind],
    hooks: [scriptHooks],
    systems: [{ name: 'kinema/script-destroy', stage: Stage.settle, run: destroyDoomed }],
    provides: [provideDriver(scriptDriver), provideMotion({ stage: Stage.settle, advance: destroyIfDoomed })],
  });
