import type { Entity, World } from '@kinema/ecs-core';
import { Facing, Position } from '@kinema/movement-core';
import { Flee, Navigate, Separation, Wander } from '@kinema/navigation';
import { defineTileMap, setTile, Solid, TileMap } from '@kinema/terrain';
import { Look } from './scene';

const TILE = 30;
const HORDE = 200;

/** D is a shut door, and d an open one. */
const map = defineTileMap({
  tileSize: TILE,
  tiles: { D: { shape: 'solid', kind: 'brick' }, d: { kind: 'door' } },
  rows: [
    '................#...............',
    '................#...............',
    '................#...............',
    '................#...............',
    '....########....d.......##......',
    '....#......#....d...............',
    '....#......#....#...............',
    '....#..#####....#...............',
    '....#..#........#...............',
    '....#dd#........######dd########',
    '................#...............',
    '................d...............',
    '................d...............',
    '#####dd####.....................',
    '.....................##.........',
    '.....................##.........',
    '.....................##.........',
    '................................',
    '..........#.....................',
    '..........#.....................',
  ],
});
const doors = [...map.cells].flatMap((index, cell) => (map.tiles[index].kind === 'door' ? [cell] : []));

/** The walls of the town, a horde that chases a lure, and wanderers that shy from it. */
export class Streets {
  readonly lure: Entity;
  readonly crowd: Entity[] = [];
  private readonly level: Entity;
  private isShut = false;

  constructor(private readonly world: World) {
    this.level = world.spawn(TileMap({ map }));
    const target = (this.lure = world.spawn(Position({ x: 860, y: 140 })));
    const body = [Solid({ width: 8, height: 8, topDown: true }), Separation({ radius: 5 })];
    const chaser = [Navigate({ target, speed: 110, nearest: true }), Look({ color: 'violet', size: 5 })];
    for (let i = 0; i < HORDE; i++)
      this.crowd.push(world.spawn(Position({ x: 130, y: 500 }), ...body, ...chaser));
    for (let i = 0; i < 12; i++)
      this.crowd.push(
        world.spawn(
          Position({ x: 400 + 45 * i, y: 570 }),
          ...body,
          Wander({ radius: 90, speed: 40, acceleration: 200 }),
          Flee({ target, within: 80, speed: 140, acceleration: 600, weight: 4 }),
          Facing({ toward: 'velocity', turnRate: 10 }),
          Look({ shape: 'turret', color: 'ice', size: 7 }),
        ),
      );
  }

  toggleDoors(): void {
    this.isShut = !this.isShut;
    for (const cell of doors)
      setTile(
        this.world,
        this.level,
        cell % map.columns,
        Math.floor(cell / map.columns),
        this.isShut ? 'D' : 'd',
      );
  }
}
