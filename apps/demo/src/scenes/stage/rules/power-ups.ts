import { collisions, eachTouch } from '@kinema/collision';
import { asset, defineComponent, definePlugin, enumOf, prefabKind, type World } from '@kinema/ecs-core';
import { Phase } from '@kinema/movement-core';
import { Dead } from './health';
import { allOn } from './layers';
import { Lives } from './lives';

/** When the player touches it, adds a prefab's components to the player or to every enemy. That is all that it knows. */
const PowerUp = defineComponent('PowerUp', {
  adds: asset(prefabKind),
  to: enumOf(['player', 'enemies']),
});

function collect(world: World): void {
  eachTouch(world, (prize, player) => {
    const powerUp = world.get(prize, PowerUp);
    if (!powerUp || !world.has(player, Lives)) return;
    for (const entity of powerUp.to === 'player' ? [player] : allOn(world, 'enemy'))
      world.add(entity, ...powerUp.adds.values);
    world.add(prize, Dead);
  });
}

export const powerUps = definePlugin({
  name: 'demo/power-ups',
  requires: [collisions()],
  components: [PowerUp],
  systems: [{ name: 'collect', stage: Phase.hits, before: 'bleed', run: collect }],
});
