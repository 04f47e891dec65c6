import { collisions, eachTouch } from '@kinema/collision';
import { bool, defineComponent, definePlugin, f32, type Entity, type World } from '@kinema/ecs-core';
import { Phase } from '@kinema/movement-core';
import { Health, Wound } from './health';

/** Wounds whatever it touches that has `Health`, in every tick. A shot is `spent` by that. */
export const Harm = defineComponent('Harm', { damage: f32(1), spent: bool(false) });

function strike(world: World, attacker: Entity, victim: Entity): void {
  const harm = world.get(attacker, Harm);
  if (!harm || !world.has(victim, Health)) return;
  const { damage = 0, hits = 0 } = world.get(victim, Wound) ?? {};
  world.add(victim, Wound({ damage: damage + harm.damage, hits: hits + 1 }));
  if (harm.spent) world.destroy(attacker);
}

export const harm = definePlugin({
  name: 'demo/harm',
  requires: [collisions()],
  components: [Harm],
  systems: [
    {
      name: 'harm',
      stage: Phase.hits,
      before: ['armour', 'shields'],
      run: (world) =>
        eachTouch(world, (entity, other) => {
          strike(world, entity, other);
          strike(world, other, entity);
        }),
    },
  ],
});
