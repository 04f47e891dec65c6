// One navigator's plan: where it is and wants to be on its map, and the corners between.
import { defineCache, type Entity, type World } from '@kinema/ecs-core';
import { Position, scratchPoint, worldPositionOf } from '@kinema/movement-core';
import { Sites, type Site, type WorldSites } from '../maps';
import { ANY_COST } from '../search/ground';
import { Trip } from '../search/trip';
import {
  ASKING,
  BARRED,
  GOING,
  HAS_AIM,
  LAST,
  LOST,
  Navigate,
  PUSHED,
  SAID_LOST,
  SHARES,
  SHORT,
} from './navigate';
import { Scents } from './scents';

/** How many nodes along a flow field one of a horde tries to see, and from how many it tries to see the goal itself. */
const [AHEAD, IN_SIGHT] = [12, 48];

export const lengthOf = (x: number, y: number): number => Math.sqrt(x * x + y * y);

export class WorldPlanner {
  readonly sites: WorldSites;
  readonly navigators;
  /** The navigator at hand, its map, and in that map's pixels where it and its goal are. */
  row = 0;
  entity: Entity = 0;
  site: Site | undefined = undefined;
  readonly here = scratchPoint();
  readonly goal = scratchPoint();
  radius = 0.5;
  /** With no map and no target, it stays in its own frame. */
  isLocal = false;
  /** The searches that are left to this tick. Outside its drivers' turns, there is no limit. */
  searches = Infinity;
  readonly scents: Scents;
  private readonly positions;
  private readonly trip = new Trip();
  private readonly chain = new Int32Array(AHEAD + 1);

  constructor(private readonly world: World) {
    this.scents = new Scents(world);
    this.sites = world.cache(Sites);
    this.navigators = world.storage(Navigate);
    this.positions = world.storage(Position);
  }

  /** Call it with `here` in the entity's frame. It returns false if the target is gone. */
  select(row: number): boolean {
    const { sites, here, goal } = this;
    const { target, x, y, radius, mapEntity: map, site, state, flags } = this.navigators.columns;
    const entity = (this.entity = this.navigators.entityAt(row));
    this.row = row;
    this.radius = radius[row] < Infinity ? radius[row] : sites.radiusOf(entity);
    this.isLocal = target[row] === 0 && sites.all.length === 0;
    if (!this.isLocal) sites.enter(entity, undefined, here);
    const found = (this.site =
      state[row] === ASKING && map[row] === 0 ? sites.at(here) : sites.of(map[row] || site[row]));
    if ((found?.entity ?? 0) !== site[row]) flags[row] &= ~HAS_AIM;
    site[row] = found?.entity ?? 0;
    goal.x = x[row];
    goal.y = y[row];
    if (target[row] !== 0) worldPositionOf(this.world, target[row], goal);
    else if (!this.isLocal) sites.enter(entity, undefined, goal);
    if (found) {
      here.x -= found.x;
      here.y -= found.y;
      goal.x -= found.x;
      goal.y -= found.y;
    }
    return target[row] === 0 || this.positions.rowOf(target[row]) >= 0;
  }

  /** What a plan on a map is good for. */
  stampOf(site: Site | undefined): number {
    return site ? site.ground.stamp : this.sites.all.length;
  }

  isClearTo(x: number, y: number): boolean {
    return this.site?.ground.isClear(this.here.x, this.here.y, x, y, this.radius, ANY_COST) ?? true;
  }

  /** Makes a new plan. If that takes a search which it may not make, the navigator is left asking. */
  plan(maySearch: boolean): void {
    const { row, site, trip, here, goal } = this;
    const { state, flags, stamp, goalX, goalY, waited, nearest } = this.navigators.columns;
    trip.from.x = here.x;
    trip.from.y = here.y;
    trip.to.x = goal.x;
    trip.to.y = goal.y;
    trip.isShort = false;
    if (site) trip.begin(site.ground, this.radius);
    const isFound = site
      ? trip.locate(nearest[row] === 1, true)
      : this.sites.all.length === 0 && Number.isFinite(here.x + here.y + goal.x + goal.y);
    if (!isFound) flags[row] &= ~HAS_AIM;
    else if (site && flags[row] & SHARES) this.readField();
    else if (!site || trip.isStraight) this.aim(trip.to.x, trip.to.y, 0, true);
    else if (maySearch && this.searches > 0) this.search();
    else return void (state[row] = ASKING);
    state[row] = isFound ? GOING : LOST;
    flags[row] &= ~(SHORT | PUSHED | (isFound && !trip.isShort && !(flags[row] & BARRED) ? SAID_LOST : 0));
    if (isFound && trip.isShort) flags[row] |= SHORT;
    stamp[row] = this.stampOf(site);
    goalX[row] = goal.x;
    goalY[row] = goal.y;
    waited[row] = 0;
  }

  /** Makes for the corner after the present one. */
  turnCorner(): void {
    const { row } = this;
    const { way, aimX, aimY, beyond, flags } = this.navigators.columns;
    if (way[row].length === 0) return this.plan(false);
    const y = way[row].pop()!;
    const x = way[row].pop()!;
    beyond[row] = way[row].length === 0 ? 0 : beyond[row] - lengthOf(x - aimX[row], y - aimY[row]);
    aimX[row] = x;
    aimY[row] = y;
    if (way[row].length === 0) flags[row] |= LAST;
  }

  private aim(x: number, y: number, rest: number, isLast: boolean): void {
    const { row } = this;
    const { aimX, aimY, beyond, flags, way } = this.navigators.columns;
    aimX[row] = x;
    aimY[row] = y;
    beyond[row] = rest;
    flags[row] = (flags[row] & ~LAST) | HAS_AIM | (isLast ? LAST : 0);
    if (way[row].length > 0) way[row].length = 0;
  }

  private search(): void {
    const { row } = this;
    const { way, beyond } = this.navigators.columns;
    const points = this.trip.corners();
    this.searches--;
    this.aim(points[1].x, points[1].y, 0, points.length === 2);
    for (let k = points.length - 1; k > 1; k--) {
      way[row].push(points[k].x, points[k].y);
      beyond[row] += lengthOf(points[k].x - points[k - 1].x, points[k].y - points[k - 1].y);
    }
  }

  /** Aims at the goal if it is in sight, or else at a node some way along the field that is. */
  private readField(): void {
    const { trip, chain, here, radius } = this;
    const { floor, ground, start, to } = trip;
    const field = this.scents.fieldFor(this.navigators.columns.target[this.row], trip);
    const goal = field.goal === trip.goal ? field.goal : -1;
    const distance = field.distanceOf(start);
    const apartX = Math.abs(to.x - here.x);
    const apartY = Math.abs(to.y - here.y);
    const unhindered = Math.max(apartX, apartY) + 0.42 * Math.min(apartX, apartY) + 2 * floor.lengths[4];
    if (distance < unhindered && distance < IN_SIGHT * floor.lengths[0] && trip.isStraight)
      return this.aim(to.x, to.y, 0, true);
    if (
      start === goal &&
      (this.isClearTo(to.x, to.y) || (here.x === floor.xOf(goal) && here.y === floor.yOf(goal)))
    )
      return this.aim(to.x, to.y, 0, true);
    let least = floor.costs[(chain[0] = start)];
    for (let k = 1; k <= AHEAD; k++)
      least = Math.min(least, floor.costs[(chain[k] = field.next(chain[k - 1]))]);
    let ahead = AHEAD;
    while (
      ahead > 0 &&
      !ground.isClear(
        here.x,
        here.y,
        floor.xOf(chain[ahead]),
        floor.yOf(chain[ahead]),
        radius,
        ahead > 1 ? least * 1.000001 : ANY_COST,
      )
    )
      ahead >>= 1;
    const x = floor.xOf(chain[ahead]);
    const y = floor.yOf(chain[ahead]);
    this.aim(
      x,
      y,
      chain[ahead] === goal ? lengthOf(to.x - x, to.y - y) : field.distanceOf(chain[ahead]),
      false,
    );
  }
}

export const Planner = defineCache('kinema/planner', (world) => new WorldPlanner(world));
