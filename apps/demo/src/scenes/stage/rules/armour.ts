import { defineComponent, definePlugin, f32 } from '@kinema/ecs-core';
import { Phase } from '@kinema/movement-core';
import { health, Wound } from './health';

/** Takes this much damage off every hit. */
export const Armour = defineComponent('Armour', { absorbs: f32(1) });

export const armour = definePlugin({
  name: 'demo/armour',
  requires: [health],
  components: [Armour],
  systems: [
    {
      name: 'armour',
      stage: Phase.hits,
      before: 'bleed',
      run: (world) =>
        world
          .view(Wound, Armour)
          .each((_, wound, { absorbs }) => (wound.damage = Math.max(wound.damage - absorbs * wound.hits, 0))),
    },
  ],
});
