// Pushes apart the bodies that overlap. A kernel works out the pushes, and makes the plain ones.
import { defineCache, type Entity, type World } from '@kinema/ecs-core';
import {
  Beneath,
  clocksOf,
  createRowMap,
  createUndrivenRowMap,
  DriverStatus,
  notePushed,
  Position,
  push,
  scratchPoint,
  Velocity,
} from '@kinema/movement-core';
import { Solid, TileMap } from '@kinema/terrain';
import { Sites } from '../maps';
import { Navigate, PUSHED } from '../navigate/navigate';
import { ANY_COST } from '../search/ground';
import { Neighbours } from './neighbours';
import { BY_X, BY_Y, DX, DY, partingKernel, SIZE } from './parting-kernel';
import { Separation } from './separation';

class WorldParting {
  private readonly neighbours;
  private readonly bodies;
  private readonly point = scratchPoint();
  private readonly end = scratchPoint();
  private readonly separations;
  private readonly positions;
  private readonly maps;

  constructor(private readonly world: World) {
    this.neighbours = new Neighbours(world);
    this.bodies = world.createBuffer();
    this.separations = world.storage(Separation);
    this.positions = world.storage(Position);
    const without = [Beneath];
    this.maps = [
      createUndrivenRowMap(world, Separation, 'plainRow', Position, { without }),
      createRowMap(world, Separation, 'navigateRow', Navigate, { without }),
      createRowMap(world, Separation, 'solidRow', Solid),
    ];
  }

  run(): void {
    const { world, separations, neighbours, bodies, positions } = this;
    bodies.reserve(SIZE * separations.size, 0.25);
    const length = neighbours.find(separations, positions.size, 1);
    for (const map of this.maps) map.update();
    const kernel = world.kernel(partingKernel);
    const { count, owners, pairs, discs } = neighbours;
    const { columns, slots } = separations;
    const navigators = world.storage(Navigate).columns;
    const scaled = clocksOf(world).fillRates(separations, columns.rate);
    // The right of way is drawn anew in each second, so that no three lock one another.
    const draw = Math.imul(2 * Math.floor(world.time) + 1, 0x9e3779b1);
    // prettier-ignore
    kernel.gather(count, positions.grouped, scaled, draw, owners, slots, bodies.values, columns, navigators, world.storage(Velocity).columns);
    kernel.weigh(length, pairs, discs, bodies.values);
    const hasMaps = world.storage(TileMap).size > 0;
    const left = kernel.move(count, hasMaps, owners, bodies.values, columns, navigators, positions.columns);
    if (left === 0) return;
    // A push may change the rows, so these wait until all others have moved.
    for (const [entity, byX, byY] of this.moveRest(left))
      if (world.has(entity, Position)) push(world, entity, byX, byY);
  }

  /** Of the bodies that the kernel has left, moves the plain ones and the navigators, and returns the pushes of the others. */
  private moveRest(count: number): [Entity, number, number][] {
    const { world, separations, point, end } = this;
    const bodies = this.bodies.values;
    const { owners } = this.neighbours;
    const { positionRow, plainRow, navigateRow, solidRow, todo } = separations.columns;
    const navigators = world.storage(Navigate).columns;
    const { x, y } = this.positions.columns;
    const sites = world.cache(Sites).load();
    const others: [Entity, number, number][] = [];
    for (let k = 0; k < count; k++) {
      const row = owners[todo[k]];
      const at = SIZE * todo[k];
      const position = positionRow[row];
      let byX = bodies[at + BY_X];
      let byY = bodies[at + BY_Y];
      point.x = x[position];
      point.y = y[position];
      // Terrain stops a solid. No other is pushed from the open into a wall.
      const site = solidRow[row] < 0 ? sites.at(point) : undefined;
      if (site && site.ground.costAt(point.x - site.x, point.y - site.y) < Infinity) {
        if (site.ground.costAt(Math.fround(point.x + byX) - site.x, point.y - site.y) === Infinity) byX = 0;
        if (
          site.ground.costAt(Math.fround(point.x + byX) - site.x, Math.fround(point.y + byY) - site.y) ===
          Infinity
        )
          byY = 0;
      }
      const navigator = navigateRow[row];
      const isNavigating = navigator >= 0 && navigators.status[navigator] === DriverStatus.running;
      if (!isNavigating && plainRow[row] < 0) {
        others.push([separations.entityAt(row), byX, byY]);
        continue;
      }
      x[position] += byX;
      y[position] += byY;
      if (!isNavigating) continue;
      navigators.flags[navigator] |= PUSHED;
      end.x = x[position];
      end.y = y[position];
      notePushed(navigators, navigator, point, end);
      if (!site) continue;
      // Nothing would stop it at a wall that the push has put in its way, so it looks round at once.
      const [fromX, fromY] = [end.x - site.x, end.y - site.y];
      const seconds = Math.max(navigators.look[navigator], 0) + 0.05;
      if (
        !site.ground.isClear(
          fromX,
          fromY,
          fromX + bodies[at + DX] * seconds,
          fromY + bodies[at + DY] * seconds,
          0,
          ANY_COST,
        )
      )
        navigators.look[navigator] = navigators.steady[navigator] = 0;
    }
    return others;
  }
}

export const Parting = defineCache('kinema/parting', (world) => new WorldParting(world));
