import { definePlugin } from '@kinema/ecs-core';
import { Phase } from '@kinema/movement-core';
import { health, Wound } from './health';
import { defineTimed, runningOut } from './timed';

/** Stops all damage while it lasts. */
export const Shield = defineTimed('Shield');

export const shields = definePlugin({
  name: 'demo/shields',
  requires: [health],
  components: [Shield],
  systems: [
    {
      name: 'shields',
      stage: Phase.hits,
      before: 'bleed',
      run: (world) => world.view(Wound, Shield).each((_, wound) => (wound.damage = 0)),
    },
    runningOut(Shield),
  ],
});
