import { bool, defineComponent, definePlugin, enumOf, f32, type Entity, type World } from '@kinema/ecs-core';
import { movementCore, Position, Stage } from '@kinema/movement-core';
import { Health, Wound } from './health';

/** A circle, in pixels, that touches those of the other sides. */
export const Hitbox = defineComponent('Hitbox', {
  radius: f32(10),
  side: enumOf(['enemy', 'player', 'prize']),
});

/** Wounds whatever it touches that has `Health`, in every tick. A shot is `spent` by that. */
export const Harm = defineComponent('Harm', { damage: f32(1), spent: bool(false) });

export interface Circle {
  entity: Entity;
  x: number;
  y: number;
  radius: number;
}

export function circlesOf(world: World, side: 'enemy' | 'player' | 'prize'): Circle[] {
  const circles: Circle[] = [];
  world.view(Hitbox, Position).each((entity, hitbox, { x, y }) => {
    if (hitbox.side === side) circles.push({ entity, x, y, radius: hitbox.radius });
  });
  return circles;
}

export function touch(a: Circle, b: Circle): boolean {
  const reach = a.radius + b.radius;
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) < reach * reach;
}

function strike(world: World, attacker: Entity, victim: Entity): void {
  const harm = world.get(attacker, Harm);
  if (!harm || !world.has(victim, Health)) return;
  const { damage = 0, hits = 0 } = world.get(victim, Wound) ?? {};
  world.add(victim, Wound({ damage: damage + harm.damage, hits: hits + 1 }));
  if (harm.spent) world.destroy(attacker);
}

export const collisions = definePlugin({
  name: 'demo/collisions',
  requires: [movementCore()],
  components: [Hitbox, Harm],
  systems: [
    {
      name: 'collide',
      stage: Stage.resolve,
      before: ['armour', 'shields'],
      run(world) {
        const enemies = circlesOf(world, 'enemy');
        for (const friend of circlesOf(world, 'player')) {
          for (const enemy of enemies) {
            if (!touch(friend, enemy)) continue;
            strike(world, friend.entity, enemy.entity);
            strike(world, enemy.entity, friend.entity);
          }
        }
      },
    },
  ],
});
