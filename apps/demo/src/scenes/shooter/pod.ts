import { Position } from '@kinema/movement-core';
import { defineScript, MovementScript, signal } from '@kinema/movement-script';
import { Orbit } from '@kinema/movement-steering';
import { Look, type Scene } from '../scene';
import { after, plugins, spawnPlayer } from './setting';

const script = defineScript({
  commands: [
    { type: 'moveBy', x: 560, duration: 1.4, ease: 'easeOutCubic' },
    { type: 'waitUntil', signal: 'recall' },
  ],
});

export const pod: Scene = {
  title: 'Pod',
  about:
    'A pod orbits the player. A script launches it, and overrides the orbit until it is recalled. Nothing jumps.',
  plugins,
  length: 9,
  populate(world) {
    const center = spawnPlayer(world);
    const pod = world.spawn(
      Position({ x: 210, y: 300 }),
      Orbit({ center, radius: 60, turnRate: 4, joinTime: 1.2 }),
      Look({ shape: 'link', color: 'amber', size: 12 }),
    );
    after(world, 2.5, () => world.add(pod, MovementScript({ script })));
    after(world, 5, () => signal(world, pod, 'recall'));
  },
};
