import { defineCache, type Storage, type World } from '@kinema/ecs-core';
import { clocksOf } from '../clocks/clocks';
import { scratchPoint } from '../maths/scratch';
import { pairs } from '../rows/pairs-kernel';
import { positionRows } from '../rows/position-rows';
import { RowMapping } from '../rows/row-map';
import { Frames, type WorldFrames } from '../hierarchy/frames';
import { Offsets, type Displacements, type Offset, type OffsetFields } from './offsets';
import type { Point } from '../rows/position';

interface Entry {
  offset: Offset;
  storage: Storage;
  /** For an offset with an `advanceAll`. */
  beneathRows?: RowMapping;
}

const NOWHERE = { x: 0, y: 0 };

/** Notes each entity's position beneath, adds its offsets to `Position`, and notes the sum as shown. */
class WorldDisplacing {
  private readonly frames: WorldFrames;
  private readonly point = scratchPoint();
  private provided: readonly Offset[] = [];
  /** Those with an `advanceAll` come first. The order is fixed, since the rounding of a sum depends on it. */
  private sorted: Entry[] = [];

  constructor(private readonly world: World) {
    this.frames = world.cache(Frames);
  }

  private get entries(): readonly Entry[] {
    const provided = this.world.contributions(Offsets);
    if (provided !== this.provided) {
      this.provided = provided;
      this.sorted = provided
        .map((offset) => ({ offset, storage: this.world.storage(offset.component) }))
        .sort((a, b) => Number(!a.offset.advanceAll) - Number(!b.offset.advanceAll));
    }
    return this.sorted;
  }

  all(dt: number): void {
    const { world, entries } = this;
    const { beneath, links } = this.frames;
    if (beneath.size === 0) return;
    const clocks = clocksOf(world);
    // These passes are bound by memory, so the first offset's also notes the position beneath, for its own entities.
    const lead = entries[0].offset.advanceAll ? entries[0] : undefined;
    if (lead && lead.storage.size * 1.125 >= beneath.size) {
      for (const { storage } of entries) if (storage !== lead.storage) this.keepEach(storage);
      this.keepEach(links);
    } else {
      this.keepAll();
    }
    for (const entry of entries) {
      const { offset, storage } = entry;
      if (storage.size === 0) continue;
      if (offset.advanceAll) this.displaceAll(entry, dt, entry === lead);
      else if (offset.applyAll) offset.applyAll(world, dt);
      else
        for (let row = 0; row < storage.size; row++)
          this.apply(offset, row, storage.slots[row], clocks.deltaAt(storage, row));
    }
  }

  one(slot: number, dt: number): void {
    if (!this.keep(slot)) return;
    for (const { offset, storage } of this.entries) {
      const row = storage.rowOfSlot(slot);
      if (row >= 0) this.apply(offset, row, slot, dt);
    }
  }

  private keep(slot: number): boolean {
    const { beneath, positions } = this.frames;
    const row = beneath.rowOfSlot(slot);
    const position = positions.rowOfSlot(slot);
    if (row < 0 || position < 0) return false;
    beneath.columns.x[row] = positions.columns.x[position];
    beneath.columns.y[row] = positions.columns.y[position];
    return true;
  }

  private keepEach({ size, slots }: Pick<Storage, 'size' | 'slots'>): void {
    for (let row = 0; row < size; row++) this.keep(slots[row]);
  }

  private keepAll(): void {
    const { beneath, positions } = this.frames;
    const { x, y } = positions.columns;
    const rows = positionRows(this.world, beneath);
    this.world
      .kernel(pairs)
      .gatherPair(beneath.size, rows, positions.size, x, y, beneath.columns.x, beneath.columns.y);
  }

  private displaceAll(entry: Entry, dt: number, keeps: boolean): void {
    try {
      this.displace(entry, entry.offset.advanceAll!(this.world, dt), keeps);
    } catch (error) {
      if (keeps) this.keepEach(entry.storage);
      for (const slot of entry.storage.slots.subarray(0, entry.storage.size)) this.show(slot, NOWHERE);
      this.world.deferError(error);
    }
  }

  private displace(entry: Entry, { distance, x, y }: Displacements, keeps: boolean): void {
    const { world } = this;
    const { beneath, positions } = this.frames;
    const storage = entry.storage as Storage<OffsetFields>;
    const beneathRows = (entry.beneathRows ??= new RowMapping(storage, beneath, -1));
    const { size } = storage;
    const { shownX, shownY } = beneath.columns;
    // prettier-ignore
    world.kernel(pairs).displace(
      size, distance, x, y,
      positionRows(world, storage), positions.size, positions.columns.x, positions.columns.y,
      beneathRows.update(storage.columns.beneathRow, size), beneath.size,
      keeps ? beneath.columns.x : shownX, keeps ? beneath.columns.y : shownY, shownX, shownY,
    );
  }

  private apply(offset: Offset, row: number, slot: number, dt: number): void {
    const { point } = this;
    try {
      offset.advance(this.world, row, dt);
      offset.displacement(this.world, row, point);
    } catch (error) {
      point.x = point.y = 0;
      this.world.deferError(error);
    } finally {
      this.show(slot, point);
    }
  }

  private show(slot: number, point: Point): void {
    const { beneath, positions } = this.frames;
    const position = positions.rowOfSlot(slot);
    const own = beneath.rowOfSlot(slot);
    if (position < 0 || own < 0) return;
    beneath.columns.shownX[own] = positions.columns.x[position] += point.x;
    beneath.columns.shownY[own] = positions.columns.y[position] += point.y;
  }
}

export const Displacing = defineCache('kinema/displacing', (world) => new WorldDisplacing(world));
