import { defineComponent, definePlugin, f32, type World } from '@kinema/ecs-core';
import { Phase } from '@kinema/movement-core';
import { Follow, impulse, Shake, spring, tweens } from '@kinema/movement-tween';
import { Look } from '../../scene';
import { Dead, Health, healthShare, Wound } from './health';
import { Lives } from './lives';
import { Boss } from './score';

/** The share of its health that a boss's bar shows. */
export const Gauge = defineComponent('Gauge', { share: f32(1, { min: 0, max: 1 }) });

/** Each wound gives the bar's spring a new goal, so a hail of them drains it smoothly. */
function drain(world: World): void {
  for (const boss of world.view(Boss, Health)) {
    if (world.get(boss, Health)!.struckAt !== world.time) continue;
    if (!world.has(boss, Gauge)) world.add(boss, Gauge());
    spring(world, boss, Gauge, { share: healthShare(world, boss) }, { frequency: 12, clock: 'world' });
  }
}

/** What is wounded wobbles, even while it is frozen. */
const wobble = (world: World): void =>
  void impulse(
    world,
    world.view(Wound, Health, Look),
    Look,
    { size: -40 },
    { frequency: 30, damping: 0.4, tolerance: 0.05, clock: 'world' },
  );

/** A death shakes the camera: the player's most, and an enemy's by its size. */
function shake(world: World): void {
  world.view(Health, Dead).each((entity, { full }) => {
    const amplitude = world.has(entity, Lives) ? 8 : Math.min(full / 12, 10);
    for (const camera of world.view(Follow))
      world.add(camera, Shake({ amplitude, duration: 0.2 + amplitude / 20, clock: 'world' }));
  });
}

export const jolts = definePlugin({
  name: 'demo/jolts',
  requires: [tweens()],
  components: [Gauge],
  systems: [
    { name: 'drain', stage: Phase.hits, after: 'bleed', before: 'reap', onlyWith: [Boss], run: drain },
    {
      name: 'wobble',
      stage: Phase.hits,
      after: ['harm', 'armour', 'shields'],
      before: 'bleed',
      onlyWith: [Wound],
      run: wobble,
    },
    {
      name: 'shake',
      stage: Phase.hits,
      after: 'bleed',
      before: ['revive', 'reap'],
      onlyWith: [Dead],
      run: shake,
    },
  ],
});
