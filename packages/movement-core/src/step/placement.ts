import { defineCache, slotOf, type Entity, type World } from '@kinema/ecs-core';
import { clocksOf } from '../clocks/clocks';
import { beneathOf, pairs } from '../rows/pairs-kernel';
import { positionRows } from '../rows/position-rows';
import { Displacing } from '../offsets/displacing';
import { LEAVES, SPINNING_ROOTS, STEERED_ROOTS } from './facing-kernel';
import { Followers } from '../following/followers';
import { Frames } from '../hierarchy/frames';
import { Hierarchy } from '../hierarchy/parent';
import { Leaves } from '../hierarchy/leaves';
import { orphan } from '../following/parent-hooks';
import { Turning } from './turning';
import { Travel } from '../travel/travel';

/** Takes entities down to the position beneath before the motions run, and up to the world position after. */
class WorldPlacement {
  private readonly frames;
  private readonly hierarchy;
  private readonly travel;
  /** The followers' passes, and the plugins that they were looked up among. */
  private followers: readonly ((world: World) => void)[] = [];
  private plugins: unknown;
  /** What was asked for while `Position` held the position beneath, and waits until it no longer does. */
  readonly waiting: (() => void)[] = [];

  constructor(private readonly world: World) {
    this.frames = world.cache(Frames);
    this.hierarchy = world.cache(Hierarchy);
    this.travel = world.cache(Travel);
  }

  beginTick(): void {
    this.travel.beginTick();
    if (this.frames.links.size > 0) this.refresh();
  }

  lower(): void {
    const { world, frames } = this;
    const { beneath, positions, links } = frames;
    // Only a hook that attaches a child to a dying parent, or throws, can leave one behind.
    if (links.size > 0 && this.hierarchy.findHeads() > 0) {
      for (let link = links.size - 1; link >= 0; link = Math.min(link, links.size) - 1) {
        if (!world.isAlive(links.columns.linked[link])) orphan(world, [links.entityAt(link)]);
      }
    }
    if (links.size > 0) this.refresh();
    this.travel.beginMotions();
    frames.hold('beneath');
    if (beneath.size === 0) return;
    const { x, y, shownX, shownY } = beneath.columns;
    const rows = positionRows(world, beneath);
    const at = positions.columns;
    world.kernel(pairs).putBack(beneath.size, rows, positions.size, at.x, at.y, x, y, shownX, shownY);
  }

  /** Outside the motions: takes up children's teleports, and moves the others along with parents that were moved. */
  refresh(): void {
    const leaves = this.world.cache(Leaves);
    const inner = this.hierarchy.inner();
    leaves.noteDisturbance();
    for (let i = 0; i < inner.length; i++) this.frames.refreshChild(inner[i]);
    leaves.refresh();
  }

  raise(dt: number): void {
    this.raiseAll(dt);
    this.travel.endMotions();
    this.runWaiting();
  }

  private raiseAll(dt: number): void {
    const { world, frames } = this;
    const { links, facings, beneath } = frames;
    if (this.plugins !== world.plugins)
      [this.plugins, this.followers] = [world.plugins, world.contributions(Followers)];
    const { followers } = this;
    const turning = facings.size > 0 ? world.cache(Turning) : undefined;
    frames.hold('world');
    if (beneath.size > 0) world.cache(Displacing).all(dt);
    // A spin depends on nothing, so followers can already see it. Turning toward something must wait for them.
    turning?.run(SPINNING_ROOTS, dt);
    frames.hold('displaced');
    try {
      for (let i = 0; i < followers.length; i++) this.follow(followers[i]);
      turning?.findTargets();
    } finally {
      frames.hold('world');
    }
    turning?.run(STEERED_ROOTS, dt);
    if (links.size === 0) return;
    const leaves = world.cache(Leaves);
    const inner = this.hierarchy.inner();
    const clocks = clocksOf(world);
    leaves.noteDisturbance();
    for (let i = 0; i < inner.length; i++) {
      const facing = facings.rowOfSlot(links.slots[inner[i]]);
      frames.placeChild(inner[i]);
      frames.turnFrame(inner[i]);
      if (!turning || facing < 0) continue;
      turning.turn.dt = clocks.deltaAt(links, inner[i]);
      turning.turn.frameAngle = links.columns.frameAngle[inner[i]];
      turning.aim(facing, true);
      turning.turnOne(facing);
    }
    leaves.place();
    turning?.run(LEAVES, dt);
  }

  private follow(pass: (world: World) => void): void {
    try {
      pass(this.world);
    } catch (error) {
      this.world.deferError(error);
    }
  }

  private runWaiting(): void {
    while (this.waiting.length > 0) this.waiting.shift()!();
  }

  lowerOne(entity: Entity): void {
    const { beneath, positions, links } = this.frames;
    const row = beneath.rowOf(entity);
    const position = positions.rowOf(entity);
    const link = links.rowOf(entity);
    if (link >= 0) this.frames.refreshChild(link);
    this.travel.beginAlone(entity);
    this.frames.hold('oneBeneath', entity);
    if (row < 0 || position < 0) return;
    const { x, y } = positions.columns;
    x[position] = beneathOf(x[position], beneath.columns.x[row], beneath.columns.shownX[row]);
    y[position] = beneathOf(y[position], beneath.columns.y[row], beneath.columns.shownY[row]);
  }

  raiseOne(entity: Entity, dt: number): void {
    this.raiseAlone(entity, dt);
    this.frames.positions.noteWrite(slotOf(entity));
    this.travel.endAlone(entity, dt);
    this.runWaiting();
  }

  private raiseAlone(entity: Entity, dt: number): void {
    const { world, frames } = this;
    const { links, facings, beneath } = frames;
    const slot = slotOf(entity);
    frames.hold('world');
    if (!world.isAlive(entity)) return;
    if (beneath.rowOfSlot(slot) >= 0) world.cache(Displacing).one(slot, dt);
    const facing = facings.rowOfSlot(slot);
    const link = links.rowOfSlot(slot);
    const turning = facing < 0 ? undefined : world.cache(Turning);
    turning?.aim(facing, false);
    if (link >= 0) {
      frames.placeChild(link);
      frames.turnFrame(link);
    }
    if (!turning) return;
    turning.turn.dt = dt;
    turning.turn.frameAngle = link < 0 ? 0 : links.columns.frameAngle[link];
    turning.turnOne(facing);
  }
}

export const Placement = defineCache('kinema/placement', (world) => new WorldPlacement(world));
