import { defineComponent, definePrefab, f32 } from '@kinema/ecs-core';
import { Shootable } from '@kinema/emitter';
import { Facing, Parent, Position, Velocity } from '@kinema/movement-core';
import { defineScript, MovementScript, signal } from '@kinema/movement-script';
import { Look, type Scene } from '../scene';
import data from './boss.json';
import { after, onScreen, plugins, spawnPlayer } from './setting';

const Health = defineComponent('Health', { points: f32(100) });
const orb = definePrefab('orb', Velocity({ dx: 190 }), Look({ color: 'rose', size: 6 }), onScreen);
const bolt = definePrefab(
  'bolt',
  Velocity({ dx: 320 }),
  Facing(),
  Look({ shape: 'dart', color: 'amber', size: 7 }),
  onScreen,
);
const script = defineScript(data, { plugins, assets: [orb] });

export const boss: Scene = {
  title: 'Boss',
  about:
    'A boss with turrets attached and three phases. It breaks off its move when its health passes 60 and 30.',
  plugins,
  length: 14,
  populate(world) {
    const target = spawnPlayer(world);
    const entity = world.spawn(
      Position({ x: 900, y: 300 }),
      Health(),
      MovementScript({ script, target }),
      Look({ shape: 'boss', color: 'rose', size: 52 }),
    );
    for (const y of [-62, 62]) {
      world.spawn(
        Parent({ entity, x: -10, y }),
        Facing({ angle: Math.PI, toward: 'target', target, turnRate: 2 }),
        Shootable({ prefab: bolt, interval: 0.12, burst: 3, burstPause: 1, aim: 'facing', muzzleX: 22 }),
        Look({ shape: 'turret', color: 'amber', size: 16 }),
      );
    }
    const hit = (): void => {
      const points = world.get(entity, Health)!.points - 10;
      world.set(entity, Health, { points });
      if (points === 60 || points === 30) signal(world, entity, points === 60 ? 'hurt' : 'dying');
    };
    for (let i = 1; i <= 9; i++) after(world, i * 1.2, hit);
  },
};
