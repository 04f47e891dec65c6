import { defineComponent, definePlugin, u32, type World } from '@kinema/ecs-core';
import { Phase } from '@kinema/movement-core';
import { Dead, Health } from './health';
import { Shield, shields } from './shields';

/** An entity with more than one left comes back when it dies, behind a shield. */
export const Lives = defineComponent('Lives', { left: u32(3) });

function revive(world: World): void {
  world.view(Lives, Health, Dead).each((entity, lives, health) => {
    if (--lives.left === 0) return;
    health.lost = 0;
    world.remove(entity, Dead);
    world.add(entity, Shield({ duration: 3 }));
  });
}

export const lives = definePlugin({
  name: 'demo/lives',
  requires: [shields],
  components: [Lives],
  systems: [{ name: 'revive', stage: Phase.hits, after: 'bleed', run: revive }],
});
