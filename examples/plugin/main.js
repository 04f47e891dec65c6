import { createWorld } from '@kinema/ecs-core';
import { Position } from '@kinema/movement-core';
import { defineScript, MovementScript, scriptedMovement } from '@kinema/movement-script';
import { shaking } from './shake.js';

const commands = [
  { type: 'shake', size: 16, duration: 1 },
  { type: 'moveBy', x: 100, duration: 1 },
];
const script = defineScript({ commands }, { plugins: [shaking()] });

for (const backend of /** @type {const} */ (['simd', 'js'])) {
  const world = createWorld({ backend }).use(scriptedMovement()).use(shaking());
  const boss = world.spawn(Position(), MovementScript({ script }));
  const places = Array.from({ length: 16 }, () => {
    world.step(1 / 16);
    return world.get(boss, Position)?.x;
  });
  console.log(`${backend}: ${places.join(' ')}`);
}
