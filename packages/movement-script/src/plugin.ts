import { definePlugin, type Plugin } from '@kinema/ecs-core';
import { lifetimes, provideDriver } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { saveGlides, scriptDriver } from './driver';
import { MovementScript, scriptHooks } from './movement-script';
import { scriptKind } from './script';
import { plugin } from './plugin-name';

/** Makes `MovementScript` work. It brings linear movement, which carries on with the velocity that a script leaves. */
export const scriptedMovement = (): Plugin =>
  definePlugin({
    name: plugin,
    requires: [linearMovement(), lifetimes()],
    components: [MovementScript],
    assetKinds: [scriptKind],
    hooks: [scriptHooks],
    provides: [provideDriver(scriptDriver)],
    onSave: saveGlides,
  });
