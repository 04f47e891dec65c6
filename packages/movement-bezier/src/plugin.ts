import { definePlugin, type Plugin } from '@kinema/ecs-core';
import {
  provideAnchor,
  provideCommand,
  provideDriver,
  provideReach,
  provideReframing,
  provideTurning,
} from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { BezierPath } from './bezier-path';
import { plugin } from './plugin-name';
import { pathDriver, pathReach } from './driver';
import { followPath } from './follow-path';
import { pathHooks, pathReframing } from './hooks';
import { LoadedTables } from './loaded-tables';
import { pathKind } from './path';

/** Makes `BezierPath` work, and gives scripts `followPath`. It brings linear movement, for flying on at the end. */
export const bezierMovement = (): Plugin =>
  definePlugin({
    name: plugin,
    requires: [linearMovement()],
    components: [BezierPath],
    assetKinds: [pathKind],
    hooks: [pathHooks],
    provides: [
      provideDriver(pathDriver),
      provideAnchor((world, entity) => world.get(entity, BezierPath)?.relative === false),
      provideReach(pathReach),
      provideReframing(pathReframing),
      provideTurning(BezierPath, 'rotation'),
      provideCommand(followPath),
    ],
    onRestore: (world) => world.cache(LoadedTables).reload(),
  });
