// A player's copy of the zone. It has only what is near, and moves its own player without waiting for the server.
import { createWorld } from '@kinema/ecs-core';
import { advanceEntity } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { createCamera } from '@kinema/movement-tween';
import { createReplica } from '@kinema/net';
import { Solid, terrain } from '@kinema/terrain';
import { accepts, Bolt, components, HZ, playerBody, steer, VIEW } from './game.js';
import { map, TILE } from './level.js';

export function createClient() {
  const world = createWorld().use(linearMovement()).use(terrain()).register(map);
  const replica = createReplica(world, {
    components,
    accepts,
    delay: 0.15, // three gaps between packets, which hides a lost one
    undelayed: [Bolt],
    predict(world, player, input) {
      if (!world.has(player, Solid)) world.add(player, playerBody);
      steer(world, player, input);
      advanceEntity(world, player, 1 / HZ);
    },
  });
  const camera = createCamera({
    halfLife: 0.12,
    ...VIEW,
    left: 0,
    top: 0,
    right: map.columns * TILE,
    bottom: map.rows * TILE,
  });
  return { world, replica, camera };
}
