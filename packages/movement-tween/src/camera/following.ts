// Finds out how each follower's targets have moved, and moves it.
import { defineCache, type Columns, type Entity, type World } from '@kinema/ecs-core';
import {
  askTravel,
  Beneath,
  clocksOf,
  findDeparture,
  holdAt,
  hypot,
  isDriven,
  LONGEST_PUSH,
  noteJump,
  noteTravel,
  Position,
  rowsNaming,
  scratchPoint,
  type ShiftRules,
  worldOffsetOf,
  worldPositionOf,
  worldVelocityOf,
} from '@kinema/movement-core';
import { Channels } from '../tracks/channels';
import { Tweening } from '../tracks/track';
import { Axis } from './axis';
import { Focus, Follow, PUSHED, TELEPORTED, type SightingFields } from './follow';

const NONE: readonly number[] = [];

class WorldFollowing {
  private readonly follows;
  private readonly focuses;
  private readonly positions;
  private readonly beneath;
  private readonly tweening;
  /** The axes of each follower that a driver or a tween has in this tick, and the rows in `Focus` of each follower's targets. */
  private readonly driven = new Map<Entity, number>();
  private readonly focusRows = new Map<Entity, number[]>();
  /** By row of `Follow`: whether its turn in this tick has come. */
  private begun = new Uint8Array(0);
  private readonly across = new Axis();
  private readonly down = new Axis();
  private weight = 0.5;
  private readonly point = scratchPoint();
  private readonly offset = scratchPoint();

  constructor(private readonly world: World) {
    this.follows = world.storage(Follow);
    this.focuses = world.storage(Focus);
    this.positions = world.storage(Position);
    this.beneath = world.storage(Beneath);
    this.tweening = world.storage(Tweening);
  }

  ask(): void {
    const { world, follows, focuses } = this;
    for (let row = 0; row < follows.size; row++) askTravel(world, follows.columns.target[row]);
    for (let row = 0; row < focuses.size; row++) askTravel(world, focuses.entityAt(row));
  }

  noteDriven(): void {
    const { world, follows, driven } = this;
    if (driven.size > 0) driven.clear();
    for (let row = 0; row < follows.size; row++) {
      const entity = follows.entityAt(row);
      const axes = isDriven(world, entity) ? 3 : this.tweenedAxes(entity);
      if (axes !== 0) driven.set(entity, axes);
    }
  }

  run(): void {
    const { follows, focuses, focusRows, driven } = this;
    if (focusRows.size > 0) focusRows.clear();
    for (let row = 0; row < focuses.size; row++) {
      const follower = focuses.columns.follower[row];
      (focusRows.get(follower) ?? focusRows.set(follower, []).get(follower)!).push(row);
    }
    if (this.begun.length < follows.size) this.begun = new Uint8Array(2 * follows.size);
    this.begun.fill(0);
    for (let row = 0; row < follows.size; row++) if (this.begun[row] === 0) this.runChain(row);
    if (driven.size > 0) driven.clear();
  }

  /** A follower of a follower goes after that one. In a circle, one of them sees where the next was. */
  private runChain(first: number): void {
    const { follows, begun } = this;
    let row = follows.rowOf(follows.columns.target[first]);
    begun[first] = 1;
    if (row >= 0 && begun[row] === 0) {
      const chain = [];
      for (; row >= 0 && begun[row] === 0; row = follows.rowOf(follows.columns.target[row]))
        begun[chain[chain.push(row) - 1]] = 1;
      while (chain.length > 0) this.move(chain.pop()!);
    }
    this.move(first);
  }

  private move(row: number): void {
    const { world, follows, focuses, across, down, point, offset } = this;
    const own = follows.columns;
    const entity = follows.entityAt(row);
    const position = this.positions.rowOf(entity);
    this.weight = across.last = across.start = across.end = down.last = down.start = down.end = 0;
    if (own.seen[row] !== own.target[row]) own.lastX[row] = Infinity;
    this.sight((own.seen[row] = own.target[row]), own, row, 1);
    for (const focus of (this.focusRows.size > 0 && this.focusRows.get(entity)) || NONE)
      this.sight(focuses.entityAt(focus), focuses.columns, focus, focuses.columns.weight[focus]);
    const taken = ((this.driven.size > 0 && this.driven.get(entity)) || 0) | this.tweenedAxes(entity);
    if (this.weight === 0 || position < 0 || taken === 3) return;
    const { x, y } = this.positions.columns;
    const isPlain = this.beneath.rowOf(entity) < 0;
    if (isPlain) offset.x = offset.y = 0;
    else worldOffsetOf(world, entity, offset);
    this.load(row);
    const isNew = own.atX[row] === Infinity;
    across.at = Math.fround(own.atX[row] + offset.x) === x[position] ? own.atX[row] : x[position] - offset.x;
    down.at = Math.fround(own.atY[row] + offset.y) === y[position] ? own.atY[row] : y[position] - offset.y;
    across.hasJumped = across.start !== across.last;
    down.hasJumped = down.start !== down.last;
    if (!(taken & 1)) across.take(isNew);
    if (!(taken & 2)) down.take(isNew);
    point.x = (own.atX[row] = across.at) + offset.x;
    point.y = (own.atY[row] = down.at) + offset.y;
    const way = Math.abs(point.x - x[position]) + Math.abs(point.y - y[position]);
    if (across.hasJumped || down.hasJumped) noteJump(world, entity);
    else if (way > 1) noteTravel(world, entity, way);
    if (!isPlain) return holdAt(world, entity, point);
    x[position] = point.x;
    y[position] = point.y;
    this.positions.noteWrite(follows.slots[row]);
  }

  private tweenedAxes(entity: Entity): number {
    return this.tweening.size > 0 && this.tweening.rowOf(entity) >= 0
      ? this.world.cache(Channels).axesOf(entity)
      : 0;
  }

  /** Adds a target to the sums in the two axes. */
  private sight(
    target: Entity,
    { lastX, lastY, moved }: Columns<SightingFields>,
    row: number,
    weight: number,
  ): void {
    const { world, across, down, point } = this;
    if (this.positions.rowOf(target) < 0) return;
    const { x, y } = worldPositionOf(world, target, point);
    if (!findDeparture(world, target, point)) {
      // It has jumped in this tick, and of the rest of its way only its velocity tells.
      worldVelocityOf(world, target, point);
      point.x = x - point.x * clocksOf(world).dt;
      point.y = y - point.y * clocksOf(world).dt;
      moved[row] = TELEPORTED;
    }
    if (lastX[row] === Infinity) [lastX[row], lastY[row], moved[row]] = [point.x, point.y, 0];
    // A game that sets its target a little further in each frame means that as travel.
    const isFar = !(moved[row] & PUSHED) && hypot(point.x - lastX[row], point.y - lastY[row]) > LONGEST_PUSH;
    const startX = isFar || moved[row] & TELEPORTED ? point.x : lastX[row];
    const startY = isFar || moved[row] & TELEPORTED ? point.y : lastY[row];
    across.last += weight * lastX[row];
    down.last += weight * lastY[row];
    across.start += weight * startX;
    down.start += weight * startY;
    across.end += weight * (lastX[row] = x);
    down.end += weight * (lastY[row] = y);
    moved[row] = 0;
    this.weight += weight;
  }

  private load(row: number): void {
    const { across, down, weight, follows } = this;
    const own = follows.columns;
    across.last /= weight;
    across.start /= weight;
    across.end /= weight;
    across.offset = own.offsetX[row];
    across.dead = own.deadWidth[row];
    across.lookAhead = own.lookAheadX[row];
    across.view = own.width[row];
    across.least = own.left[row];
    across.most = own.right[row];
    down.last /= weight;
    down.start /= weight;
    down.end /= weight;
    down.offset = own.offsetY[row];
    down.dead = own.deadHeight[row];
    down.lookAhead = own.lookAheadY[row];
    down.view = own.height[row];
    down.least = own.top[row];
    down.most = own.bottom[row];
    across.halfLife = down.halfLife = own.halfLife[row];
    across.seconds = down.seconds = clocksOf(this.world).deltaAt(follows, row);
  }
}

export const Following = defineCache('kinema/following', (world) => new WorldFollowing(world));

export const followShifts: ShiftRules = {
  moved(world, entity, { kind, x, y }) {
    const [follows, focuses] = [world.storage(Follow), world.storage(Focus)];
    const bit = kind === 'teleport' ? TELEPORTED : PUSHED;
    const { target, moved, seen, lastX, lastY, atX } = follows.columns;
    for (const row of rowsNaming(target, follows.size, entity)) {
      moved[row] |= bit;
      if (atX[row] < Infinity || seen[row] === entity || kind !== 'teleport') continue;
      // A follower that has had no tick yet jumps along too.
      const now = worldPositionOf(world, entity);
      [seen[row], lastX[row], lastY[row]] = [entity, now.x - x, now.y - y];
    }
    if (focuses.rowOf(entity) >= 0) focuses.columns.moved[focuses.rowOf(entity)] |= bit;
    // One that the game has put somewhere itself does not jump again with its target.
    if (kind === 'teleport' && follows.rowOf(entity) >= 0) lastX[follows.rowOf(entity)] = Infinity;
  },
};
