import { definePrefab } from '@kinema/ecs-core';
import { Shootable } from '@kinema/emitter';
import { Facing, Position, Velocity } from '@kinema/movement-core';
import { Homing, Orbit } from '@kinema/movement-steering';
import { Look, type Scene } from '../scene';
import { after, onScreen, plugins, spawnPlayer } from './setting';

const prefab = definePrefab(
  'missile',
  Velocity({ dx: 260 }),
  Homing({ turnRate: 2.2, delay: 0.4, duration: 4 }),
  Facing({ toward: 'velocity' }),
  Look({ shape: 'dart', color: 'white', size: 8 }),
  onScreen,
);

export const missiles: Scene = {
  title: 'Missiles',
  about: 'Missiles fan out, arm and home in. Their target dies mid-flight, and they fly straight on.',
  plugins,
  length: 8,
  populate(world) {
    const target = world.spawn(
      Position({ x: 760, y: 160 }),
      Orbit({ centerX: 760, centerY: 300, turnRate: 1 }),
      Look({ shape: 'saucer', color: 'rose', size: 22 }),
    );
    const gun = Shootable({
      prefab,
      interval: 0.3,
      volleys: 12,
      pattern: 'fan',
      count: 4,
      spread: 2.6,
      aim: 'fixed',
      target,
    });
    world.add(spawnPlayer(world), gun);
    after(world, 4, () => world.destroy(target));
  },
};
