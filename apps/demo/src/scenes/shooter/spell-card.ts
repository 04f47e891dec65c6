import { definePrefab } from '@kinema/ecs-core';
import { Shootable } from '@kinema/emitter';
import { Facing, Position } from '@kinema/movement-core';
import { defineScript, MovementScript } from '@kinema/movement-script';
import { Look, type Scene } from '../scene';
import { onScreen, plugins, spawnPlayer } from './setting';

const shard = definePrefab('shard', Facing(), Look({ shape: 'dart', color: 'lime', size: 6 }), onScreen);

const script = defineScript(
  {
    commands: [
      { type: 'changeSpeed', speed: 0, duration: 1.2 },
      { type: 'wait', duration: 0.6 },
      { type: 'aim', speed: 150 },
      { type: 'wait', duration: 0.7 },
      { type: 'fire', prefab: shard, pattern: 'fan', count: 3, spread: '40deg', aim: 'velocity', speed: 210 },
      { type: 'destroy' },
    ],
  },
  { plugins },
);

const prefab = definePrefab('petal', MovementScript({ script }), Look({ color: 'violet', size: 8 }));

export const spellCard: Scene = {
  title: 'Spell card',
  about: 'A ring of bullets brakes, hangs, turns to the player and splits.',
  plugins,
  length: 11,
  populate(world) {
    world.spawn(
      Position({ x: 620, y: 300 }),
      Shootable({
        prefab,
        interval: 1.5,
        volleys: 4,
        pattern: 'ring',
        count: 24,
        speed: 320,
        aim: 'fixed',
        target: spawnPlayer(world),
      }),
      Look({ shape: 'saucer', color: 'violet', size: 26 }),
    );
  },
};
