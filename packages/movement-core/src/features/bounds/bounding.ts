import { defineCache, type Entity, type World } from '@kinema/ecs-core';
import { clocksOf } from '../../clocks/clocks';
import { Frames, turn } from '../../hierarchy/frames';
import { Hierarchy, Parent } from '../../hierarchy/parent';
import { scratchPoint } from '../../maths/scratch';
import { Position, Velocity } from '../../rows/position';
import { createRowMap } from '../../rows/position-rows';
import { createReferences } from '../../rows/references';
import { Bounds } from './bounds';
import { boundsKernel } from './bounds-kernel';
import { bendsOn, BOUNCE, CLAMP, confine, crosses, DESTROY, WRAP } from './walls';
import { TIME_EPSILON } from '../../tick/time';
import type { Shift } from '../../following/shifts';
import { noteJump, Travel } from '../../travel/travel';

/** Sets of modes, as bits. */
const WALLS = (1 << BOUNCE) | (1 << CLAMP);
const EVERY = 15;

// Working space, filled before each use.
const pull = scratchPoint();
const velocity = scratchPoint();
const start = scratchPoint();
const beyond = scratchPoint();

function turnVelocity(dx: Float32Array, dy: Float32Array, row: number, angle: number): void {
  if (angle === 0) return;
  velocity.x = dx[row];
  velocity.y = dy[row];
  turn(velocity, angle);
  dx[row] = velocity.x;
  dy[row] = velocity.y;
}

/** A kernel passes over the entities that are inside their bounds, and the rest are dealt with one by one. */
class WorldBounding {
  private readonly bounded;
  private readonly frames;
  private readonly positionRows;
  private readonly velocityRows;
  private readonly linkRows;
  private readonly origins;
  /** Whether any row's `startDx` may be known. */
  private recorded = false;
  /** Those that a motion has put in its first place in this tick, and whether each had had no place but (0, 0). It is empty between steps. */
  private readonly placed = new Map<Entity, boolean>();

  constructor(private readonly world: World) {
    this.bounded = world.storage(Bounds);
    this.frames = world.cache(Frames);
    this.positionRows = createRowMap(world, Bounds, 'positionRow', Position);
    this.velocityRows = createRowMap(world, Bounds, 'velocityRow', Velocity);
    this.linkRows = createRowMap(world, Bounds, 'linkRow', Parent);
    this.origins = createReferences(world, Bounds, 'relativeTo');
    world.cache(Travel).onPlacing = (entity) => {
      const row = this.bounded.rowOf(entity);
      if (row < 0 || this.bounded.columns.mode[row] !== DESTROY) return;
      const { x = 0, y = 0 } = world.get(entity, Position) ?? {};
      this.placed.set(entity, x === 0 && y === 0);
    };
  }

  /** An entity that has not been inside has not crossed the rectangle by a teleport. */
  noteTeleport(entity: Entity, { x, y }: Shift): void {
    const row = this.bounded.rowOf(entity);
    const { entered, lastX, lastY } = this.bounded.columns;
    if (row < 0 || entered[row]) return;
    lastX[row] += x;
    lastY[row] += y;
  }

  recordVelocities(): void {
    const { size, columns } = this.bounded;
    const kernel = this.world.kernel(boundsKernel);
    const bouncing = (kernel.modesIn(size, columns) & (1 << BOUNCE)) !== 0;
    if (!bouncing && !this.recorded) return;
    this.recorded = bouncing;
    this.velocityRows.update();
    kernel.recordVelocities(size, columns, this.frames.velocities.columns);
  }

  /** Roots first, so that a child meets a wall only where its parent has really gone. */
  enforceWalls(): void {
    const { bounded, frames } = this;
    const { links } = frames;
    const { todo, mode } = bounded.columns;
    let children = false;
    for (let i = 0, listed = this.findOutside(WALLS, links.size > 0); i < listed; i++) {
      if (links.size > 0 && links.rowOfSlot(bounded.slots[todo[i]]) >= 0) children = true;
      else this.enforce(todo[i], false);
    }
    if (!children) return;
    for (const link of this.world.cache(Hierarchy).rootFirst()) {
      const row = bounded.rowOfSlot(links.slots[link]);
      if (row < 0 || !((1 << mode[row]) & WALLS)) continue;
      frames.catchUp(links.entityAt(link));
      this.enforce(row, false);
    }
  }

  wrapAndDestroy(): void {
    const { bounded } = this;
    const listed = this.findOutside(EVERY - WALLS, false);
    const { todo } = bounded.columns;
    let gone: Entity[] | undefined;
    for (let i = 0; i < listed; i++)
      if (this.enforce(todo[i], false)) (gone ??= []).push(bounded.entityAt(todo[i]));
    if (this.placed.size > 0) this.placed.clear();
    if (gone) this.world.destroyMany(gone);
  }

  /** `first` is true when the bounds were only just added. */
  enforceOne(entity: Entity, first: boolean, dt: number): void {
    const row = this.bounded.rowOf(entity);
    if (row < 0) return;
    const { startDx, startDy } = this.bounded.columns;
    startDx[row] = startDy[row] = Infinity;
    const isGone = this.enforce(row, first, dt);
    if (this.placed.size > 0) this.placed.delete(entity);
    if (isGone) this.world.destroy(entity);
  }

  private findOutside(modes: number, rootsOnly: boolean): number {
    const { size, columns } = this.bounded;
    const { positions } = this.frames;
    const kernel = this.world.kernel(boundsKernel);
    if (!(kernel.modesIn(size, columns) & modes)) return 0;
    this.positionRows.update();
    if (rootsOnly) this.linkRows.update();
    const origins = this.origins.update();
    const { referent, referentX, referentY } = columns;
    for (let k = 0; k < origins; k++) {
      const row = positions.rowOf(referent[k]);
      // An origin that this pass may move is in one place for the rows before its own, and in another for those after.
      referentX[k] =
        row < 0 ? Infinity : this.mayMove(referent[k], row, modes) ? NaN : positions.columns.x[row];
      referentY[k] = row < 0 ? 0 : positions.columns.y[row];
    }
    return kernel.findOutside(size, modes, rootsOnly, origins > 0, columns, positions.columns);
  }

  private mayMove(entity: Entity, position: number, modes: number): boolean {
    const i = this.bounded.rowOf(entity);
    const { mode, relativeTo, left, top, right, bottom } = this.bounded.columns;
    if (i < 0 || mode[i] === DESTROY || !((1 << mode[i]) & modes)) return false;
    const x = this.frames.positions.columns.x[position];
    const y = this.frames.positions.columns.y[position];
    return relativeTo[i] !== 0 || !(x >= left[i] && x <= right[i] && y >= top[i] && y <= bottom[i]);
  }

  /** Applies one row's bounds. Returns true if its entity is to be destroyed. `dt` is for an entity that is advanced alone. */
  private enforce(i: number, first: boolean, dt?: number): boolean {
    const { slots, columns } = this.bounded;
    const { positions } = this.frames;
    const { x, y } = positions.columns;
    const { left, top, right, bottom, relativeTo, entered, lastX, lastY } = columns;
    const row = positions.rowOfSlot(slots[i]);
    if (row < 0) return false;
    const origin = relativeTo[i] ? positions.rowOf(relativeTo[i]) : -1;
    if (origin >= 0) {
      columns.originX[i] = x[origin];
      columns.originY[i] = y[origin];
    }
    const localX = x[row] - (relativeTo[i] ? columns.originX[i] : 0);
    const localY = y[row] - (relativeTo[i] ? columns.originY[i] : 0);
    // The place that an entity had before does not count if that was the default, or the muzzle that it has just left.
    const wasUnplaced = this.placed.size > 0 ? this.placed.get(this.bounded.entityAt(i)) : undefined;
    const isPlaced = wasUnplaced !== undefined && (wasUnplaced || dt !== undefined);
    if (localX >= left[i] && localX <= right[i] && localY >= top[i] && localY <= bottom[i]) {
      entered[i] = 1;
    } else if (!first && columns.mode[i] !== DESTROY) {
      this.bringBack(i, row, dt !== undefined);
    } else if (
      !first &&
      !isPlaced &&
      (entered[i] || crosses(lastX[i], lastY[i], localX, localY, left[i], top[i], right[i], bottom[i]))
    ) {
      return true;
    } else {
      if (isPlaced) entered[i] = 0;
      lastX[i] = localX;
      lastY[i] = localY;
      if (first || columns.enterWithin[i] === Infinity) return false;
      const spared = columns.enterWithin[i] - (dt ?? clocksOf(this.world).deltaAt(this.bounded, i));
      return (columns.enterWithin[i] = Math.max(spared, 0)) <= TIME_EPSILON;
    }
    return false;
  }

  private bringBack(i: number, row: number, alone: boolean): void {
    const { bounded, frames } = this;
    const { left, top, right, bottom, mode, relativeTo, startDx, startDy } = bounded.columns;
    const { x, y } = frames.positions.columns;
    const { dx, dy } = frames.velocities.columns;
    const originX = relativeTo[i] ? bounded.columns.originX[i] : 0;
    const originY = relativeTo[i] ? bounded.columns.originY[i] : 0;
    const moving = row < frames.positions.grouped;
    const dt = clocksOf(this.world).deltaAt(bounded, i);
    pull.x = moving ? (dx[row] - startDx[i]) / dt : 0;
    pull.y = moving ? (dy[row] - startDy[i]) / dt : 0;
    // The walls stand in the world, and a child's velocity is in its parent's frame.
    const link = moving ? frames.links.rowOfSlot(bounded.slots[i]) : -1;
    const angle = link < 0 ? 0 : frames.frameAngleAt(link);
    turn(pull, angle);
    turnVelocity(dx, dy, row, angle);
    const entity = bounded.entityAt(i);
    const { asked } = this.world.cache(Travel);
    const isAsked = asked.size > 0 && asked.findDeparture(entity, start, alone);
    beyond.x = x[row];
    beyond.y = y[row];
    confine(mode[i], x, moving ? dx : undefined, row, left[i] + originX, right[i] + originX, pull.x);
    confine(mode[i], y, moving ? dy : undefined, row, top[i] + originY, bottom[i] + originY, pull.y);
    turnVelocity(dx, dy, row, -angle);
    if (mode[i] === WRAP) noteJump(this.world, entity);
    if (!isAsked) return;
    if (mode[i] === WRAP)
      asked.wraps.push({ entity, x: start.x + x[row] - beyond.x, y: start.y + y[row] - beyond.y });
    else {
      const box = [left[i] + originX, top[i] + originY, right[i] + originX, bottom[i] + originY];
      for (const bend of bendsOn(mode[i], start, beyond, box)) asked.noteBend(entity, bend);
    }
  }
}

export const Bounding = defineCache('kinema/bounding', (world) => new WorldBounding(world));
