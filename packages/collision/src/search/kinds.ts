// Sorts colliders by what they are on and hit, and by size. It is all a cache: the numbers that it gives them bear on no result.
import { defineCache, type Changes, type World } from '@kinema/ecs-core';
import { Position, positionRows } from '@kinema/movement-core';
import { CIRCLE, Collider, namesIn } from '../collider';
import { bucketsKernel } from './buckets-kernel';
import { sizeClassOf, type DiscList, type Discs } from './discs';
import { reachOf, type GridKernel } from './grid-kernel';
import { Room } from './room';

/** A bucket's form. A disc round `Position` is the very shape, or covers it well, or would be far too large. */
export const [ROUND, LONG] = [0, 2];
const COMPACT = 1;

/** The colliders that agree in `layer`, `hits` and `swept`. */
export class Kind {
  /** By size class and form. */
  readonly slots: (Bucket | undefined)[] = [];
  readonly buckets: Bucket[] = [];
  /** By size class: this tick's discs of those that a bucket cannot stand for. */
  readonly loose: DiscList[] = [];
  count = 0;

  constructor(
    readonly layer: string,
    readonly hits: ReadonlySet<string>,
    readonly isSwept: boolean,
  ) {}
}

/** The colliders of one kind, size class and form. Their rows are `count` of `members`, from `start` on. */
export class Bucket implements Discs {
  start = 0;
  count = 0;
  /** The greatest reach that any has had since it was last empty. */
  reach = 0.5;
  /** Pixels by which each disc is widened, to take in its travel in this tick. */
  margin = 0.5;
  /** Whether they are circles round `Position` that are not swept, and none has had a limit to its hits. */
  isPlain;

  constructor(
    private readonly kinds: WorldKinds,
    readonly number: number,
    readonly kind: Kind,
    readonly sizeClass: number,
    readonly form: number,
  ) {
    this.reach = this.margin = 0;
    this.isPlain = form === ROUND && !kind.isSwept;
  }

  get largest(): number {
    return this.reach + this.margin;
  }

  get areExact(): boolean {
    return this.form === ROUND && this.margin === 0;
  }

  write(kernel: GridKernel, from: number, to: number, list: Float32Array, count: number): number {
    const { start, kinds } = this;
    const { columns, slots } = kinds.colliders;
    return kernel.gather(
      start + from,
      start + to,
      this.form === ROUND,
      this.margin,
      columns,
      slots,
      kinds.positions.columns,
      list,
      count,
    );
  }
}

class WorldKinds {
  readonly colliders;
  readonly positions;
  /** A new list whenever a kind is added. */
  all: readonly Kind[] = [];
  hasSwept = false;
  /** How often the buckets' rows have been listed. */
  sortings = 0;
  /** By number, from 1. */
  buckets: Bucket[] = [];
  private readonly named = new Map<string, Kind>();
  private last: { layer: string; hits: string; kind: Kind } | undefined;
  private readonly changes: Changes;
  private readonly writes: Changes;
  private seenChanges = -1;
  private seenWrites = 0;
  /** The storage's version when `members` was filled, or -1. */
  private sorted = -1;
  private readonly counts;

  constructor(private readonly world: World) {
    this.colliders = world.storage(Collider);
    this.positions = world.storage(Position);
    this.changes = this.colliders.changes();
    this.writes = this.colliders.writes();
    this.seenWrites = this.writes.count;
    this.counts = new Room(world.createBuffer());
  }

  /** Gives every new or changed collider its bucket. */
  classify(): void {
    const { changes, writes } = this;
    if (changes.count !== this.seenChanges) this.follow(changes, this.seenChanges, false);
    if (writes.count !== this.seenWrites) this.follow(writes, this.seenWrites, true);
    this.seenChanges = changes.count;
    this.seenWrites = writes.count;
  }

  /** Lists each bucket's rows, and their rows in `Position`. Only with `mayGrow` can the world's memory move. */
  sort(mayGrow: boolean): void {
    const { colliders } = this;
    this.classify();
    if (mayGrow && this.buckets.length > 256 && this.sorted >= 0) this.forgetUnused();
    positionRows(this.world, colliders);
    if (this.sorted === colliders.version) return;
    const { buckets } = this;
    const length = buckets.length + 1;
    if (mayGrow) this.counts.reserve(length);
    const fits = this.counts.ints.length >= length;
    const counts = fits ? this.counts.ints.fill(0, 0, length) : new Int32Array(length);
    const kernel = fits ? this.world.kernel(bucketsKernel) : bucketsKernel.twin;
    kernel.countBuckets(colliders.size, colliders.columns.bucket, counts);
    for (const kind of this.all) kind.count = 0;
    for (let i = 0, start = 0; i < buckets.length; i++) {
      const bucket = buckets[i];
      bucket.kind.count += bucket.count = counts[i + 1];
      counts[i + 1] = bucket.start = start;
      start += bucket.count;
      if (bucket.count === 0) bucket.reach = 0;
    }
    kernel.listBuckets(colliders.size, colliders.columns.bucket, counts, colliders.columns.members);
    this.sorted = colliders.version;
    this.sortings++;
  }

  /** A game that makes up layers as it goes would otherwise gather kinds without end. */
  private forgetUnused(): void {
    if (this.sorted !== this.colliders.version) return;
    if (4 * this.buckets.filter(({ count }) => count > 0).length > this.buckets.length) return;
    [this.all, this.buckets, this.last, this.hasSwept, this.sorted] = [[], [], undefined, false, -1];
    this.named.clear();
    for (let row = 0; row < this.colliders.size; row++) this.assign(row);
  }

  private follow(journal: Changes, from: number, again: boolean): void {
    const { colliders } = this;
    const { bucket } = colliders.columns;
    const reaches = journal.reaches(from);
    for (let i = reaches ? from : 0, end = reaches ? journal.count : colliders.size; i < end; i++) {
      const row = reaches ? colliders.rowOfSlot(journal.slotAt(i)) : i;
      if (row >= 0 && (again || bucket[row] === 0)) this.assign(row);
    }
  }

  private assign(row: number): void {
    const { columns } = this.colliders;
    const { shape, radius, width, height, offsetX, offsetY } = columns;
    const kind = this.kindOf(columns.layer[row], columns.hits[row], columns.swept[row] === 1);
    const isRound = shape[row] === CIRCLE && offsetX[row] === 0 && offsetY[row] === 0;
    const reach = isRound ? radius[row] : reachOf(columns, row) * 1.00001;
    const isLong = reach > 32 && reach > 3 * Math.max(radius[row], Math.min(width[row], height[row]) / 2);
    const form = isRound ? ROUND : isLong ? LONG : COMPACT;
    const sizeClass = sizeClassOf(reach);
    let bucket = kind.slots[3 * sizeClass + form];
    if (!bucket) {
      bucket = kind.slots[3 * sizeClass + form] = new Bucket(
        this,
        this.buckets.length + 1,
        kind,
        sizeClass,
        form,
      );
      this.buckets.push(bucket);
      kind.buckets.push(bucket);
    }
    if (reach > bucket.reach) bucket.reach = reach;
    if (columns.hitsLeft[row] < Infinity) bucket.isPlain = false;
    if (columns.bucket[row] !== bucket.number) this.sorted = -1;
    columns.bucket[row] = bucket.number;
  }

  private kindOf(layer: string, hits: string, isSwept: boolean): Kind {
    const { last } = this;
    if (last?.layer === layer && last.hits === hits && last.kind.isSwept === isSwept) return last.kind;
    const name = `${isSwept},${layer},${hits}`;
    let kind = this.named.get(name);
    if (!kind) {
      this.named.set(name, (kind = new Kind(layer, new Set(namesIn(hits)), isSwept)));
      this.all = [...this.all, kind];
      this.hasSwept ||= isSwept;
    }
    this.last = { layer, hits, kind };
    return kind;
  }
}

export const Kinds = defineCache('kinema/collider-kinds', (world) => new WorldKinds(world));
