import { createWorld, type Entity, type World } from '@kinema/ecs-core';
import { Facing, Position } from '@kinema/movement-core';
import {
  GroupMember,
  Patrol,
  PatrolGroup,
  routesFromRows,
  waypointMovement,
} from '@kinema/movement-waypoint';
import { Navigate, navigation } from '@kinema/navigation';
import { Look } from './scene';
import { Streets } from './streets';

export const ZONE = 'town';

/** Rows as a database would return them: for each spawn its mode, and x, y and pause for each step. */
const table: [string, number[][]][] = [
  [
    'loop',
    [
      [70, 70],
      [430, 70, 1],
      [430, 250],
      [250, 250],
      [250, 330],
      [70, 330],
    ],
  ],
  [
    'pingPong',
    [
      [120, 520, 1],
      [330, 440],
      [560, 530],
      [850, 470, 1],
    ],
  ],
  [
    'random',
    [
      [600, 80, 0.6],
      [880, 70, 0.6],
      [860, 230, 0.6],
      [720, 170, 0.6],
      [590, 240, 0.6],
    ],
  ],
  [
    'loop',
    [
      [380, 330],
      [560, 310, 0.5],
      [800, 330],
      [700, 410],
      [450, 400],
    ],
  ],
];

export const routes = routesFromRows(
  table.flatMap(([mode, points], i) =>
    points.map(([x, y, pause], step) => ({ zone: ZONE, spawnID: i + 1, step, x, y, z: 0, pause, mode })),
  ),
);

export class Town {
  readonly world: World = createWorld()
    .use(waypointMovement())
    .use(navigation({ patrols: true }));
  readonly streets = new Streets(this.world);
  readonly groups: Entity[];
  private readonly guard: Entity;
  private readonly thief: Entity;

  constructor() {
    const { world } = this;
    const at = (route: number, x = 0, y = 0): ReturnType<typeof Position> =>
      Position({ x: routes[route].points[0].x + x, y: routes[route].points[0].y + y });
    const facing = Facing({ toward: 'velocity', turnRate: 10 });
    const column = world.spawn(at(0), Patrol({ route: routes[0], speed: 70 }), PatrolGroup({ spacing: 34 }));
    const wedge = world.spawn(at(1), Patrol({ route: routes[1], speed: 60 }), PatrolGroup());
    for (let i = 0; i < 6; i++)
      world.spawn(
        at(0),
        GroupMember({ group: column }),
        facing,
        Look({ shape: 'turret', color: 'cyan', size: 10 }),
      );
    for (const [offsetX, offsetY] of [
      [0, 0],
      [-26, -22],
      [-26, 22],
      [-52, -44],
      [-52, 44],
    ]) {
      world.spawn(
        at(1, offsetX, offsetY),
        GroupMember({ group: wedge, offsetX, offsetY }),
        facing,
        Look({ shape: 'turret', color: 'lime', size: 10 }),
      );
    }
    this.groups = [column, wedge];
    this.thief = world.spawn(
      at(2),
      Patrol({ route: routes[2], speed: 110 }),
      Look({ color: 'rose', size: 9 }),
    );
    this.guard = world.spawn(
      at(3),
      Patrol({ route: routes[3], speed: 80 }),
      facing,
      Look({ shape: 'turret', color: 'amber', size: 12 }),
    );
  }

  /** `Navigate` overrides the guard's patrol, which then goes back to its route by itself. */
  startChase(): void {
    this.world.add(
      this.guard,
      Navigate({ target: this.thief, speed: 170, stopDistance: 20, until: 'arrived' }),
    );
  }
}
