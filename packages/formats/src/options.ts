import { bulletML } from '@kinema/bulletml';
import { collisions } from '@kinema/collision';
import { checkOptions, type Plugin } from '@kinema/ecs-core';
import { emitters } from '@kinema/emitter';
import { bezierMovement } from '@kinema/movement-bezier';
import { bounds, lifetimes, type DataContext, type TextOptions } from '@kinema/movement-core';
import { climbing, envelopeMovement } from '@kinema/movement-envelope';
import { scriptedMovement } from '@kinema/movement-script';
import { sineMovement } from '@kinema/movement-sine';
import { stateMachines } from '@kinema/movement-states';
import { steeringMovement } from '@kinema/movement-steering';
import { tweens } from '@kinema/movement-tween';
import { waypointMovement, type RowOptions } from '@kinema/movement-waypoint';
import { navigation } from '@kinema/navigation';
import { terrain } from '@kinema/terrain';

/** The file's name, and what its names refer to. Kinema's own plugins are always known. */
export interface ReadOptions
  extends TextOptions, Pick<DataContext, 'plugins' | 'assets' | 'components'>, Pick<RowOptions, 'columns'> {}

/** Every reader takes all of these, so that a game can hand one object to each. */
export const checkReadOptions = (options: ReadOptions): void =>
  checkOptions('A reader', options, [
    'file',
    'onWarning',
    'plugins',
    'assets',
    'components',
    'loadFile',
    'loadTemplate',
    'columns',
    'formerNames',
  ]);

export function knownPlugins(options: ReadOptions): Plugin[] {
  checkReadOptions(options);
  return [
    ...(options.plugins ?? []),
    ...[
      sineMovement,
      scriptedMovement,
      bezierMovement,
      steeringMovement,
      envelopeMovement,
      stateMachines,
    ].map((make) => make()),
    ...[
      waypointMovement,
      emitters,
      bulletML,
      lifetimes,
      bounds,
      collisions,
      terrain,
      navigation,
      tweens,
      climbing,
    ].map((make) => make()),
  ];
}
