// Pushes apart the bodies that overlap. All pushes are worked out from the same places, so no order favours a body.
import { defineCache, type Entity, type World } from '@kinema/ecs-core';
import {
  Beneath,
  clocksOf,
  createRowMap,
  createUndrivenRowMap,
  Dice,
  DriverStatus,
  LONGEST_PUSH,
  notePushed,
  Position,
  positionRows,
  push,
  scratchPoint,
  Velocity,
} from '@kinema/movement-core';
import { Solid } from '@kinema/terrain';
import { Sites } from '../maps';
import { goalKeyOf, Navigate, PUSHED } from '../navigate/navigate';
import { ANY_COST } from '../search/ground';
import { Neighbours } from './neighbours';
import { Separation } from './separation';

/** The numbers of a body: its velocity, how readily it gives way, its group, whether it slips, a number for its goal, its handle, its right of way if it is driven, and the sums of its pushes. */
const [DX, DY, GIVE, GROUP, SLIPS, TEAM, SELF, RANK, BY_X, BY_Y, MET, AHEAD, QUEUED, SIZE] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13,
];
/** An overlap of less than this share of two radii is left, so that a crowd comes to rest. */
const SLACK = 0.004;
/** A body with more neighbours than this takes a share of their pushes, or it would be thrown to and fro. */
const FEW = 2.5;
/** How readily a body gives way when it has the right of way. */
const FIRM = 0.25;

class WorldParting {
  private readonly neighbours;
  private bodies = new Float64Array(0);
  private readonly dice = new Dice();
  private readonly point = scratchPoint();
  private readonly end = scratchPoint();
  private readonly separations;
  private readonly positions;
  private readonly maps;

  constructor(private readonly world: World) {
    this.neighbours = new Neighbours(world);
    this.separations = world.storage(Separation);
    this.positions = world.storage(Position);
    const without = [Beneath];
    this.maps = [
      createUndrivenRowMap(world, Separation, 'plainRow', Position, { without }),
      createRowMap(world, Separation, 'navigateRow', Navigate, { without }),
      createRowMap(world, Separation, 'solidRow', Solid),
    ];
  }

  run(dt: number): void {
    const { world, separations, neighbours } = this;
    neighbours.begin(separations.size);
    const { x, y } = this.positions.columns;
    const { radius } = separations.columns;
    const rows = positionRows(world, separations);
    for (let row = 0; row < separations.size; row++)
      if (rows[row] >= 0) neighbours.add(row, x[rows[row]], y[rows[row]], radius[row]);
    const length = neighbours.find();
    for (const map of this.maps) map.update();
    this.gather(dt);
    this.weigh(length);
    // A push may change the rows, so these wait until all others have moved.
    for (const [entity, byX, byY] of this.move())
      if (world.has(entity, Position)) push(world, entity, byX, byY);
  }

  private gather(dt: number): void {
    const { world, separations } = this;
    const { count, owners } = this.neighbours;
    const { positionRow, plainRow, navigateRow, mass, fixed, group, slips } = separations.columns;
    const { dx, dy } = world.storage(Velocity).columns;
    const { grouped } = this.positions;
    // The right of way is drawn anew in each second, so that no three lock one another.
    const draw = Math.imul(2 * Math.floor(world.time) + 1, 0x9e3779b1);
    const navigators = world.storage(Navigate).columns;
    const clocks = clocksOf(world);
    if (this.bodies.length < SIZE * count) this.bodies = new Float64Array(2 * SIZE * count);
    const bodies = this.bodies.fill(0, 0, SIZE * count);
    for (let disc = 0, at = 0; disc < count; disc++, at += SIZE) {
      const row = owners[disc];
      const seconds = clocks.deltaAt(separations, row);
      bodies[at + GIVE] = fixed[row] ? 0 : (seconds < dt ? seconds / dt : 1) / mass[row];
      bodies[at + GROUP] = group[row];
      if (plainRow[row] < 0) bodies[at + RANK] = 1 + (Math.imul(separations.slots[row] + 1, draw) >>> 0);
      bodies[at + SELF] = separations.entityAt(row);
      if (navigateRow[row] >= 0) {
        bodies[at + SLIPS] = slips[row];
        bodies[at + TEAM] = goalKeyOf(navigators, navigateRow[row]);
      }
      if (positionRow[row] >= grouped || seconds === 0) continue;
      bodies[at + DX] = dx[positionRow[row]];
      bodies[at + DY] = dy[positionRow[row]];
    }
  }

  private weigh(length: number): void {
    const { bodies, dice } = this;
    const { pairs, discs, owners } = this.neighbours;
    const { slots } = this.separations;
    for (let k = 0; k < length; k += 2) {
      const first = pairs[k];
      const second = pairs[k + 1];
      const a = SIZE * first;
      const b = SIZE * second;
      if (bodies[a + GROUP] !== bodies[b + GROUP]) continue;
      if (
        bodies[a + SLIPS] + bodies[b + SLIPS] > 0 &&
        bodies[a + DX] * bodies[b + DX] + bodies[a + DY] * bodies[b + DY] < 0 &&
        bodies[a + TEAM] !== bodies[b + TEAM]
      )
        continue;
      let x = discs[3 * second] - discs[3 * first];
      let y = discs[3 * second + 1] - discs[3 * first + 1];
      let distance = Math.sqrt(x * x + y * y);
      const reach = discs[3 * first + 2] + discs[3 * second + 2];
      const depth = reach - distance;
      if (depth < SLACK * reach) continue;
      if (distance === 0) {
        dice.seed = Math.imul(slots[owners[first]], 0x85ebca6b) + slots[owners[second]];
        x = dice.next() - 0.5 || 1;
        y = dice.next() - 0.5;
        distance = Math.sqrt(x * x + y * y);
      }
      x /= distance;
      y /= distance;
      const toward = bodies[a + DX] * x + bodies[a + DY] * y;
      const away = bodies[b + DX] * x + bodies[b + DY] * y;
      // No body is pushed by those that chase it, or they would drive it before them for ever.
      const isChased = bodies[b + TEAM] === bodies[a + SELF];
      const chases = bodies[a + TEAM] === bodies[b + SELF];
      let yields = isChased && !chases ? 0 : 1;
      let otherYields = chases && !isChased ? 0 : 1;
      // Two that are driven to one corner would hold each other off it for ever, so one has the right of way.
      if (toward > 0 && away < 0 && bodies[a + RANK] * bodies[b + RANK] > 0) {
        if (bodies[a + RANK] > bodies[b + RANK]) yields *= FIRM;
        else otherYields *= FIRM;
      }
      const give = yields * bodies[a + GIVE] + otherYields * bodies[b + GIVE];
      if (give === 0) continue;
      const across = (bodies[a + DY] - bodies[b + DY]) * x - (bodies[a + DX] - bodies[b + DX]) * y;
      // Two that meet nearly head on also step aside: further the way that they already miss, or else to their right.
      const aside = toward - away > 2 * Math.abs(across) ? (across < 0 ? 0.5 : -0.5) : 0;
      const byX = ((x - y * aside) * depth) / give;
      const byY = ((y + x * aside) * depth) / give;
      bodies[a + BY_X] -= yields * byX;
      bodies[a + BY_Y] -= yields * byY;
      bodies[b + BY_X] += otherYields * byX;
      bodies[b + BY_Y] += otherYields * byY;
      bodies[a + MET]++;
      bodies[b + MET]++;
      bodies[a + AHEAD] += toward > 0 ? depth * toward : 0;
      bodies[b + AHEAD] -= away < 0 ? depth * away : 0;
      if (toward > 0 && bodies[b + DX] === 0 && bodies[b + DY] === 0) bodies[a + QUEUED] = 1;
      if (away < 0 && bodies[a + DX] === 0 && bodies[a + DY] === 0) bodies[b + QUEUED] = 1;
    }
  }

  /** Moves the plain bodies and the navigators, and returns the pushes of the rest. */
  private move(): [Entity, number, number][] {
    const { world, bodies, separations, point, end } = this;
    const { count, owners } = this.neighbours;
    const { radius, squeeze, isQueued, positionRow, plainRow, navigateRow, solidRow } = separations.columns;
    const navigators = world.storage(Navigate).columns;
    const { x, y } = this.positions.columns;
    const sites = world.cache(Sites).load();
    const others: [Entity, number, number][] = [];
    for (let disc = 0, at = 0; disc < count; disc++, at += SIZE) {
      const row = owners[disc];
      const met = bodies[at + MET];
      const ahead = bodies[at + AHEAD];
      if (bodies[at + GIVE] === 0) continue;
      squeeze[row] =
        ahead &&
        ahead /
          (radius[row] * Math.sqrt(bodies[at + DX] * bodies[at + DX] + bodies[at + DY] * bodies[at + DY]));
      isQueued[row] = bodies[at + QUEUED];
      if (met === 0) continue;
      const length = Math.sqrt(bodies[at + BY_X] * bodies[at + BY_X] + bodies[at + BY_Y] * bodies[at + BY_Y]);
      const share = Math.min(
        bodies[at + GIVE] * (met > FEW ? FEW / met : 1),
        Math.min(radius[row], LONGEST_PUSH / 2) / length,
      );
      const position = positionRow[row];
      let byX = bodies[at + BY_X] * share;
      let byY = bodies[at + BY_Y] * share;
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
