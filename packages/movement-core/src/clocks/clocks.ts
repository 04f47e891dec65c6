import {
  cached,
  defineCache,
  defineComponent,
  f64,
  slotOf,
  type Entity,
  type Storage,
  type World,
} from '@kinema/ecs-core';
import { Children, Hierarchy, Parent, parentOf } from '../hierarchy/parent';
import { TIME_EPSILON } from '../tick/time';
import { plugin } from '../plugin-name';
import { timers } from './timers-kernel';

/**
 * Stops an entity's clock, and its children's. `duration` counts down in seconds of the world's clock, and the
 * component is removed when it runs out. Left out, the freeze lasts until it is removed.
 */
export const Frozen = defineComponent(
  'Frozen',
  {
    /** Seconds of the world's clock that are left. */
    duration: f64(Infinity, { min: 0 }),
  },
  { plugin },
);

/** Runs an entity's clock, and its children's, at `factor` times the speed. */
export const TimeScale = defineComponent(
  'TimeScale',
  {
    /** The entity's seconds for each of the world's. */
    factor: f64(1, { min: 0, max: 1e6 }),
    seen: cached(f64()),
  },
  { plugin },
);

/** What `Clocks` needs of a component's storage. */
export type StorageRows = Pick<Storage, 'size' | 'version' | 'slots' | 'rowOf' | 'entityAt'>;

/** The entities' clocks for the step that is under way. They are read once, when it begins. */
export interface Clocks {
  /** The world's seconds for this step. */
  readonly dt: number;
  /** An entity's seconds for this step, by its row in any storage. */
  deltaAt(storage: StorageRows, row: number): number;
  /** How fast an entity's clock runs while it is not frozen. A freeze that ends within a step takes its first part. */
  scaleOf(entity: Entity): number;
  /**
   * For kernels. Returns false if every clock runs with the world's. Otherwise it fills a cached column with each
   * row's clock rate, so that `dt` times that is the row's seconds. `count` limits that to the first rows.
   */
  fillRates(storage: StorageRows, column: Float32Array | Float64Array, count?: number): boolean;
}

class WorldClocks implements Clocks {
  dt = 0;
  /** The entities whose clock is not the world's. */
  private readonly affected: Entity[] = [];
  /** By slot: who the next two are about. A slot can change hands within a step. */
  private owners = new Float64Array(0);
  private scales = new Float64Array(0);
  /** The share of this step in which the clock runs. */
  private shares = new Float64Array(0);
  private thawing = false;
  private builtAt = -1;
  /** For each storage whose rate column is up to date, its version when that was filled. */
  private readonly filled = new Map<StorageRows, number>();

  private readonly frozen;
  private readonly scaled;

  constructor(private readonly world: World) {
    this.frozen = world.storage(Frozen);
    this.scaled = world.storage(TimeScale);
  }

  /** True if every clock runs with the world's. */
  get inStep(): boolean {
    return this.affected.length === 0;
  }

  begin(dt: number): void {
    const { world, frozen, scaled } = this;
    this.dt = dt;
    if (frozen.size + scaled.size + this.affected.length === 0) return;
    const kernel = world.kernel(timers);
    const wasThawing = this.thawing;
    this.thawing =
      frozen.size > 0 && kernel.countDown(frozen.size, frozen.columns.duration, dt) <= TIME_EPSILON;
    const version = Math.max(frozen.version, scaled.version) + world.cache(Hierarchy).version;
    // Comparing the factors, instead of hooking `set`, also catches writes to the raw column.
    const retuned =
      scaled.size > 0 && kernel.differs(scaled.size, scaled.columns.factor, scaled.columns.seen);
    if (this.thawing || wasThawing || retuned || version !== this.builtAt) this.rebuild();
    this.builtAt = version;
  }

  thaw(): void {
    const { frozen } = this;
    if (!this.thawing) return;
    const over: Entity[] = [];
    for (let row = 0; row < frozen.size; row++) {
      if (frozen.columns.duration[row] <= TIME_EPSILON) over.push(frozen.entityAt(row));
    }
    for (const entity of over) if (frozen.rowOf(entity) >= 0) this.world.remove(entity, Frozen);
  }

  reset(): void {
    this.forget();
    this.dt = 0;
    this.thawing = false;
  }

  scaleOf(entity: Entity): number {
    const slot = slotOf(entity);
    return slot < this.owners.length && this.owners[slot] === entity ? this.scales[slot] : 1;
  }

  /** Gives one entity the last `dt` of the world's seconds: runs down its own freeze, and returns its own seconds. */
  catchUp(entity: Entity, dt: number): number {
    const { world, frozen, scaled } = this;
    if (frozen.size + scaled.size + this.affected.length === 0) return dt;
    const [freeze, scale, parent] = [frozen.rowOf(entity), scaled.rowOf(entity), parentOf(world, entity)];
    let awake = dt;
    if (freeze >= 0) {
      awake = Math.max(-(frozen.columns.duration[freeze] -= dt), 0);
      if (frozen.columns.duration[freeze] <= TIME_EPSILON) world.remove(entity, Frozen);
    }
    const slot = slotOf(parent);
    const inherits = parent !== 0 && this.owners[slot] === parent;
    if (inherits && this.shares[slot] < 1) awake = Math.min(awake, this.shares[slot] * this.dt);
    const factor =
      (scale < 0 ? 1 : scaled.columns.factor[scaled.rowOf(entity)]) * (inherits ? this.scales[slot] : 1);
    // From here on, the entity's clock is known to the rest of this step too.
    if (factor !== 1 && this.owners[slotOf(entity)] !== entity) {
      this.slow(entity, factor, 1);
      this.builtAt = -1;
      this.filled.clear();
    }
    return awake * factor;
  }

  rateOf(entity: Entity): number {
    const slot = slotOf(entity);
    return slot < this.owners.length && this.owners[slot] === entity
      ? this.scales[slot] * this.shares[slot]
      : 1;
  }

  deltaAt(storage: StorageRows, row: number): number {
    return this.affected.length === 0 ? this.dt : this.dt * this.rateOf(storage.entityAt(row));
  }

  fillRates(storage: StorageRows, column: Float32Array | Float64Array, count = storage.size): boolean {
    if (this.affected.length === 0) return false;
    if (this.filled.get(storage) !== storage.version) {
      column.fill(1, 0, count);
      for (const entity of this.affected) {
        const row = storage.rowOf(entity);
        if (row >= 0) column[row] = this.rateOf(entity);
      }
      this.filled.set(storage, storage.version);
    }
    return true;
  }

  private forget(): void {
    for (const entity of this.affected) this.owners[slotOf(entity)] = 0;
    this.affected.length = 0;
    this.filled.clear();
  }

  private rebuild(): void {
    const { world, dt, frozen, scaled } = this;
    this.forget();
    for (let row = 0; row < frozen.size; row++) {
      const awake = -frozen.columns.duration[row];
      this.slow(frozen.entityAt(row), 1, awake <= TIME_EPSILON ? 0 : Math.min(awake / dt, 1));
    }
    for (let row = 0; row < scaled.size; row++) {
      this.slow(scaled.entityAt(row), (scaled.columns.seen[row] = scaled.columns.factor[row]), 1);
    }
    const [links, heads] = [world.storage(Parent), world.storage(Children)];
    if (this.affected.length === 0) return;
    // Parents that are children too come last, each after its own parent.
    for (let head = 0; head < heads.size; head++)
      if (links.rowOfSlot(heads.slots[head]) < 0) this.handDown(heads.slots[head]);
    for (const link of world.cache(Hierarchy).inner()) this.handDown(links.slots[link]);
  }

  /** Gives the children of the entity in a slot its clock, on top of their own. */
  private handDown(slot: number): void {
    if (slot >= this.owners.length || this.owners[slot] === 0) return;
    const [links, heads] = [this.world.storage(Parent), this.world.storage(Children)];
    const head = heads.rowOf(this.owners[slot]);
    for (
      let child = head < 0 ? 0 : heads.columns.first[head];
      child;
      child = links.columns.next[links.rowOf(child)]
    )
      this.slow(child, this.scales[slot], this.shares[slot]);
  }

  private reserveSlots(end: number): void {
    [this.owners, this.scales, this.shares] = [this.owners, this.scales, this.shares].map((old) => {
      const grown = new Float64Array(end + (end >> 1) + 16);
      grown.set(old);
      return grown;
    });
  }

  private slow(entity: Entity, scale: number, share: number): void {
    const slot = slotOf(entity);
    if (slot >= this.owners.length) this.reserveSlots(slot + 1);
    const known = this.owners[slot] === entity;
    if (!known) this.affected.push(entity);
    this.owners[slot] = entity;
    this.scales[slot] = known ? this.scales[slot] * scale : scale;
    this.shares[slot] = known ? Math.min(this.shares[slot], share) : share;
  }
}

export const ClockCache = defineCache('kinema/clocks', (world) => new WorldClocks(world));

/** The clocks of a world, for systems that work by row. */
export const clocksOf = (world: World): Clocks => world.cache(ClockCache);

/** An entity's seconds for this step: the step's own, after `Frozen` and `TimeScale` on it and on its ancestors. */
export function deltaOf(world: World, entity: Entity): number {
  const clocks = world.cache(ClockCache);
  return clocks.dt * clocks.rateOf(entity);
}
