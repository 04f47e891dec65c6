import { asset, defineComponent, definePlugin, enumOf, prefabKind, type World } from '@kinema/ecs-core';
import { Stage } from '@kinema/movement-core';
import { circlesOf, collisions, touch } from './collision';
import { Dead } from './health';
import { Lives } from './lives';

/** When the player touches it, adds a prefab's components to the player or to every enemy. That is all that it knows. */
const PowerUp = defineComponent('PowerUp', {
  adds: asset(prefabKind),
  to: enumOf(['player', 'enemies']),
});

function collect(world: World): void {
  const players = circlesOf(world, 'player').filter(({ entity }) => world.has(entity, Lives));
  for (const prize of circlesOf(world, 'prize')) {
    const [player, powerUp] = [players.find((each) => touch(each, prize)), world.get(prize.entity, PowerUp)];
    if (!player || !powerUp) continue;
    for (const { entity } of powerUp.to === 'player' ? [player] : circlesOf(world, 'enemy'))
      world.add(entity, ...powerUp.adds.values);
    world.add(prize.entity, Dead);
  }
}

export const powerUps = definePlugin({
  name: 'demo/power-ups',
  requires: [collisions],
  components: [PowerUp],
  systems: [{ name: 'collect', stage: Stage.resolve, before: 'bleed', run: collect }],
});
