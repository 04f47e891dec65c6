import { createWorld, type World, type WorldOptions } from '@kinema/ecs-core';
import { Position, Velocity } from '@kinema/movement-core';
import { Acceleration, linearMovement } from '@kinema/movement-linear';
import { defineTileMap, setTile, Solid, terrain, TileMap } from '@kinema/terrain';
import { DT, movers, type Contestant, type Trial } from '../../work';
import { moving, trialOf } from '../kinema';
import { GRAVITY, HEIGHT, onGround, rowsOf, TILE, walkers, WIDTH } from './course';

const spawnMap = (world: World, side: number): number =>
  world.spawn(TileMap({ map: defineTileMap({ tileSize: TILE, rows: rowsOf(side) }) }));

export function walkersIn(world: World, count: number, side: number): Trial {
  const solid = Solid({ width: WIDTH, height: HEIGHT, turnsAt: 'walls' });
  spawnMap(world, side);
  const all = walkers(count, side).map(({ x, y, dx }) =>
    world.spawn(Position({ x, y }), Velocity({ dx }), Acceleration({ ay: GRAVITY }), solid),
  );
  return onGround(
    () => world.step(DT),
    (index) => world.get(all[index], Position)!,
  );
}

export function groundOn(backend: WorldOptions['backend']): Contestant {
  const newWorld = (): World => createWorld({ backend }).use(linearMovement()).use(terrain());
  const saving = (hasMap: boolean) => (count: number) => {
    const world = newWorld();
    const entities = movers(count).map((data) => world.spawn(...moving(data)));
    const map = hasMap ? spawnMap(world, 1024) : 0;
    for (let i = 0; map && i < 100; i++) setTile(world, map, i, 7 * i, '-');
    let bytes = world.snapshot({ integrity: false });
    return {
      ...trialOf(world, entities),
      step: () => void (bytes = world.snapshot({ buffer: bytes.buffer, integrity: false })),
    };
  };
  return {
    walkers: (count) => walkersIn(newWorld(), count, 256),
    walkersOnLargeMap: (count) => walkersIn(newWorld(), count, 4096),
    saveWithMap: saving(true),
    saveWithoutMap: saving(false),
  };
}
