import { defineExtension, type World } from '@kinema/ecs-core';
import type { Point } from '../rows/position';

/** For plugins that can block a view, as terrain does: each says whether nothing of its own lies between two world points. */
export const Sights =
  defineExtension<(world: World, from: Readonly<Point>, to: Readonly<Point>) => boolean>('kinema/sights');
