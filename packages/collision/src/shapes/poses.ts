// Reads colliders' shapes and ways from a world.
import { defineCache, slotOf, type Entity, type World } from '@kinema/ecs-core';
import {
  Beneath,
  deltaOf,
  Facing,
  findDeparture,
  findDirection,
  Lifetime,
  Parent,
  parentOf,
  Position,
  scratchPoint,
  settledAngleOf,
  TAU,
  timeToLive,
  travelRowsOf,
  worldAngleOf,
  worldPositionOf,
  worldVelocityOf,
  type Wrap,
  wrapAngle,
} from '@kinema/movement-core';
import { Collider } from '../collider';
import type { Shape } from './shape';
import { ARM, ARM_ANGLE, ARM_BY_X, ARM_BY_Y, ARM_TURN, ARM_X, ARM_Y, MOST_ARMS, type Way } from './way';

const [NOTHING, VELOCITY] = [0, 1];
/** Radians. A `Facing` that turns to its target at once has snapped, not turned, if it went further in a tick. */
const WIDEST_TURN = TAU / 8;

// Working space, filled before each use.
const [place, direction, start, pivot, earlier] = Array.from({ length: 5 }, scratchPoint);

class WorldPoses {
  readonly colliders;
  readonly positions;
  private readonly facings;
  private readonly links;
  private readonly beneath;
  private readonly travel;
  /** While it is set, the way of its entity is the one by which that has come in. */
  wrap: Wrap | undefined;

  constructor(private readonly world: World) {
    this.colliders = world.storage(Collider);
    this.positions = world.storage(Position);
    this.facings = world.storage(Facing);
    this.links = world.storage(Parent);
    this.beneath = world.storage(Beneath);
    this.travel = travelRowsOf(world);
  }

  /** Where the collider of the entity in a slot is now, in any stage. It returns false if that has no collider, or no place. */
  shapeOf(slot: number, out: Shape): boolean {
    const { colliders, positions } = this;
    const row = colliders.rowOfSlot(slot);
    const position = row < 0 ? -1 : positions.rowOfSlot(slot);
    if (position < 0) return false;
    const { shape, radius, width, height, offsetX, offsetY } = colliders.columns;
    out.radius = radius[row];
    out.halfX = width[row] / 2;
    out.halfY = height[row] / 2;
    out.become(shape[row]);
    place.x = positions.columns.x[position];
    place.y = positions.columns.y[position];
    if (this.beneath.size > 0 && this.beneath.rowOfSlot(slot) >= 0)
      worldPositionOf(this.world, colliders.entityAt(row), place);
    const canTurn =
      this.facings.size + this.links.size > 0 && (!out.isRound || offsetX[row] !== 0 || offsetY[row] !== 0);
    place.angle = canTurn ? settledAngleOf(this.world, colliders.entityAt(row)) : 0;
    direction.x = 1;
    direction.y = 0;
    if ((direction.angle = place.angle) !== 0) findDirection(direction);
    out.cos = direction.x;
    out.sin = direction.y;
    out.x = place.x + offsetX[row] * out.cos - offsetY[row] * out.sin;
    out.y = place.y + offsetX[row] * out.sin + offsetY[row] * out.cos;
    return true;
  }

  /** Likewise, as a way that stays where it is. */
  standingWayOf(slot: number, out: Way): boolean {
    if (!this.shapeOf(slot, out.end)) return false;
    out.stand();
    return true;
  }

  /** Likewise, with its travel in this tick or, with `alone`, in its last `advanceEntity`. One that has jumped has none. */
  wayOf(slot: number, out: Way, alone = false): boolean {
    if (!this.standingWayOf(slot, out)) return false;
    const { world, colliders } = this;
    const row = colliders.rowOfSlot(slot);
    const entity = colliders.entityAt(row);
    if (entity === this.wrap?.entity) {
      out.fromX -= out.byX = place.x - this.wrap.x;
      out.fromY -= out.byY = place.y - this.wrap.y;
      return true;
    }
    if (!findDeparture(world, entity, start, alone)) return true;
    const bends = this.travel.bendsOf(entity);
    const { offsetX, offsetY } = colliders.columns;
    const hasOffset = offsetX[row] !== 0 || offsetY[row] !== 0;
    const byX = place.x - start.x;
    const byY = place.y - start.y;
    const straightX = hasOffset ? out.end.x - byX : start.x;
    const straightY = hasOffset ? out.end.y - byY : start.y;
    out.angle = place.angle;
    if (this.facings.size > 0 && (hasOffset || !out.end.isRound)) out.turn = this.turnOf(entity, alone, 0);
    if (this.links.size > 0 && !alone) this.hang(entity, out);
    if (out.swing === 0 && out.turn === 0) {
      out.armCount = 0;
      out.fromX = straightX;
      out.fromY = straightY;
      out.byX = byX;
      out.byY = byY;
      if (bends) out.bend(bends, straightX - start.x, straightY - start.y);
      return true;
    }
    out.fromX = start.x;
    out.fromY = start.y;
    out.byX = place.x - start.x;
    out.byY = place.y - start.y;
    if (bends && out.armCount === 0) out.bend(bends, 0, 0);
    for (let at = 0; at < out.armCount * ARM; at += ARM) {
      const byX = out.arms[at + ARM_BY_X];
      const byY = out.arms[at + ARM_BY_Y];
      out.swing += Math.sqrt(byX * byX + byY * byY);
    }
    if (hasOffset)
      out.arms.set([offsetX[row], offsetY[row], 0, 0, out.angle, out.turn], ARM * out.armCount++);
    const arm = Math.sqrt(offsetX[row] * offsetX[row] + offsetY[row] * offsetY[row]);
    out.swing += Math.abs(out.turn) * (arm + out.end.coreReach);
    return true;
  }

  /** The share of this tick's travel that an entity lives to make. One that has stopped to die has made all of it. */
  lifeOf(entity: Entity): number {
    const { world } = this;
    const share = world.storage(Lifetime).size > 0 ? timeToLive(world, entity) / deltaOf(world, entity) : 1;
    if (!(share < 1)) return 1;
    const { x, y } = worldVelocityOf(world, entity);
    return x === 0 && y === 0 ? 1 : share;
  }

  /** Gives a way an arm for each parent, so that a child goes round its arc. `start` and `place` then are the last parent's. */
  private hang(entity: Entity, out: Way): void {
    const { world, links } = this;
    const { arms } = out;
    for (let child = entity, parent; out.armCount < MOST_ARMS - 1; child = parent) {
      if (!(parent = parentOf(world, child)) || !findDeparture(world, parent, pivot)) return;
      const rotates = links.columns.rotate[links.rowOf(child)] === 1;
      const at = ARM * out.armCount++;
      arms[at + ARM_ANGLE] = rotates ? worldAngleOf(world, parent) : 0;
      arms[at + ARM_TURN] = rotates ? this.turnOf(parent, false, 0) : 0;
      direction.angle = rotates ? -pivot.angle : 0;
      findDirection(direction);
      const fromX = (start.x - pivot.x) * direction.x - (start.y - pivot.y) * direction.y;
      const fromY = (start.x - pivot.x) * direction.y + (start.y - pivot.y) * direction.x;
      start.x = pivot.x;
      start.y = pivot.y;
      worldPositionOf(world, parent, pivot);
      direction.angle = -arms[at + ARM_ANGLE];
      findDirection(direction);
      const toX = (place.x - pivot.x) * direction.x - (place.y - pivot.y) * direction.y;
      const toY = (place.x - pivot.x) * direction.y + (place.y - pivot.y) * direction.x;
      place.x = pivot.x;
      place.y = pivot.y;
      arms[at + ARM_X] = fromX;
      arms[at + ARM_Y] = fromY;
      arms[at + ARM_BY_X] = toX - fromX;
      arms[at + ARM_BY_Y] = toY - fromY;
      out.swing +=
        Math.abs(arms[at + ARM_TURN]) *
        Math.sqrt(Math.max(fromX * fromX + fromY * fromY, toX * toX + toY * toY));
    }
  }

  /** How far an entity has turned in its travel, in radians. A snap to a new direction does not count. */
  private turnOf(entity: Entity, alone: boolean, depth: number): number {
    const { world, links, facings } = this;
    const link = alone || depth === MOST_ARMS ? -1 : links.rowOf(entity);
    const frame = link >= 0 && links.columns.rotate[link] ? parentOf(world, entity) : 0;
    const inherited = frame ? this.turnOf(frame, false, depth + 1) : 0;
    const row = facings.rowOfSlot(slotOf(entity));
    if (row < 0) return inherited;
    const { toward, spin, turnRate } = facings.columns;
    const snaps = toward[row] !== NOTHING && turnRate[row] === Infinity;
    if (snaps && toward[row] === VELOCITY) return 0;
    const framed =
      frame && findDeparture(world, frame, earlier) ? worldAngleOf(world, frame) - earlier.angle : 0;
    if (!findDeparture(world, entity, earlier, alone)) return 0;
    // The angles alone cannot tell a spin of more than half a turn from one the other way.
    const spun = toward[row] === NOTHING && !alone ? spin[row] * deltaOf(world, entity) : 0;
    const whole = worldAngleOf(world, entity) - earlier.angle;
    const turn = snaps ? wrapAngle(whole) : inherited + spun + wrapAngle(whole - framed - spun);
    return snaps && Math.abs(turn) > WIDEST_TURN ? 0 : Math.min(Math.max(turn, -2 * TAU), 2 * TAU);
  }
}

export const Poses = defineCache('kinema/poses', (world) => new WorldPoses(world));
