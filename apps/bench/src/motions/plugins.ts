import { bulletML } from '@kinema/bulletml';
import { collisions } from '@kinema/collision';
import { createWorld, type Plugin, type World, type WorldOptions } from '@kinema/ecs-core';
import { emitters } from '@kinema/emitter';
import { scenes } from '@kinema/formats';
import { bezierMovement } from '@kinema/movement-bezier';
import { bounds } from '@kinema/movement-core';
import { climbing, envelopeMovement } from '@kinema/movement-envelope';
import { scriptedMovement } from '@kinema/movement-script';
import { sineMovement } from '@kinema/movement-sine';
import { stateMachines } from '@kinema/movement-states';
import { steeringMovement } from '@kinema/movement-steering';
import { tweens } from '@kinema/movement-tween';
import { waypointMovement } from '@kinema/movement-waypoint';
import { navigation } from '@kinema/navigation';
import { terrain } from '@kinema/terrain';

/** These, and those that they require, are all of Kinema's plugins. */
const everyPlugin = (): Plugin[] => [
  bezierMovement(),
  bounds(),
  bulletML(),
  climbing(),
  collisions(),
  emitters(),
  envelopeMovement(),
  navigation(),
  scenes(),
  scriptedMovement(),
  sineMovement(),
  stateMachines(),
  steeringMovement(),
  terrain(),
  tweens(),
  waypointMovement(),
];

/** A world that has every plugin, as a game's has. */
export const fullWorld = (backend: WorldOptions['backend']): World =>
  everyPlugin().reduce((world, plugin) => world.use(plugin), createWorld({ backend }));
