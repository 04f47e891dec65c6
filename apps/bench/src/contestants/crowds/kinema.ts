import { createWorld, type World, type WorldOptions } from '@kinema/ecs-core';
import { Position, Velocity } from '@kinema/movement-core';
import { Flock, Navigate, navigation, Separation, Wander } from '@kinema/navigation';
import { defineTileMap, Solid, TileMap } from '@kinema/terrain';
import { DT, type Contestant, type Trial } from '../../work';
import { birdsOf, isWall, RADIUS, sideFor, SIGHT, SPEED, startsOf, targetAt, TILE } from './field';

function spawnField(world: World, count: number): void {
  const line = Array.from({ length: sideFor(count) }, (_, i) => i);
  const rows = line.map((row) => line.map((column) => (isWall(column, row) ? '#' : '.')).join(''));
  world.spawn(TileMap({ map: defineTileMap({ tileSize: TILE, rows }) }));
}

/** Each kind of work, in a world that has navigation. */
export const crowds: Record<string, (count: number, world: World) => Trial> = {
  horde(count, world) {
    const target = world.spawn(Position());
    const parts = [
      Navigate({ target, speed: SPEED }),
      Separation({ radius: RADIUS }),
      Solid({ width: 2 * RADIUS, height: 2 * RADIUS, topDown: true }),
    ];
    spawnField(world, count);
    for (const start of startsOf(count)) world.spawn(Position(start), ...parts);
    return {
      step() {
        world.set(target, Position, targetAt(count, world.tick));
        world.step(DT);
      },
    };
  },
  flock(count, world) {
    for (const { x, y, dx, dy } of birdsOf(count))
      world.spawn(Position({ x, y }), Velocity({ dx, dy }), Flock({ speed: SPEED, radius: SIGHT }));
    return { step: () => world.step(DT) };
  },
  wanderers(count, world) {
    spawnField(world, count);
    for (const start of startsOf(count)) world.spawn(Position(start), Wander({ speed: SPEED, radius: 100 }));
    return { step: () => world.step(DT) };
  },
};

export const crowdsOn = (backend: WorldOptions['backend']): Contestant =>
  Object.fromEntries(
    Object.entries(crowds).map(([name, make]) => [
      name,
      (count) => make(count, createWorld({ backend }).use(navigation())),
    ]),
  );
