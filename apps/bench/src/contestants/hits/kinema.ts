import { Collider, collisions, Parted, Touched } from '@kinema/collision';
import { columnsOf, createWorld, definePrefab, type World, type WorldOptions } from '@kinema/ecs-core';
import { Position, Velocity } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { DT, type Contestant } from '../../work';
import { circles, counting, RADIUS } from './circles';

export function circlesIn(options: WorldOptions, count: number, collide = true): World {
  const world = createWorld(options).use(linearMovement()).use(collisions());
  const { x, y, dx, dy } = circles(count);
  const collider = collide ? [Collider({ radius: RADIUS, layer: 'ball', hits: 'ball' })] : [];
  world.spawnMany(
    definePrefab('ball', ...collider),
    count,
    columnsOf(Position, { x, y }),
    columnsOf(Velocity, { dx, dy }),
  );
  return world;
}

export const hitsOn = (backend: WorldOptions['backend']): Contestant => ({
  circles(count) {
    const world = circlesIn({ backend }, count);
    let touches = 0;
    world.on(Touched, () => void touches++);
    world.on(Parted, () => void touches--);
    return counting(count, () => (world.step(DT), touches / 2));
  },
});
