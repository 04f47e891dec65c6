// What the shooter scenes have in common.
import type { Entity, World } from '@kinema/ecs-core';
import { emitters } from '@kinema/emitter';
import { bezierMovement } from '@kinema/movement-bezier';
import { Bounds, bounds, lifetimes, Position } from '@kinema/movement-core';
import { defineScript, MovementScript, scriptedMovement, ScriptEmitted } from '@kinema/movement-script';
import { sineMovement, SineWave } from '@kinema/movement-sine';
import { steeringMovement } from '@kinema/movement-steering';
import { HEIGHT, Look, WIDTH } from '../scene';

export const plugins = [
  sineMovement(),
  scriptedMovement(),
  bezierMovement(),
  steeringMovement(),
  emitters(),
  lifetimes(),
  bounds(),
];

export const onScreen = Bounds({
  left: -50,
  top: -50,
  right: WIDTH + 50,
  bottom: HEIGHT + 50,
  enterWithin: 5,
});

export const spawnPlayer = (world: World, x = 150, centerY = 300): Entity =>
  world.spawn(
    Position({ x, y: centerY }),
    SineWave({ centerY, amplitude: 110, frequency: 1 }),
    Look({ shape: 'ship', color: 'cyan', size: 20 }),
  );

/** Stands in for a game's rules: does something after some seconds. It is an entity, so a freeze stops it too. */
export function after(world: World, duration: number, action: () => void): void {
  const script = defineScript({
    commands: [{ type: 'wait', duration }, { type: 'emit', name: 'due' }, { type: 'destroy' }],
  });
  const timer = world.spawn(MovementScript({ script }));
  world.on(ScriptEmitted, ({ entity }) => entity === timer && action());
}
