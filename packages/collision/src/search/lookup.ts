// The index behind queries. A bucket's grid is built when it is first asked, and lasts until a system runs. What is spawned or
// moved meanwhile is listed beside it. So it always gives too many entities, never too few, and each is then tested as it is now.
import { defineCache, slotOf, type Changes, type World } from '@kinema/ecs-core';
import { Beneath, childrenOf, Facing, Parent, Position } from '@kinema/movement-core';
import { Collider, namesIn } from '../collider';
import { Poses } from '../shapes/poses';
import { Way } from '../shapes/way';
import { cover, DiscList } from './discs';
import { Grid } from './grid';
import { gridKernel, SURE } from './grid-kernel';
import { Kinds, LONG, type Bucket, type Kind } from './kinds';
import { Room } from './room';

/** A grid is left unsorted for this many probes, which then cost less than the sorting would. */
const FLAT_PROBES = 8;

interface Index {
  readonly grid: Grid;
  /** The upheaval that it was built after. */
  built: number;
  isFlat: boolean;
  probes: number;
  /** The slots of those that have changed since, and how often one of them has been handed out. */
  readonly strays: number[];
  waste: number;
}

// Working space, filled before each use.
const way = new Way();

class WorldLookup {
  /** What `find` has found: the first `count` of these. */
  readonly slots: number[] = [];
  count = 0;
  private readonly kinds;
  private readonly poses;
  /** How often a journal has lost changes that were still to be read. */
  private overruns = 0;
  private readonly journals: Changes[];
  private readonly seen: number[];
  private readonly indexes = new WeakMap<Bucket, Index>();
  private latest = -1;
  private readonly chunk = new Room();
  private readonly pairs = new Room();
  private readonly extra = new DiscList();
  /** By slot: the number of the last search that found it. */
  private readonly marks = new Room();
  private search = 0;
  private readonly layers = new Map<string | undefined, readonly Kind[]>();
  private layersOf: readonly Kind[] | undefined;

  constructor(private readonly world: World) {
    this.kinds = world.cache(Kinds);
    this.poses = world.cache(Poses);
    this.journals = [Collider, Position, Facing, Parent].flatMap((type) => {
      const storage = world.storage(type as typeof Position);
      return [storage.changes(), storage.writes()];
    });
    this.seen = this.journals.map(() => -1);
    this.pairs.reserve(256);
  }

  /** Takes in what has changed, and returns the kinds on some layers, or on any. Call it before `find`. */
  kindsOn(layers: string | undefined): readonly Kind[] {
    this.kinds.classify();
    this.catchUp();
    const { all } = this.kinds;
    if (this.layersOf !== all || this.layers.size > 256) this.layers.clear();
    this.layersOf = all;
    let kinds = layers === undefined ? all : this.layers.get(layers);
    if (!kinds)
      this.layers.set(layers, (kinds = all.filter(({ layer }) => namesIn(layers!).includes(layer))));
    return kinds;
  }

  /** Lists, once each, the colliders of some kinds that may reach into any of some discs. It gives up past about `most`, and returns false. */
  find(kinds: readonly Kind[], discs: DiscList, most = Infinity): boolean {
    this.count = 0;
    this.search = (this.search % 0x3fffffff) + 1;
    if (this.search === 1) this.marks.ints.fill(0);
    for (let k = 0; k < kinds.length; k++) {
      const { buckets } = kinds[k];
      for (let b = 0; b < buckets.length; b++) {
        const index = this.indexOf(buckets[b], discs);
        const { grid, strays } = index;
        for (let i = 0; i < strays.length; i++) this.note(strays[i], buckets[b]);
        index.waste += strays.length;
        index.probes += discs.count;
        if (grid.count === 0) continue;
        for (let from = 0, next; from < discs.count; from = next) {
          const pairs = this.pairs.ints;
          const room = Math.min(most, (pairs.length - 1) >> 1);
          next = grid.probe(discs.room.floats, from, discs.count, pairs, room);
          for (let i = 1, count = next === from ? room : pairs[0]; i <= count; i++)
            this.note(pairs[2 * i] & (SURE - 1), buckets[b]);
          if (next === from && room === most) return false;
          if (next === from) this.pairs.reserve(2 * pairs.length);
        }
      }
    }
    return true;
  }

  /** A slot may since have lost its collider, or have one of another bucket. */
  private note(slot: number, { number }: Bucket): void {
    const { colliders } = this.kinds;
    const row = colliders.rowOfSlot(slot);
    if (row < 0 || colliders.columns.bucket[row] !== number) return;
    if (slot >= this.marks.ints.length) this.marks.reserve(slot + 1);
    const marks = this.marks.ints;
    if (marks[slot] === this.search) return;
    marks[slot] = this.search;
    this.slots[this.count++] = slot;
  }

  /** Rises when any entity may have moved unseen. */
  private get upheavals(): number {
    return this.world.systemsRun + this.overruns;
  }

  private catchUp(): void {
    const { journals, seen } = this;
    for (let k = 0; k < journals.length; k++) {
      const journal = journals[k];
      if (journal.count === seen[k]) continue;
      if (!journal.reaches(seen[k])) this.overruns++;
      for (let i = seen[k]; this.latest === this.upheavals && i < journal.count; i++)
        this.disturb(journal.slotAt(i));
      seen[k] = journal.count;
    }
  }

  /** Lists an entity as a stray, and all that move with it. */
  private disturb(first: number): void {
    const { world, kinds } = this;
    const { colliders, positions } = kinds;
    const hasChildren = world.storage(Parent).size > 0;
    let waiting: number[] | undefined;
    for (let slot: number | undefined = first; slot !== undefined; slot = waiting?.pop()) {
      const row = colliders.rowOfSlot(slot);
      const index = row < 0 ? undefined : this.indexes.get(kinds.buckets[colliders.columns.bucket[row] - 1]);
      if (index?.built === this.latest && index.strays.at(-1) !== slot) index.strays.push(slot);
      if (index && index.strays.length > index.grid.count + 64) index.built = -1;
      const position = hasChildren ? positions.rowOfSlot(slot) : -1;
      if (position >= 0)
        for (const child of childrenOf(world, positions.entityAt(position)))
          (waiting ??= []).push(slotOf(child));
    }
  }

  private indexOf(bucket: Bucket, probes: DiscList): Index {
    let index = this.indexes.get(bucket);
    if (!index) {
      const grid = new Grid(gridKernel.twin, new Room(), new Room(), this.chunk);
      this.indexes.set(bucket, (index = { grid, built: -1, isFlat: true, probes: 0, strays: [], waste: 0 }));
    }
    const isStale = index.built !== this.upheavals;
    const isOutgrown = index.isFlat && index.probes >= FLAT_PROBES;
    if (!isStale && !isOutgrown && index.waste <= 2 * index.grid.count + 256) return index;
    // One that was probed often before the upheaval will be again.
    index.isFlat = index.probes < FLAT_PROBES;
    this.build(bucket, index.grid, index.isFlat, Math.min(probes.largest, 8 * bucket.largest + 8));
    index.built = this.latest = this.upheavals;
    index.strays.length = index.waste = 0;
    if (isStale) index.probes = 0;
    return index;
  }

  /** `Position` does not always tell where a child or an entity with an offset is, so those get a disc of their own too. */
  private build(bucket: Bucket, grid: Grid, flat: boolean, others: number): void {
    const { extra, kinds, poses } = this;
    const beneath = this.world.storage(Beneath);
    kinds.sort(false);
    extra.clear();
    const { slots, columns } = kinds.colliders;
    const isLong = bucket.form === LONG;
    for (let i = bucket.start; i < bucket.start + bucket.count && (isLong || beneath.size > 0); i++) {
      const slot = slots[columns.members[i]];
      if ((isLong || beneath.rowOfSlot(slot) >= 0) && poses.standingWayOf(slot, way)) cover(way, slot, extra);
    }
    grid.build(isLong ? [extra] : [bucket, extra], others, flat);
  }
}

export const Lookup = defineCache('kinema/collider-lookup', (world) => new WorldLookup(world));
