// One navigator's turn: it looks round if that is due, walks along its plan, and tells how that has ended.
import { Targeting } from '@kinema/collision';
import { defineCache, isSuspended, KinemaError, slotOf, type World } from '@kinema/ecs-core';
import { Arrived, LONGEST_PUSH, noteTravel, Ramp, scratchPoint, type Body } from '@kinema/movement-core';
import { BLOCKED, Separation } from '../crowds/separation';
import {
  ASKING,
  BARRED,
  CHASING,
  GOING,
  HAS_AIM,
  hasGoal,
  IDLE,
  LAST,
  LOST,
  Navigated,
  PUSHED,
  RESTING,
  SAID_ARRIVED,
  SAID_LOST,
  SHARES,
  SHORT,
  Unreachable,
} from './navigate';
import { lengthOf, Planner, type WorldPlanner } from './planner';

/** It looks round after one to two times this many seconds, so that a crowd's looks are spread over the ticks. */
export const LOOK = 0.1;
/** Seconds over which it judges whether a crowd is holding it up. */
const PATIENCE = 0.4;
/** After this many spells of getting nowhere, it slips through those that come against it. */
const STUCK = 3;
/** After this many behind a body that cannot be pushed, or the second number behind any at rest, its way is barred. */
const [MOST_BLOCKED, MOST_QUEUED] = [4, 40];
/** Seconds for which it then waits before it tries again. */
const RETRY = 1;
/** One of a horde that is further than this many seconds from its goal looks round less often, by up to the second number. */
const [FAR, MOST_IDLE] = [2, 5];
/** Pixels. A target that has got this far away can be caught again. */
const ESCAPE = 16;
const MOST_CORNERS = 10_000;
const [AUTO, ON_ARRIVAL, ON_REMOVAL] = [0, 1, 2];
/** Pixels. One that has arrived sets off again when it has been moved this much further from its goal. */
const SLACK = 1;

class WorldWalking {
  private readonly planner: WorldPlanner;
  private readonly own;
  private readonly separations;
  private readonly ramp = new Ramp();
  private readonly heading = scratchPoint();
  /** The radius of its `Separation` or 0, how hard it presses on those ahead, and its `held`. */
  private girth = 0.5;
  private squeeze = 0.5;
  private held = 0;

  constructor(private readonly world: World) {
    this.planner = world.cache(Planner);
    this.own = this.planner.navigators.columns;
    this.separations = world.storage(Separation);
  }

  advance(body: Body): boolean {
    const { planner, separations } = this;
    const { row, entity, turn, dt } = body;
    const { state, flags, look, owed, since, steady, pace, speed, waited } = this.own;
    const shift = Math.abs(body.shiftX) + Math.abs(body.shiftY);
    const separation = separations.size > 0 ? separations.rowOfSlot(slotOf(entity)) : -1;
    this.girth = separation < 0 ? 0 : separations.columns.radius[separation];
    this.squeeze = separation < 0 ? 0 : separations.columns.squeeze[separation];
    this.held = separation < 0 ? 0 : separations.columns.held[separation];
    look[row] -= owed[row];
    since[row] += owed[row] + dt;
    owed[row] = 0;
    if (turn !== 'continue') pace[row] = Math.min(lengthOf(body.dx, body.dy), speed[row]);
    if (turn === 'resume' || shift > LONGEST_PUSH) {
      state[row] = ASKING;
      flags[row] &= ~HAS_AIM;
      waited[row] = 0;
    } else if (shift > 0 || (turn === 'start' && body.interrupts)) flags[row] |= PUSHED;
    body.dx = body.dy = 0;
    if (!hasGoal(this.own, row)) {
      state[row] = flags[row] & SAID_LOST ? LOST : IDLE;
      flags[row] &= ~(HAS_AIM | SHARES);
      pace[row] = since[row] = waited[row] = 0;
      steady[row] = LOOK;
      return false;
    }
    if (planner.searches === Infinity) planner.sites.load();
    planner.here.x = body.x;
    planner.here.y = body.y;
    if (!planner.select(row)) return this.loseTarget();
    if (turn === 'start' && !this.hasMap()) return true;
    if (state[row] === ASKING && waited[row] === 0) planner.plan(true);
    const isHemmedIn = look[row] <= 1e-9 && this.lookRound();
    if (separation >= 0) separations.columns.slips[separation] = this.own.stalls[row] >= STUCK ? 1 : 0;
    look[row] -= dt;
    steady[row] = state[row] === ASKING ? 0 : look[row] + dt / 2;
    if (state[row] === LOST) return this.end(true, false);
    if (!isHemmedIn && !(flags[row] & HAS_AIM && state[row] !== RESTING && this.walk(body))) return false;
    state[row] = RESTING;
    pace[row] = 0;
    return this.end((flags[row] & (SHORT | BARRED)) !== 0, false);
  }

  /** For one whose target is gone. It waits for another if `Targeting` may give it one, or if it is to stay until it is removed. */
  private loseTarget(): boolean {
    const { world } = this;
    const { row, entity } = this.planner;
    const { target, until, state, steady, pace } = this.own;
    const waits =
      until[row] === ON_REMOVAL ||
      (until[row] === AUTO && (world.has(entity, Targeting) || isSuspended(world, entity, Targeting)));
    if (this.end(true, !waits)) return true;
    target[row] = steady[row] = pace[row] = 0;
    state[row] = hasGoal(this.own, row) ? ASKING : LOST;
    return false;
  }

  private hasMap(): boolean {
    const { world, planner } = this;
    const map = this.own.mapEntity[planner.row];
    if (planner.site || !world.isAlive(map)) return true;
    const message = `Navigate.mapEntity of entity ${planner.entity} is entity ${map}, which has no TileMap. Give a map's entity, or 0.`;
    world.deferError(new KinemaError('MISSING_COMPONENT', message));
    return false;
  }

  /** It returns true if it is as near to its goal as a crowd lets it get. */
  private lookRound(): boolean {
    const { planner, girth } = this;
    const { row, here, goal } = planner;
    const { state, flags, look, goalX, goalY, aimX, aimY, beyond, stopDistance, speed } = this.own;
    const { hadLeft, since, stalls, way } = this.own;
    const moved = lengthOf(goal.x - goalX[row], goal.y - goalY[row]);
    const left = lengthOf(aimX[row] - here.x, aimY[row] - here.y) + beyond[row];
    const interval = LOOK * (1 + ((slotOf(planner.entity) * 0.618) % 1));
    const isClose =
      girth === 0 && this.own.target[row] !== 0 && left < stopDistance[row] + speed[row] * 2 * LOOK;
    const idleness = flags[row] & SHARES && stalls[row] === 0 ? left / (speed[row] * FAR) : 1;
    look[row] = isClose ? 0 : idleness > 1 ? interval * Math.min(idleness, MOST_IDLE) : interval;
    flags[row] = moved > 1e-6 && this.own.target[row] !== 0 ? flags[row] | CHASING : flags[row] & ~CHASING;
    if (moved > girth) hadLeft[row] = since[row] = stalls[row] = 0;
    if (state[row] === ASKING) return false;
    if (state[row] === RESTING && flags[row] & BARRED) {
      if (since[row] < RETRY && moved <= girth) return false;
      hadLeft[row] = left;
      since[row] = 0;
      planner.plan(false);
      return false;
    }
    const crowd = 1.25 * girth * Math.sqrt(Math.max(this.own.company[row], 8));
    if (state[row] === RESTING) {
      // In a crowd it may have come to rest a long way off.
      const slack = girth > 0 ? this.touching() + 5 * crowd + ESCAPE : SLACK;
      if (
        moved > girth + 1e-6 ||
        left > stopDistance[row] + slack ||
        (flags[row] & SHORT && this.own.stamp[row] !== planner.stampOf(planner.site))
      )
        planner.plan(false);
      return false;
    }
    if (state[row] === LOST) {
      if (moved > 0 || flags[row] & PUSHED) planner.plan(false);
      return false;
    }
    if (left > stopDistance[row] + 3 * crowd + ESCAPE) flags[row] &= ~SAID_ARRIVED;
    if (girth > 0 && since[row] >= PATIENCE && this.givesIn(left, crowd)) return true;
    // A far goal must move far before it is worth another search.
    if (flags[row] & (SHARES | LAST) ? moved > 1e-6 : moved > left / 8) planner.plan(false);
    else if (flags[row] & PUSHED) {
      const corners = way[row];
      if (flags[row] & SHARES) planner.plan(false);
      else if (
        corners.length > 0 &&
        planner.site!.ground.costly === 0 &&
        planner.isClearTo(corners.at(-2)!, corners.at(-1)!)
      )
        planner.turnCorner();
      else if (!planner.isClearTo(aimX[row], aimY[row])) planner.plan(false);
      flags[row] &= ~PUSHED;
    }
    return false;
  }

  /** Judges a spell of walking, after which it has `left` pixels to go. `crowd` is the radius of those with its goal, when they are packed. */
  private givesIn(left: number, crowd: number): boolean {
    const { held } = this;
    const { row } = this.planner;
    const { flags, hadLeft, since, speed, stalls, queued, blocked, stopDistance } = this.own;
    const isStalled =
      hadLeft[row] > 0 && flags[row] & PUSHED && hadLeft[row] - left < 0.35 * speed[row] * since[row];
    const isGettingOn = hadLeft[row] - left > 0.1 * speed[row] * since[row];
    if (isStalled) stalls[row] = stalls[row] + 1 < STUCK ? stalls[row] + 1 : 3 * STUCK;
    else stalls[row] = Math.max(stalls[row] - 1, 0);
    queued[row] = isStalled ? queued[row] + (held ? 1 : 0) : 0;
    blocked[row] = isGettingOn ? 0 : blocked[row] + (held === BLOCKED ? 1 : 0);
    hadLeft[row] = left;
    since[row] = 0;
    if (!isStalled && isGettingOn && flags[row] & BARRED) flags[row] &= ~(BARRED | SAID_LOST);
    if (!isStalled) return false;
    const near = 3.5 * this.girth + this.touching();
    if (blocked[row] === 0 || left < stopDistance[row] + 2 * near) {
      if (left < stopDistance[row] + (held ? crowd * Math.min(0.75 + queued[row] / 10, 4) : near))
        return true;
    }
    if (isGettingOn || (blocked[row] < MOST_BLOCKED && queued[row] < MOST_QUEUED)) return false;
    flags[row] |= BARRED;
    return true;
  }

  /** It returns true if it has come to the end of its way. */
  private walk(body: Body): boolean {
    const { planner, ramp, heading } = this;
    const { row, here, entity, site } = planner;
    const { state, flags, aimX, aimY, beyond, stopDistance, speed, acceleration, pace, steady } = this.own;
    const margin = flags[row] & SHORT ? 0 : Math.max(stopDistance[row], this.touching());
    let length = lengthOf(aimX[row] - here.x, aimY[row] - here.y);
    const left =
      flags[row] & LAST ? Math.max(length - margin, 0) : length + Math.max(beyond[row] - margin, 0);
    ramp.speed = pace[row];
    ramp.top = speed[row] * Math.max(1 - 2 * this.squeeze, 0.15);
    ramp.acceleration = acceleration[row];
    ramp.distance = flags[row] & CHASING ? left + (ramp.top * ramp.top) / acceleration[row] : left;
    ramp.seconds = body.dt;
    const isOver = ramp.run();
    let hasArrived = false;
    let toGo = ramp.distance;
    let ahead = 0;
    for (let corners = 0; corners < MOST_CORNERS && flags[row] & HAS_AIM; corners++) {
      // One that waits for a search goes on only where its old way is still open.
      if (state[row] !== GOING && !planner.isClearTo(aimX[row], aimY[row])) break;
      const leg = flags[row] & LAST ? Math.max(length - margin, 0) : length;
      const step = toGo > leg - 1e-9 ? leg : toGo;
      heading.x = length && (aimX[row] - here.x) / length;
      heading.y = length && (aimY[row] - here.y) / length;
      here.x = step === length ? aimX[row] : here.x + heading.x * step;
      here.y = step === length ? aimY[row] : here.y + heading.y * step;
      toGo -= step;
      if ((ahead = leg - step) > 0) break;
      if (flags[row] & LAST) {
        hasArrived = state[row] === GOING && this.isAtGoal();
        break;
      }
      planner.turnCorner();
      length = lengthOf(aimX[row] - here.x, aimY[row] - here.y);
    }
    pace[row] = ahead > 0 || !isOver ? ramp.speed : 0;
    const now = ahead > 0 ? ramp.speed : 0;
    // In a crowd, the last stretch is walked tick by tick, since a push could take it past its goal.
    const isJostled = this.girth > 0 && left < speed[row] * 3 * LOOK;
    steady[row] = now === 0 || isJostled ? 0 : Math.min(steady[row], ramp.steady, ahead / now);
    heading.x = here.x + heading.x * now;
    heading.y = here.y + heading.y * now;
    if (!planner.isLocal) planner.sites.leave(entity, site, here);
    if (!planner.isLocal) planner.sites.leave(entity, site, heading);
    body.x = here.x;
    body.y = here.y;
    body.dx = now && heading.x - here.x;
    body.dy = now && heading.y - here.y;
    if (hasArrived) flags[row] &= ~BARRED;
    if (hasArrived) noteTravel(this.world, entity, ramp.distance);
    if (hasArrived) body.dt = isOver ? ramp.seconds : (body.dt * toGo) / ramp.distance || 0;
    return hasArrived;
  }

  /** How near its `Separation` lets it get to its target's. */
  private touching(): number {
    const other = this.girth > 0 ? this.separations.rowOf(this.own.target[this.planner.row]) : -1;
    return other < 0 ? 0 : this.girth + this.separations.columns.radius[other];
  }

  /** At the end of its way: whether the goal is still there. If not, it goes on. */
  private isAtGoal(): boolean {
    const { row, goal } = this.planner;
    const { goalX, goalY } = this.own;
    if (lengthOf(goal.x - goalX[row], goal.y - goalY[row]) <= this.girth + 1e-6) return true;
    this.planner.plan(false);
    return false;
  }

  /** Tells of an arrival or a failure, and returns true if that is the end of the component. */
  private end(isLost: boolean, isFinal: boolean): boolean {
    const { world } = this;
    const { row, entity } = this.planner;
    const { flags, target, until } = this.own;
    const said = isLost ? SAID_LOST : SAID_ARRIVED;
    if (!(flags[row] & said)) world.emit(isLost ? Unreachable : Arrived, { entity, target: target[row] });
    flags[row] |= said;
    if (!(isFinal || until[row] === ON_ARRIVAL || (until[row] === AUTO && target[row] === 0))) return false;
    const records = world.storage(Navigated);
    world.add(entity, Navigated());
    records.columns.isLost[records.rowOf(entity)] = isLost ? 1 : 0;
    return true;
  }
}

export const Walking = defineCache('kinema/walking', (world) => new WorldWalking(world));
