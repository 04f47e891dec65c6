// A hit is a component. Armour and shields each take their share of it before health does, and know nothing of one another.
import {
  asset,
  defineComponent,
  definePlugin,
  defineTag,
  f32,
  f64,
  prefabKind,
  u32,
  type World,
} from '@kinema/ecs-core';
import { movementCore, Phase, Position, provideGuard, type Guard } from '@kinema/movement-core';

/** `struckAt` is the world's time when it last lost some, for drawing a flash. */
export const Health = defineComponent('Health', {
  full: f32(1, { above: 0 }),
  lost: f32(),
  struckAt: f64(-1),
});

/** What has hit an entity in this tick. */
export const Wound = defineComponent('Wound', { damage: f32(), hits: u32() });

/** On an entity for the rest of the tick in which its health ran out. */
export const Dead = defineTag('Dead');

/** What is left where it dies, such as an explosion. */
const Remains = defineComponent('Remains', { prefab: asset(prefabKind) });

export function healthShare(world: World, entity: number): number {
  const health = world.get(entity, Health);
  return health ? Math.max(1 - health.lost / health.full, 0) : 0;
}

const below =
  (share: number): Guard['test'] =>
  (world, entity) =>
    healthShare(world, entity) < share;

function bleed(world: World): void {
  world.view(Wound, Health).each((entity, { damage }, health) => {
    health.lost += damage;
    if (damage > 0) health.struckAt = world.time;
    if (health.lost >= health.full) world.add(entity, Dead);
    world.remove(entity, Wound);
  });
  world
    .view(Remains, Position, Dead)
    .each((_, { prefab }, { x, y }) => world.spawn(prefab, Position({ x, y })));
}

export const health = definePlugin({
  name: 'demo/health',
  requires: [movementCore()],
  components: [Health, Wound, Dead, Remains],
  systems: [
    { name: 'bleed', stage: Phase.hits, after: 'harm', run: bleed },
    {
      name: 'reap',
      stage: Phase.hits,
      after: ['bleed', 'revive', 'score'],
      onlyWith: [Dead],
      run: (world) => world.destroyMany(world.view(Dead)),
    },
  ],
  // The boss's machine changes phase by these.
  provides: [
    provideGuard('hurt', below(0.7)),
    provideGuard('badlyHurt', below(0.4)),
    provideGuard('nearDeath', below(0.15)),
  ],
});
