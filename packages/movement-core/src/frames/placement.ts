import { defineCache, slotOf, type Entity, type World } from '@kinema/ecs-core';
import { clocksOf } from '../clocks/clocks';
import { beneathOf, pairs } from '../pairs';
import type { Point } from '../position';
import { positionRows } from '../position-rows';
import { Displacing } from './displacing';
import { Followers } from './followers';
import { Frames, turn, type WorldFrames } from './frames';
import { Hierarchy } from './hierarchy';
import { orphan } from './parent-hooks';
import { face, findTarget, isSteered } from './turning';
import { scratchPoint } from '../maths/scratch';

/** Takes entities down to the position beneath before the motions run, and up to the world position after. */
class WorldPlacement {
  private readonly frames: WorldFrames;
  private readonly point: Point = scratchPoint();

  /** The entity being placed: its seconds, and its frame's angle. Passed as fields, so that no call boxes them. */
  private readonly turning = { frameAngle: 0.5, dt: 0.5 };

  constructor(private readonly world: World) {
    this.frames = world.cache(Frames);
  }

  lower(): void {
    const { world, frames } = this;
    const { beneath, positions, links } = frames;
    // Only a hook that attaches a child to a dying parent, or throws, can leave one behind.
    for (let link = links.size - 1; link >= 0; link = Math.min(link, links.size) - 1) {
      if (!world.isAlive(links.columns.linked[link])) orphan(world, [links.entityAt(link)]);
    }
    this.refresh();
    frames.lowered = true;
    if (beneath.size === 0) return;
    const { x, y, shownX, shownY } = beneath.columns;
    const rows = positionRows(world, beneath);
    world
      .kernel(pairs)
      .putBack(
        beneath.size,
        rows,
        positions.size,
        positions.columns.x,
        positions.columns.y,
        x,
        y,
        shownX,
        shownY,
      );
  }

  /** Outside the motions: takes up children's teleports, and moves the others along with parents that were moved. */
  refresh(): void {
    const order = this.world.cache(Hierarchy).rootFirst();
    for (let i = 0; i < order.length; i++) this.frames.refreshChild(order[i]);
  }

  raise(dt: number): void {
    const { world, frames } = this;
    const { links, facings } = frames;
    const clocks = clocksOf(world);
    frames.lowered = false;
    world.cache(Displacing).all(dt);
    // A spin depends on nothing, so followers can already see it. Turning toward something must wait for them.
    this.faceRoots(false);
    frames.lowered = frames.offsetsAdded = true;
    try {
      for (const follow of world.contributions(Followers)) follow(world);
      for (let row = 0; row < facings.size; row++) findTarget(frames, row);
    } finally {
      frames.lowered = frames.offsetsAdded = false;
    }
    this.faceRoots(true);
    const order = world.cache(Hierarchy).rootFirst();
    for (let i = 0; i < order.length; i++) {
      this.turning.dt = clocks.deltaAt(links, order[i]);
      this.placeChild(order[i]);
    }
  }

  lowerOne(entity: Entity): void {
    const { beneath, positions, links } = this.frames;
    const row = beneath.rowOf(entity);
    const position = positions.rowOf(entity);
    if (links.rowOf(entity) >= 0) this.frames.refreshChild(links.rowOf(entity));
    this.frames.loweredAlone = entity;
    if (row < 0 || position < 0) return;
    const { x, y } = positions.columns;
    x[position] = beneathOf(x[position], beneath.columns.x[row], beneath.columns.shownX[row]);
    y[position] = beneathOf(y[position], beneath.columns.y[row], beneath.columns.shownY[row]);
  }

  raiseOne(entity: Entity, dt: number): void {
    const { world, frames } = this;
    const { links, facings } = frames;
    frames.loweredAlone = 0;
    if (!world.isAlive(entity)) return;
    world.cache(Displacing).one(slotOf(entity), dt);
    if (facings.rowOf(entity) >= 0) findTarget(frames, facings.rowOf(entity));
    Object.assign(this.turning, { frameAngle: 0, dt });
    if (links.rowOf(entity) >= 0) this.placeChild(links.rowOf(entity));
    else if (facings.rowOf(entity) >= 0) face(this.frames, facings.rowOf(entity), this.turning);
  }

  private faceRoots(steered: boolean): void {
    const { frames } = this;
    const { facings, links } = frames;
    const clocks = clocksOf(this.world);
    for (let row = 0; row < facings.size; row++) {
      if (isSteered(frames, row) !== steered || links.rowOfSlot(facings.slots[row]) >= 0) continue;
      this.turning.frameAngle = 0;
      this.turning.dt = clocks.deltaAt(facings, row);
      face(frames, row, this.turning);
    }
  }

  private placeChild(link: number): void {
    const { frames, point } = this;
    const { beneath, positions, links, facings } = frames;
    const { columns } = links;
    const slot = links.slots[link];
    const angle = frames.frameAngleAt(link);
    const row = beneath.rowOfSlot(slot);
    const position = positions.rowOfSlot(slot);
    if (row >= 0 && position >= 0) {
      const { x, y } = positions.columns;
      const parent = positions.rowOf(columns.linked[link]);
      columns.offsetX[link] = (point.x = x[position]) - (columns.x[link] = beneath.columns.x[row]);
      columns.offsetY[link] = (point.y = y[position]) - (columns.y[link] = beneath.columns.y[row]);
      turn(point, angle);
      x[position] = beneath.columns.shownX[row] =
        point.x + (columns.originX[link] = parent < 0 ? 0 : x[parent]);
      y[position] = beneath.columns.shownY[row] =
        point.y + (columns.originY[link] = parent < 0 ? 0 : y[parent]);
    }
    const facing = facings.rowOfSlot(slot);
    frames.turnFrame(link);
    this.turning.frameAngle = angle;
    if (facing >= 0) face(frames, facing, this.turning);
  }
}

export const Placement = defineCache('kinema/placement', (world) => new WorldPlacement(world));
