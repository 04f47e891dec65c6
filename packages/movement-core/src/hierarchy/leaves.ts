import { defineCache, type World } from '@kinema/ecs-core';
import { cos, sin } from '../maths/trig';
import { Position } from '../rows/position';
import { createRowMap } from '../rows/position-rows';
import { childrenKernel, SETTLED } from './children-kernel';
import { Facing } from './facing';
import { Beneath, Frames } from './frames';
import { Children, Hierarchy, Parent } from './parent';

/** Moves the leaves, which are the children that have none of their own, once every parent is in its place. */
class WorldLeaves {
  private readonly frames;
  private readonly hierarchy;
  private readonly heads;
  private readonly positionRows;
  private readonly beneathRows;
  private readonly facingRows;
  private readonly parentRows;
  /** Whether any parent has an angle, and whether any has moved or turned since the pass before. */
  private turned = false;
  private moved = false;
  /** Whether any parent had an angle at the last pass. */
  private framesTurned = false;
  /** The hierarchy's version at the last pass, if that left every leaf in step with its parent. Else -1. */
  private settledAt = -1;

  constructor(private readonly world: World) {
    this.frames = world.cache(Frames);
    this.hierarchy = world.cache(Hierarchy);
    this.heads = world.storage(Children);
    this.positionRows = createRowMap(world, Parent, 'positionRow', Position, { without: [Children] });
    this.beneathRows = createRowMap(world, Parent, 'beneathRow', Beneath);
    this.facingRows = createRowMap(world, Parent, 'facingRow', Facing);
    this.parentRows = createRowMap(world, Children, 'positionRow', Position);
  }

  /** Call it before parents that are children too are moved, since those do not count. */
  noteDisturbance(): void {
    if (this.frames.disturbed) this.settledAt = -1;
  }

  refresh(): void {
    const { frames } = this;
    const { links, positions, beneath } = frames;
    const { size, columns } = links;
    const kernel = this.world.kernel(childrenKernel);
    this.prepare();
    const settled = this.settledAt === this.hierarchy.version && !this.moved;
    frames.disturbed = false;
    if (settled && !kernel.anyMoved(size, this.turned, columns, positions.columns, beneath.columns)) return;
    const left = kernel.carry(size, columns, this.heads.columns, positions.columns, beneath.columns);
    for (let i = 0; i < left; i++) frames.refreshChild(columns.todo[i]);
    this.finish(left);
  }

  place(): void {
    const { frames, heads } = this;
    const { links, positions, beneath, facings } = frames;
    const { size, columns } = links;
    const kernel = this.world.kernel(childrenKernel);
    this.prepare();
    const left = kernel.place(size, this.turned, columns, heads.columns, positions.columns, beneath.columns);
    for (let i = 0; i < left; i++) frames.placeChild(columns.todo[i]);
    const faced = facings.size > 0;
    if (faced) this.facingRows.update();
    if (faced || this.turned || this.framesTurned || this.settledAt !== this.hierarchy.version)
      kernel.turnFrames(size, faced, columns, heads.columns, facings.columns);
    this.finish(left);
  }

  private finish(left: number): void {
    this.settledAt = left === SETTLED ? this.hierarchy.version : -1;
    this.framesTurned = this.turned;
    if (this.turned) this.frames.links.columns.seenRotate.set(this.frames.links.columns.rotate);
    this.frames.disturbed = false;
  }

  /** Brings the maps up to date, and notes where each parent is. */
  private prepare(): void {
    const { frames, heads } = this;
    const { x, y } = frames.positions.columns;
    const { columns } = heads;
    const angled = this.hierarchy.inner().length > 0 || frames.facings.size > 0;
    const rows = this.parentRows.update();
    this.positionRows.update();
    this.beneathRows.update();
    this.hierarchy.findHeads();
    let moved = false;
    let turned = false;
    for (let head = 0; head < heads.size; head++) {
      const atX = rows[head] < 0 ? Infinity : x[rows[head]];
      const atY = rows[head] < 0 ? 0 : y[rows[head]];
      const angle = angled ? frames.angleInSlot(heads.slots[head]) : 0;
      moved ||= !Object.is(atX, columns.x[head]) || !Object.is(atY, columns.y[head]);
      moved ||= !Object.is(angle, columns.angle[head]);
      turned ||= !Object.is(angle, 0);
      columns.x[head] = atX;
      columns.y[head] = atY;
      if (angle !== 0 && angle !== columns.angle[head]) {
        columns.cos[head] = cos(angle);
        columns.sin[head] = sin(angle);
      }
      columns.angle[head] = angle;
    }
    this.moved = moved;
    this.turned = turned;
  }
}

export const Leaves = defineCache('kinema/leaves', (world) => new WorldLeaves(world));
