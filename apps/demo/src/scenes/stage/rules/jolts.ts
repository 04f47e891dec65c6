import { definePlugin, type World } from '@kinema/ecs-core';
import { Phase } from '@kinema/movement-core';
import { Follow, impulse, Shake, tweens } from '@kinema/movement-tween';
import { Look } from '../../scene';
import { Dead, Health, Wound } from './health';
import { Lives } from './lives';

/** What is wounded wobbles, even while it is frozen. */
const wobble = (world: World): void =>
  void impulse(
    world,
    world.view(Wound, Health, Look),
    Look,
    { size: -40 },
    { frequency: 30, damping: 0.4, within: 0.05, clock: 'world' },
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
  systems: [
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
