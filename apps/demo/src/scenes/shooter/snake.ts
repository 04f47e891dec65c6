import { Facing, Position } from '@kinema/movement-core';
import { Wave } from '@kinema/movement-sine';
import { Orbit, Trail } from '@kinema/movement-steering';
import { Look, type Scene } from '../scene';
import { after, plugins } from './setting';

export const snake: Scene = {
  title: 'Snake',
  about:
    "The body follows the head's trail at a fixed distance, wave and all, and closes up when a link dies.",
  plugins,
  length: 14,
  populate(world) {
    const leader = world.spawn(
      Position({ x: 680, y: 300 }),
      Orbit({ centerX: 480, centerY: 300, turnRate: 0.9 }),
      Wave({ amplitude: 45, frequency: 4.5 }),
      Look({ shape: 'link', color: 'rose', size: 22 }),
    );
    const links = Array.from({ length: 16 }, () =>
      world.spawn(
        Trail({ leader, spacing: 30, catchUpSpeed: 40 }),
        Facing({ toward: 'velocity' }),
        Look({ shape: 'link', color: 'lime', size: 15 }),
      ),
    );
    for (const index of [3, 6, 9]) after(world, 1 + index, () => world.destroy(links[index]));
  },
};
